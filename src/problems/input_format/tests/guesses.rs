use super::super::{Checks, Generator};
use super::support::*;

fn words(input: &[u8]) -> Vec<&str> {
    str::from_utf8(input).unwrap().split_whitespace().collect()
}

#[test]
fn what_may_be_chance_is_broken_late_and_never_if_the_reference_fails() {
    type Breaks = fn(&[u8]) -> bool;
    let table: [(&[&str], Breaks); 6] = [
        (&["4\n3 1 4 1\n", "3\n5 9 2\n"], |input| {
            numbers(input)[0] > 30
        }),
        (&["4\n3 1 4 1\n", "3\n5 9 2\n"], |input| {
            numbers(input)[0] == 1
        }),
        (&["3 7\n", "5 50\n", "4 6\n"], |input| {
            numbers(input)[1] < numbers(input)[0]
        }),
        (&["2\n5 7\n", "3\n6 1 7\n"], |input| {
            numbers(input)[1..].contains(&9)
        }),
        (&["abca\n", "cba\n"], |input| {
            input.iter().any(|&letter| letter > b'c')
        }),
        (&["5\nant\nbees\nant\nbees\nant\n"], |input| {
            words(input)[1..]
                .iter()
                .any(|word| !["ant", "bees"].contains(word))
        }),
    ];
    for (samples, breaks) in table {
        let first = guessed(samples, |_| true)
            .iter()
            .position(|input| breaks(input));
        assert!(first >= Some(100), "{samples:?} {first:?}");
        let refused = guessed(samples, |input| !breaks(input));
        assert!(!refused.iter().any(|input| breaks(input)), "{samples:?}");
    }
}

#[test]
fn if_the_reference_fails_on_most_draws_the_inputs_stay_near_the_samples() {
    let has_number = |input: &[u8]| input.len() == 8 && input[3..7].iter().all(u8::is_ascii_digit);
    let checks = Checks {
        reference: Some(Box::new(move |input| Ok(has_number(input)))),
        ..Checks::default()
    };
    let stated = parsed("s{7}\ns in [0-9A-Z]\nunverified");
    let samples = bytes(&["KOR3490\n", "USA1572\n", "JPN6816\n"]);
    let generator = Generator::new(Some(stated), &samples, checks).unwrap();
    let inputs = (0..100).map(|index| generator.small(1, index).unwrap().input);
    let answered = inputs.filter(|input| has_number(input) && !samples.contains(&&input[..]));
    assert!(answered.count() > 30);
}

#[test]
fn codes_that_fill_their_range_get_no_others() {
    let inputs = guessed(&["6\n1 50\n2 71\n1 13\n2 80\n2 64\n1 35\n"], |_| true);
    assert!(
        inputs
            .iter()
            .all(|input| numbers(input)[1..].chunks(2).all(|row| row[0] <= 2))
    );
}

#[test]
fn lists_of_parents_stay_trees() {
    for (samples, truth) in [
        (
            &["5\n-1 0 0 1 1\n", "4\n2 2 -1 0\n"],
            "n\np[n]\n-1 <= p < n\np are parents from 0\nonce p -1",
        ),
        (
            &["6\n1 1 2 2 4\n", "4\n1 2 1\n"],
            "n\np[n-1 as i]\n1 <= p <= i",
        ),
    ] {
        let inputs = guessed(samples, |_| true);
        inputs
            .iter()
            .for_each(|input| parsed(truth).check(input).unwrap());
        assert!(inputs.iter().any(|input| numbers(input)[0] == 8));
    }
}

#[test]
fn long_words_are_repeated_and_nearly_repeated() {
    let inputs = small_inputs(&parsed("s{}\nt{}\n6 <= len(s), len(t) <= 20"), 200);
    let differences = |input: &Vec<u8>| {
        let [s, t] = words(input)[..] else { panic!() };
        let is_varied = s.bytes().collect::<std::collections::HashSet<_>>().len() > 3;
        (is_varied && s.len() == t.len())
            .then(|| s.bytes().zip(t.bytes()).filter(|(a, b)| a != b).count())
    };
    let found = Vec::from_iter(inputs.iter().filter_map(differences));
    assert!(
        found.contains(&0) && found.iter().any(|count| (1..=2).contains(count)),
        "{found:?}"
    );
}

#[test]
fn a_validator_shows_that_repeated_words_are_free() {
    let truth = parsed("n\nrepeat n\ns{}\nend\n1 <= n <= 9\n1 <= len(s) <= 5");
    let generator = validated("4\nant\nbee\nant\nant\n", |input| {
        truth.check(input).is_ok()
    });
    assert!(
        generator
            .format()
            .unwrap()
            .to_string()
            .contains("s in [a-z]")
    );
}

#[test]
fn an_unverified_format_vouches_for_nothing_and_takes_rules_from_the_samples() {
    let stated = parsed("n\na[n]\n1 <= n <= 50\n1 <= a <= n\nunverified");
    let samples = bytes(&["6\n4 1 5 2 3 6\n", "7\n7 2 4 6 1 3 5\n"]);
    let largest = generator_of(Some(stated), &samples)
        .unwrap()
        .largest(1, 0)
        .unwrap();
    assert!(!largest.validated);
    parsed("n\na[n]\nn = 50\ndistinct a")
        .check(&largest.input)
        .unwrap();
}
