use proptest::prelude::*;

use super::*;

fn check(cases: &[Pasted], wanted: &[(&str, Option<&str>)], text: &str) {
    let found = cases
        .iter()
        .map(|case| (&*case.input, case.answer.as_deref()));
    assert_eq!(Vec::from_iter(found), wanted, "{text:?}");
}

#[test]
fn headings_and_fences_are_no_part_of_a_case() {
    for (text, wanted) in [
        ("2\n 1\u{a0}2 \n\n", vec![("2\n 1 2 \n", None)]),
        ("input 3\nanswer 4", vec![("input 3\nanswer 4\n", None)]),
        ("Try this:\n```\n5\n```\nGood luck", vec![("5\n", None)]),
        ("7\nExpected output:\n49", vec![("7\n", Some("49\n"))]),
        (
            "A+B\n예제 입력 1 복사\n1 2\n\n예제 출력 1 복사\n3\n### Sample Input 2\n\n4 5\n",
            vec![("1 2\n", Some("3\n")), ("4 5\n", None)],
        ),
        (
            "반례\n3 4\n출력: 8\n정답: 7\n",
            vec![("3 4\n", Some("7\n"))],
        ),
        (
            "Input\n1\nOutput\nAnswer: 5\n",
            vec![("1\n", Some("Answer: 5\n"))],
        ),
        (" \n", vec![]),
    ] {
        check(&pasted_cases(text), &wanted, text);
    }
}

#[test]
fn a_page_gives_only_its_samples() {
    let wanted = [("4 5\n", Some("9\n")), ("1 1\n", Some("2\n"))];
    for text in [
        "Input\nThe input is given in this format:\nA B\nOutput\nPrint it.\nSample Input 1\nCopy\n4 5\nSample Output 1\nCopy\n9\n4 + 5 = 9, so print 9.\n\nSample Input 2Copy\nCopy\n1 1\nSample Output 2Copy\n2",
        "入力例 1\n4 5\n出力例 1\n9\n答えは 9 です。\n入力例 2\n1 1\n出力例 2\n2\nProblem Statement\nAdd.\nSample Input 1\n4 5\nSample Output 1\n9",
        "Examples\nInputCopy\n4 5\nOutputCopy\n9\ninputCopy\n1 1\noutputCopy\n2\nNote\n1+1",
        "input\nstandard input\noutput\nstandard output\nInput\nTwo numbers\nOutput\nTheir sum\nExamples\nInput\n4 5\nOutput\n9\nInput\n1 1\nOutput\n2\nNote\nEasy",
        "입력\n두 수가 주어진다.\n출력\n합을 출력한다.\n예제 입력 1 \n4 5\n예제 출력 1 \n9\n4와 5를 더한다.\n예제 입력 2 \n1 1\n예제 출력 2 \n2\n힌트\n덧셈",
        "[입력]\n두 수가 주어진다.\n[출력]\n합을 출력한다.\n입력\n4 5\n출력\n9\n입력\n1 1\n출력\n2\n",
        "### Sample Input 1\n\n```\n4 5\n```\n### Sample Output 1\n\n9\n\n---\n\n**예제입력2**\n1 1\n**예제출력2**\n```text\n2\n```\nDone",
    ] {
        check(&page_samples(text), &wanted, text);
    }
}

#[test]
fn a_sentence_or_a_heading_may_be_data() {
    for (page, input, answer) in [
        ("", "Note\ninput\nIt is a line of the input.\n", "2\n"),
        (
            "",
            "2\n",
            "Case 1: it is the end.\n\nCase 2: so is the rest.\n",
        ),
        (
            "Or print \"There is no way.\"\n",
            "2\n",
            "5\nThere is no way.\n",
        ),
        ("", "", "Hello World!\n"),
    ] {
        let text =
            format!("{page}Sample Input\n{input}Sample Output\n{answer}\nThis is why it is so.");
        check(&page_samples(&text), &[(input, Some(answer))], &text);
    }
}

proptest! {
    #![proptest_config(crate::model::seeded())]

    #[test]
    fn any_run_of_headings_is_read(
        text in "((Input|Output|Sample Input|예제 출력|Examples|Note|Copy|```|답: 1|It is so.|1|)\n){0,12}"
    ) {
        for case in pasted_cases(&text).iter().chain(&page_samples(&text)) {
            prop_assert!(case.input.lines().all(|line| text.contains(line)));
        }
    }
}
