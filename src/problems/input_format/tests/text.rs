use super::super::Format;
use super::support::*;

#[test]
fn the_text_form_is_printed_as_it_is_read() {
    for text in FORMATS {
        assert_eq!(parsed(text).to_string(), text);
    }
    let as_in_a_statement = parsed(
        "N M\nrepeat M\nu v\nend\n2 ≤ N ≤ 100,000\n1 <= M <= 2e5\n1 <= u < v <= N\nN*M <= 10^6",
    );
    as_in_a_statement.check(b"3 1\n1 3\n").unwrap();
    for input in [
        "3 1\n3 3\n",
        "3 1\n1 4\n",
        "3 1\n0 1\n",
        "100001 1\n1 2\n",
        &format!("100000 11\n{}", "1 2\n".repeat(11)),
    ] {
        assert!(
            as_in_a_statement.check(input.as_bytes()).is_err(),
            "{input}"
        );
    }
}

#[test]
fn a_wrong_format_is_refused_with_its_line_and_cause() {
    for (text, line, cause) in [
        ("n\na[m]", 2, "`m` is not a name"),
        ("n\nrepeat n\na", 2, "no `end`"),
        ("n\nend", 2, "closes no"),
        ("n n", 1, "used twice"),
        ("n\na[n", 2, "has no `]`"),
        ("n\na[n]\nb[a]", 3, "many values"),
        ("n\na[n]\nk\nk <= a", 4, "single earlier value"),
        ("n\n\n5 <= n <= 3", 3, "no value of `n`"),
        ("n\n1 <= n <= 10^^9", 2, "cannot read `10^^9`"),
        ("n\n1 <= m <= 9", 2, "`m` is not a name"),
        ("n\na[n]\n0.5 <= n <= 3", 3, "must be an integer"),
        ("s{}\n1 <= s <= 9", 2, "len(s)"),
        ("n\nsorted n", 2, "repeated"),
        ("n\nrepeat n\none of\na\nend\nend", 4, "in quotes"),
        ("# nothing", 1, "no layout"),
    ] {
        let message = Format::parse(text).unwrap_err().message;
        assert!(
            message.starts_with(&format!("line {line} of")) && message.contains(cause),
            "{text}: {message}"
        );
    }
}

#[test]
fn an_input_that_does_not_fit_is_refused_with_its_line_and_cause() {
    for (input, expected) in [
        (
            "3 1\n1 2\n",
            "line 2: the format expects the integer `a`, but found the end",
        ),
        (
            "1 1\n1 2\n",
            "line 2: the format expects the end of the line, but found `2`",
        ),
        (
            "1 1\n1\n\n7\n",
            "line 4: the format expects the end of the input",
        ),
        ("1 2\n5\n", "line 1: k is 2, which breaks `k <= n`"),
        ("1 1\n1001\n", "line 2: a is 1001, which breaks `a <= 1000`"),
        (
            "2 1\n4 4\n",
            "line 2: the values that begin here break `distinct a`",
        ),
    ] {
        let message = parsed(FORMATS[0])
            .check(input.as_bytes())
            .unwrap_err()
            .message;
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn bounds_are_worked_out_exactly() {
    for (text, kept, broken) in [
        ("x y\n0.0 <= x, y <= 10.0\nx+1 <= y", "8.6 9.6", "9.5 9.6"),
        ("x\n0.00 <= x <= 1/2", "0.50", "0.51"),
        ("x\n10^-3 <= x <= 1", "0.001", "0.000"),
        ("x\n1e-2 <= x <= 2.5e2", "250.00", "250.01"),
        ("n k\nk >= n/2", "5 3", "5 2"),
        ("n k\nk < n/2", "5 2", "4 2"),
        ("n x\n0.0 <= x <= n", "3 3.0", "3 3.1"),
        (
            "x y\n0.0 <= x <= 9\n0.00 <= y <= 9\nx*y <= 1.5",
            "0.5 3.00",
            "0.5 3.01",
        ),
        ("n\nn <= 10^20/10^5", "1000000000000000", "1000000000000001"),
        (
            "n\na[n]\n0.0 <= a <= 9\nsum a <= 3/2",
            "2\n1.0 0.5",
            "2\n1.0 0.6",
        ),
        ("a\nall of a are -1 1", "-1", "0"),
        ("n\nn mod 2 is 1", "3", "4"),
        ("m\nrepeat m\nu v\nend\nsimple u v", "1\n1 2", "1\n2 2"),
    ] {
        parsed(text).check(kept.as_bytes()).unwrap();
        assert!(parsed(text).check(broken.as_bytes()).is_err(), "{text}");
    }
    for text in ["n\nn <= 4^(1/2)", "n\na[0.5*n]", "n\nn <= 10^99/10^98"] {
        assert!(Format::parse(text).is_err(), "{text}");
    }
}

#[test]
fn the_words_of_longer_rules_are_still_names() {
    parsed("first last all at mod\n1 <= first <= last")
        .check(b"1 2 3 4 5\n")
        .unwrap();
}

#[test]
fn any_kind_of_space_reads_as_a_plain_one() {
    for text in FORMATS {
        let pasted = text.replace(' ', "\u{a0}").replace('\n', "\t\r\n");
        assert_eq!(parsed(&pasted), parsed(text));
    }
}
