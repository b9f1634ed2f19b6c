use std::collections::HashSet;

use super::super::{Format, shrink};
use super::support::*;

/// The result and the number of runs. It must not matter how far the driver pulls ahead.
fn shrunk(
    validator: Option<&Format>,
    examples: &[&[u8]],
    failing: &[u8],
    fails: &dyn Fn(&[u8]) -> bool,
) -> (String, usize) {
    let [eager, lazy] = [3, 0].map(|lookahead| {
        let mut driver = Driver {
            best: failing.to_vec(),
            runs: 0,
            lookahead,
            tried: HashSet::new(),
            validator,
            fails,
        };
        shrink(None, examples, failing, validator.is_some(), &mut driver).unwrap();
        (String::from_utf8(driver.best).unwrap(), driver.runs)
    });
    assert_eq!(eager, lazy);
    lazy
}

#[test]
fn a_large_input_shrinks_to_the_values_that_matter() {
    let values: Vec<String> = (0..3000)
        .map(|place| (place * 7919 % 10007 + 1).to_string())
        .collect();
    let failing = format!("3000\n{}\n", values.join(" "));
    let validator = parsed("n\na[n]\n1 <= n\n1 <= a");
    let has_descent = |input: &[u8]| !numbers(input)[1..].is_sorted();
    let (result, runs) = shrunk(Some(&validator), &[], failing.as_bytes(), &has_descent);
    assert_eq!(result, "2\n2 1\n");
    assert!(runs <= 30, "{runs}");

    let overruns_an_array = |input: &[u8]| numbers(input)[0] > 1000;
    let (result, runs) = shrunk(
        Some(&validator),
        &[],
        failing.as_bytes(),
        &overruns_an_array,
    );
    assert_eq!(result, format!("1001\n{}1\n", "1 ".repeat(1000)));
    assert!(runs <= 150, "{runs}");
}

#[test]
fn a_tree_stays_a_tree_with_no_validator() {
    let format = parsed(FORMATS[1]);
    let examples = small_inputs(&format, 60);
    let examples: Vec<&[u8]> = examples.iter().map(Vec::as_slice).collect();
    let failing = b"9\n1 2 5\n2 3 9\n3 7 4\n7 4 12\n7 5 8\n7 9 3\n9 8 1\n6 8 30\n";
    let has_a_fork = |input: &[u8]| {
        format.check(input).unwrap();
        let numbers = numbers(input);
        let ends: Vec<_> = numbers[1..].chunks(3).flat_map(|edge| &edge[..2]).collect();
        ends.iter()
            .any(|end| ends.iter().filter(|other| *other == end).count() >= 3)
    };
    let (result, _) = shrunk(None, &examples, failing, &has_a_fork);
    assert_eq!(
        (numbers(result.as_bytes())[0], result.len()),
        (4, 20),
        "{result}"
    );
}

#[test]
fn inputs_of_every_format_shrink_to_about_the_least() {
    for text in FORMATS {
        let format = parsed(text);
        let mut examples = small_inputs(&format, 40);
        examples.sort_by_key(Vec::len);
        let examples: Vec<&[u8]> = examples.iter().map(Vec::as_slice).collect();
        let (result, _) = shrunk(Some(&format), &examples, examples[39], &|_| true);
        assert!(result.len() <= examples[0].len() + 2, "{text}\n{result}");
    }
}

#[test]
fn with_no_validator_a_short_result_keeps_even_what_may_be_chance() {
    for (samples, failing, expected) in [
        // Distinct values, and no size below the usual least.
        (
            &["5\n10\n5\n12\n1\n11\n"][..],
            "5\n90\n50\n12\n7\n31\n",
            "2\n2\n1\n",
        ),
        // Each word ends with its own kind of letter.
        (&["abbaz\n", "baaby\n", "bbay\n"], "babbaabz\n", "az\n"),
        // One word says little of which letters may be neighbours.
        (&["ACAYKP\n"], "ACAYKP\n", "AA\n"),
        // Three columns, or `n` of them: the result fits both.
        (
            &["3 4\n2 1 3\n1 1 2\n2 1 3\n1 2 3\n"],
            "3 4\n2 2 3\n1 1 2\n3 1 3\n1 2 3\n",
            "3 2\n1 1 1\n1 1 1\n",
        ),
    ] {
        let (result, _) = shrunk(None, &bytes(samples), failing.as_bytes(), &|_| true);
        assert_eq!(result, expected);
    }
}

#[test]
fn a_large_grid_with_marks_in_its_corners_shrinks() {
    let mut rows = vec![".".repeat(150); 150];
    rows[0].replace_range(..1, "L");
    rows[149].replace_range(149.., "L");
    let failing = format!("150 150\n{}\n", rows.join("\n"));
    let validator = parsed("n m\nrepeat n\ns{m}\nend\ns in [.L]\ntwice s L");
    let (result, runs) = shrunk(Some(&validator), &[], failing.as_bytes(), &|_| true);
    assert_eq!(result, "2 2\nL.\n.L\n");
    assert!(runs <= 12, "{runs}");
}

#[test]
fn a_goal_in_the_last_corner_of_a_square_grid_moves_with_it() {
    let failing = format!("40 40\n{}40 40\n", (".".repeat(40) + "\n").repeat(40));
    let validator = parsed("n m\nrepeat n\ns{m}\nend\nx y\ns in [.]\n1 <= x <= n\n1 <= y <= m");
    let (result, _) = shrunk(Some(&validator), &[], failing.as_bytes(), &|_| true);
    assert_eq!(result, "1 1\n.\n1 1\n");
}

#[test]
fn sizes_that_a_generator_never_varies_shrink_with_no_validator() {
    for (text, most_bytes) in [
        ("n m\nrepeat n\ns{m}\nend\nn = 8\nm = 8\ns in [.#]", 16),
        ("n\nrepeat n\na[n]\nend\nn = 8\n0 <= a <= 9", 10),
        ("n\na[n]\nn = 30\n1 <= a <= n\ndistinct a", 6),
    ] {
        let examples = small_inputs(&parsed(text), 60);
        let examples = Vec::from_iter(examples.iter().map(Vec::as_slice));
        let (result, _) = shrunk(None, &examples, examples[0], &|_| true);
        assert!(result.len() <= most_bytes, "{result}");
    }
}

#[test]
fn a_grid_with_no_smaller_failing_grid_inside_it_is_drawn_afresh() {
    let validator = parsed("n\nrepeat n\na[n]\nend\n2 <= n\n0 <= a <= 9");
    let failing = format!("7\n{}", "1 2 1 2 1 2 1\n".repeat(7));
    let fails = |input: &[u8]| input == failing.as_bytes() || input.ends_with(b" 0 2\n");
    let examples = small_inputs(
        &parsed("n\nrepeat n\na[n]\nend\n2 <= n <= 4\n0 <= a <= 3"),
        9,
    );
    let examples = Vec::from_iter(examples.iter().map(Vec::as_slice));
    let (result, _) = shrunk(Some(&validator), &examples, failing.as_bytes(), &fails);
    assert!(numbers(result.as_bytes())[0] <= 4, "{result}");
}

#[test]
fn a_lone_number_falls_to_the_least_that_fails() {
    let validator = parsed("n\n1 <= n");
    let (result, _) = shrunk(Some(&validator), &[b"2\n"], b"100000\n", &|input| {
        numbers(input)[0] >= 3
    });
    assert_eq!(result, "3\n");
}
