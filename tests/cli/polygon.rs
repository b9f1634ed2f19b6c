//! Polygon's packages.

use crate::choice::zip;
use crate::support::*;

const XML: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum">
<judging input-file="" output-file=""><testset name="tests">
  <time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests><test method="manual" sample="true"/><test method="generated" cmd="gen 7" group="big"/></tests>
</testset></judging>
<files><executables><executable><source path="files/gen"/></executable></executables></files>
<assets>
  <checker type="testlib"><source path="files/check"/></checker>
  <validators><validator><source path="files/val"/><testset>
    <input-path-pattern>files/tests/%02d</input-path-pattern><tests><test verdict="invalid"/></tests>
  </testset></validator></validators>
  <solutions>
    <solution tag="main"><source path="solutions/main"/></solution>
    <solution tag="wrong-answer"><source path="solutions/wrong"/></solution>
    <solution tag="do-not-run"><source path="solutions/absent"/></solution>
  </solutions>
</assets></problem>"#;

/// A standard package, which has neither answers nor generated tests.
const FILES: &[(&str, &str)] = &[
    ("problem.xml", XML),
    ("tests/01", "1 2\r\n"),
    ("files/tests/01", "10 1\n"),
    ("files/gen", "#!/bin/sh\necho $1 $((${2:-0} % 9))"),
    (
        "files/val",
        "#!/bin/sh\nread a b; [ $a -lt 10 ] && [ \"$4\" != big -o $a -gt 5 ]",
    ),
    ("files/check", "#!/bin/sh\ncmp -s $2 $3"),
    ("solutions/main", "#!/bin/sh\nread a b; echo $((a + b))"),
    ("solutions/wrong", "#!/bin/sh\necho 3"),
];

fn package() -> Desk {
    let desk = Desk::new();
    for (name, text) in FILES {
        let name = format!("p/{name}");
        desk.write(&name, text).set_mode(&name, 0o755);
    }
    desk
}

#[test]
fn a_standard_package_is_judged_from_a_folder_or_a_zip() {
    let desk = package();
    desk.write("p.zip", zip(FILES));
    for flags in ["", "--problem p.zip"] {
        let outcome = desk.banrye(&format!("test p/solutions/wrong --json {flags}"));
        let report = outcome.exits(1).json();
        let cases = &report["programs"][0]["cases"];
        assert_eq!(report["problem"], "sum");
        assert_eq!(each(cases, "name"), ["sample/01", "big/02"]);
        assert_eq!(each(cases, "verdict"), ["AC", "WA"]);
    }
    desk.banrye("audit --problem p.zip")
        .exits(0)
        .prints("Solutions: 2");
    desk.banrye("stress p/solutions/wrong --seed 1 --tests 5")
        .exits(1);
}

#[test]
fn a_full_packages_tests_and_answers_stand_as_they_are() {
    let desk = package();
    desk.write("p/tests/02", "6 6\n")
        .write("p/tests/02.a", "3\n");
    desk.banrye("test p/solutions/wrong").exits(0);
    desk.banrye("audit --problem p").exits(1).prints("survives");
}

#[test]
fn the_validator_knows_each_tests_group_and_is_tested_itself() {
    let desk = package();
    desk.write("p/files/tests/01", "9 1\n");
    desk.banrye("audit --problem p")
        .exits(1)
        .prints("no validator rejects it");
    desk.write("p/tests/02", "1 1\n");
    desk.banrye("test p/solutions/main")
        .exits(2)
        .prints("rejects it");
}

#[test]
fn what_cannot_be_judged_as_polygon_would_is_refused() {
    let desk = package();
    for (old, new, cause) in [
        (
            r#"input-file="""#,
            r#"input-file="sum.in""#,
            "such as sum.in",
        ),
        (r#"output-file="""#, r#"run-count="2""#, "twice"),
        (r#"cmd="gen 7""#, r#"cmd="gen" from-file="2""#, "full one"),
        ("gen 7", "other 7", "`other`"),
        ("files/check", "../check", "outside the package"),
        (">1000<", ">1 s<", "<time-limit>"),
        ("</tests>\n", "\n", "problem.xml: line 7"),
    ] {
        desk.write("p/problem.xml", XML.replacen(old, new, 1));
        desk.banrye("test p/solutions/main").exits(2).warns(cause);
    }
}
