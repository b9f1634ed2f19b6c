//! JUnit and HTML.

use quick_xml::events::Event;

use crate::support::*;

const HOSTILE: &str = "<img src=x>\"&";

/// The name of each element, in order. Fails unless the text is well-formed.
fn elements(xml: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let events = std::iter::from_fn(|| {
        Some(reader.read_event().unwrap()).filter(|event| *event != Event::Eof)
    });
    let tags = events.filter_map(|event| {
        if let Event::Start(tag) | Event::Empty(tag) = event {
            Some(tag)
        } else {
            None
        }
    });
    tags.map(|tag| tag.split_whitespace().next().unwrap().to_owned())
        .collect()
}

#[test]
fn names_and_output_stay_text() {
    let desk = Desk::new();
    desk.script(
        &format!("class/{HOSTILE}"),
        r"printf '</pre><script>]]>\033\0'",
    )
    .script("class/right", "echo 16")
    .write("sample/<b>.in", "0");
    desk.banrye("test class absent --cases sample --html r.html --junit r.xml")
        .exits(2);
    let (html, xml) = (desk.read("r.html"), desk.read("r.xml"));
    for text in [&html, &xml] {
        assert!(
            text.contains("&lt;img")
                && text.contains("&lt;script&gt;")
                && text.contains(r"\x1b\x00")
        );
        assert!(
            ["<img", "<script", "<b>", "\x1b", "http"]
                .iter()
                .all(|active| !text.replace("http-equiv", "").contains(active))
        );
    }
    let suites = [
        "testsuite testcase failure",
        "testsuite testcase",
        "testsuite testcase error",
        "testsuite testcase error",
    ];
    assert_eq!(
        elements(&xml).join(" "),
        format!("testsuites {}", suites.join(" "))
    );
}

#[test]
fn a_page_has_the_board_its_moves_and_the_diagnosis() {
    let desk = Desk::new();
    for command in ["test", "stress --seed 1"] {
        desk.banrye(&format!(
            "{command} solutions/wrong_answer/one_merge_per_line.rs --html r.html --junit r.xml"
        ))
        .exits(1);
        let html = desk.read("r.html");
        assert!(
            [
                "class=\"board\"",
                " merged\"",
                "is reached in",
                "Mistake: one-merge-per-line"
            ]
            .iter()
            .all(|part| html.contains(part))
        );
        assert!(desk.read("r.xml").contains("Mistake: one-merge-per-line"));
    }
}

#[test]
fn a_report_never_replaces_a_users_file() {
    let desk = Desk::new();
    for flag in ["--html", "--junit"] {
        desk.banrye(&format!("test reference {flag} sample/1.in"))
            .exits(2)
            .warns("left as it is");
    }
    assert_eq!(desk.read("sample/1.in"), SAMPLE);
}
