//! Finding and reading cases, and judging many programs by them.

use crate::support::*;

const SIXTEEN: &str = "'cmd:echo 16'";

#[test]
fn cases_are_found_in_every_layout() {
    let desk = Desk::new();
    desk.write("c/deep/er/input.txt", SAMPLE)
        .write("c/deep/er/expected.txt", "16")
        .write("c/10.in", SAMPLE)
        .write("c/10.ans", "16");
    desk.write("c/2.IN", SAMPLE)
        .write("c/2.OUT", "16")
        .write("c/unanswered/input.txt", "1\n2\n")
        .write("c/README", "");
    let cases = &desk
        .banrye(&format!("test {SIXTEEN} --cases c --json"))
        .exits(1)
        .json()["programs"][0]["cases"];
    assert_eq!(each(cases, "name"), ["2", "10", "deep/er", "unanswered"]);
    assert_eq!(each(cases, "verdict"), ["AC", "AC", "AC", "WA"]);
}

#[test]
fn finding_no_case_is_never_a_pass() {
    let desk = Desk::new();
    desk.write("none/README", "").write("bad/1.in", "1\n3\n");
    for folder in ["none", "absent", "bad"] {
        desk.banrye(&format!("test {SIXTEEN} --cases {folder}"))
            .exits(2);
    }
}

#[test]
fn a_strict_parser_is_fed_the_canonical_text() {
    let desk = Desk::new();
    let forms = [
        format!("\u{feff}{SAMPLE}").into_bytes(),
        SAMPLE.replace('\n', "\r\n").into_bytes(),
        utf16(&SAMPLE.replace('\n', "\r\n")),
        SAMPLE.replace(' ', "\t").into_bytes(),
        SAMPLE.replace(' ', "\u{a0}").into_bytes(),
        SAMPLE
            .bytes()
            .map(|byte| if byte == b' ' { 0xa0 } else { byte })
            .collect(),
        format!("\n{}", SAMPLE.replace('\n', " \n\n")).into_bytes(),
        SAMPLE.trim().into(),
    ];
    for (number, form) in forms.iter().enumerate() {
        desk.write(&format!("c/{number}.in"), form)
            .write(&format!("c/{number}.out"), utf16("\r\n 16\u{a0}\r\n"));
    }
    desk.write("canonical", SAMPLE)
        .banrye("test 'cmd:sh -c \"cmp canonical - && echo 16\"' --cases c")
        .exits(0)
        .prints("8 of 8");
}

#[test]
fn a_bad_case_is_never_the_programs_failure() {
    let desk = Desk::new();
    desk.write("sample/invalid.in", "1\n3\n")
        .write("sample/contradicted.in", SAMPLE)
        .write("sample/contradicted.out", "32");
    desk.write("sample/lost/expected.txt", "16")
        .write("sample/noted/input.txt", SAMPLE)
        .write("sample/noted/case.toml", "reason = ");
    let report = desk
        .banrye(&format!("test {SIXTEEN} --cases sample --json"))
        .exits(2)
        .json();
    assert_eq!(report["programs"][0]["verdict"], "AC");
    let messages = each(&report["bad_cases"], "message");
    let causes = [
        "contradicted.out: the expected answer is \"32\"",
        "invalid.in: line 2, column 1",
        "lost/input.txt: cannot be read",
        "case.toml: TOML parse error at line 1",
    ];
    assert!(
        messages.len() == 4
            && messages
                .iter()
                .zip(causes)
                .all(|(message, cause)| message.contains(cause)),
        "{messages:?}"
    );
}

#[test]
fn a_class_is_judged_past_any_bad_submission() {
    let desk = Desk::new();
    desk.write("class/1/broken.rs", "fn main( {")
        .script("class/2/right", "echo 16")
        .script("class/10/wrong.sh", "echo 8");
    desk.write("class/3/huge.rs", vec![b' '; 9 << 20])
        .write("class/notes.md", "")
        .write("class/other.hs", "");
    let report = desk
        .banrye("test class reference --cases sample --json")
        .exits(2)
        .warns("other.hs")
        .json();
    assert_eq!(
        each(&report["programs"], "program"),
        [
            "class/1/broken.rs",
            "class/2/right",
            "class/3/huge.rs",
            "class/10/wrong.sh",
            "class/other.hs",
            "reference"
        ]
    );
    assert_eq!(
        each(&report["programs"], "verdict"),
        ["CE", "AC", "null", "WA", "null", "AC"]
    );
    desk.banrye("test class --cases sample")
        .prints("5 programs: 1 accepted, 2 failed, 2 not judged");
    desk.banrye("test sample").exits(2).warns("no program");
}

#[test]
fn a_verdict_is_that_of_the_first_failing_case() {
    let desk = Desk::new();
    desk.write("sample/2.in", "1\n2\n")
        .write("sample/3.in", "2\n2 2\n0 0\n");
    let program = desk
        .script("p", "read n; [ $n = 1 ] && exit 1; echo 16")
        .on_sample("./p");
    assert_eq!(each(&program["cases"], "verdict"), ["AC", "RE", "WA"]);
    assert_eq!(program["verdict"], "RE");
}

#[test]
fn what_is_no_program_is_bad_usage() {
    let desk = Desk::new();
    for program in [
        "absent.py",
        "sample/1.in",
        "cmd:absent-tool",
        "cmd:",
        "\"cmd:echo 'open\"",
    ] {
        desk.banrye(&format!("test {program}")).exits(2);
        desk.banrye(&format!("stress {program}")).exits(2);
    }
    desk.banrye("stress solutions").exits(2).warns("a folder");
}
