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

#[test]
fn an_edited_report_is_the_users_file() {
    let desk = Desk::new();
    for (flag, addition) in [
        ("--csv", "kim,kim.py,AC,1,1,0,1.0,900,\r\n"),
        ("--html", "<p>Well done"),
    ] {
        let command = format!("test reference --cases sample {flag} report{flag}");
        desk.banrye(&command).exits(0);
        desk.banrye(&command).exits(0);
        let edited = desk.read(&format!("report{flag}")) + addition;
        desk.write(&format!("report{flag}"), &edited);
        desk.banrye(&command).exits(2).warns("left as it is");
        assert_eq!(desk.read(&format!("report{flag}")), edited);
    }
}

#[test]
fn a_csv_from_elsewhere_is_replaced_only_if_it_looks_untouched() {
    let desk = Desk::new();
    desk.banrye("test reference --cases sample --csv a.csv")
        .exits(0);
    desk.write("copy.csv", desk.read("a.csv"))
        .write("edited.csv", desk.read("a.csv") + "kim,,late\r\n");
    desk.banrye("test reference --cases sample --csv copy.csv")
        .exits(0);
    desk.banrye("test reference --cases sample --csv edited.csv")
        .exits(2);
}

#[test]
fn each_group_of_cases_has_a_column() {
    let desk = Desk::new();
    desk.write("cases/easy/1.in", SAMPLE)
        .write("cases/hard/1.in", SAMPLE)
        .write("cases/hard/2.in", "1\n2\n")
        .script("class/007/a", "echo 16")
        .script("class/kim/a", "echo 2");
    let command = "test class --problem 12100 --cases cases --csv r.csv --html r.html";
    let table = desk.banrye(command).exits(1).stdout;
    let rows = Vec::from_iter(
        table
            .lines()
            .map(|line| Vec::from_iter(line.split_whitespace()).join(" ")),
    );
    assert!(rows[0].ends_with("easy hard why"), "{table}");
    assert!(
        rows[1].contains("MB 1/1 1/2") && rows[2].contains("MB 0/1 1/2"),
        "{table}"
    );
    let csv = desk.read("r.csv");
    let rows = Vec::from_iter(csv.lines());
    assert!(rows[0].ends_with(",note,easy,hard"), "{csv}");
    assert!(
        rows[1].starts_with("'007,") && rows[1].ends_with(",1,1") && rows[2].ends_with(",0,1"),
        "{csv}"
    );
    assert!(desk.read("r.html").contains("<th>easy</th><th>hard</th>"));
}

#[test]
fn a_report_file_counts_the_cases_after_a_timeout() {
    let desk = Desk::new();
    desk.write("cases/1.in", "1\n2\n")
        .write("cases/2.in", SAMPLE)
        .script("slow", "read n; while [ $n = 1 ]; do :; done; echo 16");
    desk.banrye("test slow --problem 12100 --cases cases --time-limit 0.05 -j 1 --csv r.csv")
        .exits(1);
    assert!(desk.read("r.csv").contains(",TLE,1,2,0,"));
}

#[test]
fn the_manuals_editor_task_matches_a_location() {
    if !has(&["python3"]) {
        return;
    }
    let manual = std::fs::read_to_string(project("docs/editors.md")).unwrap();
    let tasks = manual
        .split("```json")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let tasks: serde_json::Value = serde_json::from_str(tasks).unwrap();
    let desk = Desk::new();
    desk.write("내 풀이/1.in", "0\n")
        .write("내 풀이/1.out", "1\n")
        .write("내 풀이/a.py", "n = int(input())\nprint(1 // n)\n");
    let file = desk.path("내 풀이/a.py").display().to_string();
    for task in tasks["tasks"].as_array().unwrap() {
        let words = task["args"]
            .as_array()
            .unwrap()
            .iter()
            .map(|word| word.as_str().unwrap().replace("${file}", &file));
        let words = Vec::from_iter(words);
        let output = desk
            .banrye(&shlex::try_join(words.iter().map(String::as_str)).unwrap())
            .exits(1)
            .stdout;
        let pattern = &task["problemMatcher"]["pattern"];
        let regex = regex_lite::Regex::new(pattern["regexp"].as_str().unwrap()).unwrap();
        let marks = Vec::from_iter(output.lines().filter_map(|line| regex.captures(line)));
        let part = |name: &str| &marks[0][pattern[name].as_u64().unwrap() as usize];
        assert_eq!(
            (marks.len(), part("file"), part("line")),
            (1, file.as_str(), "2"),
            "{output}"
        );
        assert!(part("message").contains("ZeroDivisionError"), "{output}");
    }
}
