use super::support::*;

#[test]
fn layouts_are_inferred_from_one_sample() {
    for (sample, layout) in [
        ("5\n3 1 4 1 5\n", "n;a[n]"),
        ("2 4\n.#..\n#..#\n", "n m;repeat n;s{m};end"),
        ("3 3\n7 8 9\n9 9 5\n6 8 8\n", "n m;repeat n;a[m];end"),
        ("3 3 3\n..#\n#..\n...\n", "n m a;repeat n;s{m};end"),
        ("12 0\n0 0 0 0 0 0 0 0 0 0 0 0\n", "n a;b[n]"),
        (
            "3 2\na cde x\na y z w ab\na\nb\nb ef x\n2 3\na b\na bc\nb x y\nb\nb zz q r\n0 0\n",
            "repeat t until \"0 0\";n m;repeat n+m;s{}[];end;end",
        ),
        (
            "so far\nso it is not\nno\nEND\n",
            "repeat t until \"END\";s{}[];end",
        ),
        ("2 4\n0110\n1011\n", "n m;repeat n;s{m};end"),
        ("4 3\n1 2\n2 3\n4 1\n", "n m;repeat m;a b;end"),
        ("5\n1 2 7\n2 3 9\n2 4 8\n4 5 6\n", "n;repeat n-1;a b c;end"),
        ("2\n3\n7 8 9\n4\n5 5 6 1\n", "t;repeat t;n;a[n];end"),
        ("3\n2 7 8\n1 9\n4 5 5 6 1\n", "n;repeat n;m a[m];end"),
        ("7 9\n5 4\n8 1\n0 0\n", "repeat t until \"0 0\";a b;end"),
        ("3\n9 8 7\n2\n6 5\n0\n", "repeat t until \"0\";n;a[n];end"),
        (
            "3\npush 15\npop\npush 27\n",
            "n;repeat n;one of;\"pop\";\"push\" a;end;end",
        ),
        ("4\n7\n3 8\n8 1 0\n2 7 4 4\n", "n;repeat n as i;a[i];end"),
        // Only the second test case shows how to read the first.
        (
            "2\n3 2 3 6\n3\n64\n5\n7\n4 1 2 3 4\n2\n31\n16\n",
            "t;repeat t;n a[n];m;repeat m;b;end;end",
        ),
        (
            "3 2\n15\n17\n19\n14\n18\n0 0\n",
            "repeat t until \"0 0\";n m;repeat n;a;end;repeat m;b;end;end",
        ),
        // As many columns as vertices, but the values tell edges from a grid.
        (
            "3 4\n1 2 70\n2 3 905\n3 1 44\n1 3 610\n",
            "n m;repeat m;a b c;end",
        ),
        (
            "3\n10\n140\n150\n3\n7\n90\n200\n",
            "n;repeat n;a;end;m;repeat m;b;end",
        ),
        ("5\n-1 1 1 3 2\n", "n;a b[n-1 as i]"),
        ("6\n1 2\n1 3\n4 5\n3 6\n", "n;repeat n-2;a b;end"),
        ("2\n09:30 7\n12:05 8\n", "n;repeat n;a:b c;end"),
        ("2021/4/7\n", "a/b/c"),
        ("12\n8 2 3 4 5\n6 7 8 9 1\n2 3\n", "n;a[n by 5]"),
        ("4\n7 8 9\n5 6\n3\n", "n;repeat n-1 as i;a[n-i];end"),
        ("abracadabra\r\n", "s{}"),
    ] {
        let format = inferred(&[sample]);
        let lines: Vec<_> = format
            .lines()
            .take_while(|line| !line.is_empty())
            .map(str::trim)
            .collect();
        assert_eq!(lines.join(";"), layout, "{sample}");
        parsed(&format).check(sample.as_bytes()).unwrap();
    }
}

#[test]
fn a_second_sample_tells_rows_from_columns() {
    let format = inferred(&["2 2\n..\n#.\n", "3 2\n...\n.##\n"]);
    assert!(format.starts_with("n m\nrepeat m\n  s{n}\n"), "{format}");
}

#[test]
fn no_format_comes_with_advice() {
    let ragged: String = (0..60)
        .map(|line| "17 ".repeat(1 + line * line % 7 + line / 9) + "\n")
        .collect();
    for examples in [vec![], vec![" \n"], vec![ragged.as_str(), "x\n"]] {
        let error = generator_of(None, &bytes(&examples)).err().unwrap();
        assert!(error.message.contains("input_format = '''"), "{error}");
    }
}

#[test]
fn a_sparse_grid_has_rows_of_its_stated_width_though_that_never_varies() {
    let format = inferred(&[
        "4 6\n0 0 0 0 0 0\n0 0 0 0 0 0\n0 0 1 0 6 0\n0 0 0 0 0 0\n",
        "3 6\n0 2 0 0 0 0\n0 6 0 0 2 0\n0 0 0 0 0 5\n",
    ]);
    assert!(format.starts_with("n m\nrepeat n\n  a[m]\n"), "{format}");
}

#[test]
fn a_printed_format_has_no_rule_that_may_be_chance() {
    let format = inferred(&["4 7\n6 13\n4 8\n3 6\n5 12\n"]);
    assert!(
        !format.contains("distinct") && !format.contains(">="),
        "{format}"
    );
}
