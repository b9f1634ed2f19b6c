use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::support::*;

#[test]
fn a_stated_format_generates_varied_valid_inputs_up_to_its_bounds() {
    for text in FORMATS {
        let format = parsed(text);
        let small = small_inputs(&format, 40);
        assert!(small.iter().collect::<HashSet<_>>().len() > 20, "{text}");
        let generator = generator_of(Some(format.clone()), &[]).unwrap();
        let large: Vec<_> = (0..100)
            .filter_map(|index| generator.large(1, index).unwrap())
            .collect();
        assert!(
            large.len() >= 14 && large.iter().all(|large| large.validated),
            "{text}"
        );
        for input in small.iter().chain(large.iter().map(|large| &large.input)) {
            format.check(input).unwrap();
        }
        assert_eq!(generator.format().unwrap().to_string(), text);
        assert!(
            large
                .iter()
                .any(|large| large.input.len() > 3 * small[0].len() + 200),
            "{text}"
        );
    }
}

#[test]
fn with_no_validator_inputs_keep_what_the_sample_shows() {
    let sample = "6\n1 2 30\n1 3 45\n3 4 20\n3 5 20\n2 6 70\n";
    let truth =
        parsed("n\nrepeat n-1\nu v w\nend\n2 <= n <= 6\n1 <= u, v <= n\n20 <= w <= 70\ntree u v");
    let generator = generator_of(None, &[sample.as_bytes()]).unwrap();
    let mut sizes = HashSet::new();
    for index in 0..100 {
        let generated = generator.small(3, index).unwrap();
        truth.check(&generated.input).unwrap();
        assert_eq!(generated.validated, index == 0);
        assert_eq!(generator.large(3, index).unwrap(), None);
        sizes.insert(numbers(&generated.input)[0]);
    }
    assert_eq!(sizes.len(), 5);
}

#[test]
fn a_validator_reveals_the_limits_and_the_rules_that_held_by_chance() {
    for (truth, sample) in [
        (
            "n\na[n]\n\n1 <= n <= 2000\n-1000000000 <= a <= 1000000000\n",
            "5\n1 2 3 4 5\n",
        ),
        (
            "n m\nrepeat n\n  s{m}\nend\n\n2 <= n <= 37\n1 <= m <= 60\ns in [#.]\n",
            "3 3\n.#.\n#.#\n.#.\n",
        ),
        (
            "n\nrepeat n-1\n  a b\nend\n\n2 <= n <= 500\n1 <= a <= n\n1 <= b <= n\nb != a\ntree a b\n",
            "4\n1 2\n2 3\n3 4\n",
        ),
    ] {
        let (format, questions) = (parsed(truth), AtomicUsize::new(0));
        let validator = |input: &[u8]| {
            questions.fetch_add(1, Ordering::Relaxed);
            format.check(input).is_ok()
        };
        let generator = validated(sample, validator);
        assert_eq!(generator.format().unwrap().to_string(), truth);
        assert!(questions.load(Ordering::Relaxed) < 200);

        let fresh = validated(sample, validator);
        let large = fresh.large(5, 30).unwrap().unwrap();
        assert_eq!(Some(numbers(&large.input)[0]), format.fields[0].max);
        assert_eq!(generator.large(5, 30).unwrap(), Some(large));
    }
}

#[test]
fn with_no_validator_inputs_keep_patterns_that_no_format_states() {
    let sample = "8\n0 1\n10 -1\n30 -1\n70 1\n80 1\n120 -1\n190 1\n200 1\n";
    let generator = generator_of(None, &[sample.as_bytes()]).unwrap();
    let inputs: HashSet<_> = (0..60)
        .map(|index| generator.small(1, index).unwrap().input)
        .collect();
    assert!(inputs.len() > 30);
    for input in inputs {
        let rows = &numbers(&input)[1..];
        assert_eq!(rows[0], 0);
        assert!(
            rows.chunks(2)
                .all(|row| row[0] % 10 == 0 && row[1].abs() == 1),
            "{rows:?}"
        );
    }
}

#[test]
fn a_maze_keeps_its_walls() {
    let sample = "5 6\n######\n#..B.#\n#.##.#\n#R...#\n######\n";
    let truth = parsed("n m\nrepeat n\ns{m}\nend\ns in [#.BR]\nborder s #\nonce s B\nonce s R");
    let generator = generator_of(None, &[sample.as_bytes()]).unwrap();
    for index in 0..60 {
        truth
            .check(&generator.small(1, index).unwrap().input)
            .unwrap();
    }
    assert!(truth.check(b"3 4\n####\n#BR.\n####\n").is_err());
}

#[test]
fn an_ascending_large_list_has_no_ties_if_it_can_do_without() {
    let format = parsed("n\na[n]\n1 <= n <= 500\n1 <= a <= 500");
    let generator = generator_of(Some(format), &[]).unwrap();
    let mut large = (0..100).filter_map(|index| generator.large(1, index).unwrap());
    assert!(large.any(|large| numbers(&large.input)[1..] == Vec::from_iter(1..=500)));
}

#[test]
fn ties_come_soon_unless_the_samples_show_a_permutation() {
    for (samples, expected) in [
        (&["5\n1 -2 3 4 -1\n", "3\n-1 2 -3\n"][..], true),
        (&["5\n1 2 3 4 5\n"], true),
        (&["5\n4 1 5 2 3\n"], false),
    ] {
        let generator = generator_of(None, &bytes(samples)).unwrap();
        let has_tie = |index| {
            let list = &numbers(&generator.small(1, index).unwrap().input)[1..];
            list.iter().collect::<HashSet<_>>().len() < list.len()
        };
        assert_eq!((0..40).any(has_tie), expected, "{samples:?}");
    }
}

#[test]
fn a_validator_that_tells_no_limit_leads_to_no_large_input() {
    // It checks the layout of small inputs only, to keep the test quick.
    let layout = parsed("n\na[n]\n1 <= n");
    let validator = |input: &[u8]| input.len() > 1000 || layout.check(input).is_ok();
    let generator = validated("4\n7 -2 9 7\n", validator);
    let large = generator.large(1, 30).unwrap().unwrap();
    let numbers = numbers(&large.input);
    assert!(
        numbers[0] <= 20 && numbers.iter().all(|own| own.abs() < 1_000_000),
        "{numbers:?}"
    );
}

#[test]
fn a_limit_is_found_though_the_validator_refuses_many_inputs_of_every_size() {
    let format = parsed("n\ns{n}\n2 <= n <= 3000\ns in [A-Za-z]");
    let validator =
        |input: &[u8]| format.check(input).is_ok() && input[input.len() - 2].is_ascii_lowercase();
    let generator = validated("7\nAbCdeFg\n", validator);
    let found = generator.format().unwrap();
    assert_eq!(found.fields[0].max, Some(3000));
}
