use proptest::prelude::*;

use super::*;

/// The format on one line, with what else was said about the input.
fn read(page: &str) -> (String, Reading) {
    let statement = Statement::of(page);
    let samples = Vec::from_iter(
        statement
            .samples
            .iter()
            .map(|sample| sample.input.as_bytes()),
    );
    let reading = statement.read_input(&samples);
    let format = reading
        .format
        .as_ref()
        .map(Format::to_string)
        .unwrap_or_default();
    (format, reading)
}

fn page(input_section: &str, sample: &str) -> String {
    let sample = sample.replace('/', "\n");
    format!(
        "Input\n{input_section}\nOutput\nPrint the answer.\nSample Input 1\n{sample}\nSample Output 1\n1\n"
    )
}

/// `wanted` has a semicolon for each line end, and its conditions may come in any order.
#[track_caller]
fn assert_reads(page: &str, wanted: &str) {
    let wanted = Format::parse(&format!("unverified\n{}", wanted.replace(';', "\n"))).unwrap();
    let lines = |text: &str| {
        let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
        lines.sort();
        lines
    };
    assert_eq!(lines(&read(page).0), lines(&wanted.to_string()), "{page}");
}

#[test]
fn every_way_of_copying_a_formula_gives_the_same_bounds() {
    let wanted = "n; a[n]; 2 <= n <= 2*10^5; -10^9 <= a <= 10^9";
    for text in [
        "The first line has $n$ ($2 \\le n \\le 2 \\cdot 10^5$).\nThe second line has $a_1, a_2, \\ldots, a_n$ ($-10^{9} \\leq a_i \\leq 10^9$).",
        "The first line has n (2 <= n <= 200,000).\nThe second line has n integers a_i (|a_i| <= 1e9).",
        "The first line has n (2 ≤ n ≤ 2×10⁵).\nThe second line has a₁, …, aₙ (−10⁹ ≤ aᵢ ≤ 1 000 000 000).",
        "The first line has 𝑛\n (2≤𝑛≤2⋅105\n).\n\nThe second line has 𝑛\n integers 𝑎1,𝑎2,…,𝑎𝑛\n (−109≤𝑎𝑖≤109\n).",
        "The first line has nn (2≤n≤2⋅1052≤n≤2⋅105).\nThe second line has a1,…,ana1,…,an (−109≤ai≤109−109≤ai≤109).",
        "The first line has nnn (2≤n≤2×1052 \\leq n \\leq 2 \\times 10^52≤n≤2×105).\nThe second line has nnn integers aia_iai (−109≤ai≤109-10^9 \\leq a_i \\leq 10^9−109≤ai≤109).",
        "<p>The first line has <i>n</i> (2 &le; <i>n</i> &le; 2&middot;10<sup>5</sup>).</p><p>The second line has <i>n</i> integers <i>a</i><sub><i>i</i></sub> (-10<sup>9</sup> &le; <i>a</i><sub>i</sub> &le; 10<sup>9</sup>).</p>",
        "2≤n≤2×10 \n5\n \n−10 \n9\n ≤a \ni\n\u{200b}\n ≤10 \n9\n \nThe format is:\n\nn\na \n1\n\u{200b}\n  \n… \na \nn\n\u{200b}\n ",
        "첫째 줄에 n이 주어진다. n은 2 이상 20만 이하이다.\n둘째 줄에 n개의 수가 주어진다. 각 수의 절댓값은 십억을 넘지 않는다.",
    ] {
        assert_reads(&page(text, "3/4 -1 7"), wanted);
    }
}

#[test]
fn drawn_layouts_are_read_with_their_rules() {
    for (text, sample, wanted) in [
        (
            "2 ≤ N ≤ 50\n1 ≤ u_i < v_i ≤ N\nThe graph is a tree.\nN\nu_1 v_1\n⋮\nu_{N-1} v_{N-1}",
            "3/1 2/1 3",
            "N; repeat N-1; u v; end; 2 <= N <= 50; 1 <= u < v <= N; tree u v",
        ),
        (
            "1 ≤ H, W ≤ 9\nS_i is a string of length W consisting of . and #.\nH W\nS_1\nS_2\n⋮\nS_H",
            "2 2/../..",
            "H W; repeat H; S{W}; end; 1 <= H, W <= 9; S in [.#]",
        ),
        (
            "1 ≤ T ≤ 5\n1 ≤ N ≤ 8\nP is a permutation.\nThe sum of N over all test cases is at most 20.\nT\ncase_1\n⋮\ncase_T\nEach case is in the following format:\nN\nP_1 … P_N",
            "2/2/2 1/1/1",
            "T; repeat T; N; P[N]; end; 1 <= T <= 5; 1 <= N <= 8; 1 <= P <= N; distinct P; sum N <= 20",
        ),
        (
            "1 ≤ Q ≤ 7\nIn a query of type 1, 0 ≤ x ≤ 5.\nIn a query of type 2, 1 ≤ x ≤ 90.\nQ\nquery_1\n⋮\nquery_Q\nEach query is one of these:\n1 x\n2 x",
            "2/1 3/1 4",
            "Q; repeat Q; one of; \"1\" x; \"2\" x_2; end; end; 1 <= Q <= 7; 0 <= x <= 5; 1 <= x_2 <= 90",
        ),
        (
            "2 ≤ N ≤ 9\n1 ≤ p_i < i\n0 < c_1 < … < c_N < 70\nN\np_2 … p_N\nc_1 … c_N",
            "3/1 2/5 6 9",
            "N; p[N-1 as i]; c[N]; 2 <= N <= 9; 1 <= p < i+1; 0 < c < 70; sorted c; distinct c",
        ),
    ] {
        assert_reads(&page(text, sample), wanted);
    }
}

#[test]
fn layouts_in_prose_are_completed_from_the_samples() {
    for (text, sample, wanted) in [
        (
            "The first line contains t (1 ≤ t ≤ 30) — the number of test cases.\nThe first line of each test case contains n and k (1 ≤ k ≤ n ≤ 40).\nThe second line contains a binary string s of length n.",
            "2/3 1/101/1 1/1",
            "t; repeat t; n k; s{n}; end; 1 <= t <= 30; 1 <= k <= n <= 40; s in [01]",
        ),
        (
            "첫째 줄에 밭의 세로 R과 가로 C가 주어진다. R과 C는 30보다 작거나 같은 자연수이다. 둘째 줄부터 R개의 줄에 밭이 주어진다. 0은 빈 땅, 1은 돌, 2는 물이다.",
            "2 3/0 1 0/0 0 1",
            "R C; repeat R; a[C]; end; 1 <= R, C <= 30; 0 <= a <= 2",
        ),
        (
            "첫 줄에 마을의 수 N(2 ≤ N ≤ 70)과 길의 수 M(1 ≤ M ≤ 300)이 주어진다. 다음 M개의 줄에 길이 잇는 두 마을의 번호와 통행료가 주어진다. 통행료는 500 이하의 자연수이다.",
            "3 2/1 2 8/2 3 1",
            "N M; repeat M; a b c; end; 2 <= N <= 70; 1 <= M <= 300; 1 <= a, b <= N; 1 <= c <= 500",
        ),
        (
            "각 줄에 두 정수 x, y가 주어진다. (1 ≤ x, y ≤ 60) 입력의 마지막 줄에는 0 0이 주어진다.",
            "1 2/4 3/0 0",
            "repeat lines until \"0 0\"; x y; end; 1 <= x, y <= 60",
        ),
        (
            "첫째 줄에 단어 S가 주어진다. S는 알파벳 대문자로만 이루어져 있고, 길이는 40을 넘지 않는다.",
            "ABBA",
            "S{}; 1 <= len(S) <= 40; S in [A-Z]",
        ),
        (
            "The only line contains an integer x (0 ≤ x < 10^{50}).",
            "12",
            "x{}; x in [0-9]; numeral x; 1 <= len(x) <= 50",
        ),
    ] {
        assert_reads(&page(text, sample), wanted);
    }
}

#[test]
fn a_lost_exponent_is_in_doubt_unless_a_sample_settles_it() {
    let text =
        |bound: &str, sample| page(&format!("The first line has n (1 ≤ n ≤ {bound})."), sample);
    for (page, most, doubts) in [
        (text("105", "7"), 100_000, 1),
        (text("105", "106"), 100_000, 0),
        (text("3⋅105", "7"), 300_000, 0),
        (text("105.0", "7"), 105, 0),
        (
            text("105", "7").replace("n ≤", "n^1 ≤ 999, 1 ≤ n ≤"),
            105,
            1,
        ),
        (text("<b>105</b></p>", "7"), 105, 0),
        (text("250", "7"), 250, 0),
    ] {
        let reading = read(&page).1;
        let allows = |value: u32| {
            reading
                .format
                .as_ref()
                .unwrap()
                .check(value.to_string().as_bytes())
                .is_ok()
        };
        assert_eq!(
            (allows(most), allows(most + 1), reading.doubts.len()),
            (true, false, doubts),
            "{page}"
        );
    }
}

#[test]
fn what_a_sample_breaks_or_a_format_cannot_say_is_listed() {
    let text = "The first line has n and p.\n1 ≤ n ≤ 4\n2 ≤ p ≤ 97\np is a prime.\nAll values are integers.";
    let reading = read(&page(text, "6 5")).1;
    assert_eq!(reading.unread, ["1 ≤ n ≤ 4", "p is a prime."]);
    assert_eq!(reading.unbounded, ["n"]);
}

#[test]
fn each_judge_has_its_own_limits_and_bonus() {
    for (top, seconds, memory_mb, has_bonus) in [
        (
            "Time Limit: 2.5 sec / Memory Limit: 1024 MiB",
            2.5,
            1024,
            false,
        ),
        (
            "time limit per test1 second\nmemory limit per test256 megabytes",
            1.0,
            256,
            false,
        ),
        (
            "시간 제한\t메모리 제한\t제출\n0.5 초\t128 MB\t900",
            0.5,
            128,
            true,
        ),
        (
            "| 시간 제한 | 메모리 제한 |\n|--|--|\n| 1 초 (추가 시간 없음) | 64 MB |",
            1.0,
            64,
            false,
        ),
        (
            "시간 : 10개 테스트케이스를 합쳐서 C의 경우 2초 / Python의 경우 4초\n메모리 : 힙, 정적 메모리 합쳐서 256MB 이내",
            4.0,
            256,
            false,
        ),
    ] {
        let judging = Statement::of(top).judging;
        assert_eq!(
            (
                judging.seconds,
                judging.memory_mb,
                judging.has_language_bonus
            ),
            (Some(seconds), Some(memory_mb), has_bonus)
        );
    }
    let own_run = Statement::of("메모리: 2020 KB, 시간: 4 ms").judging;
    assert_eq!((own_run.seconds, own_run.memory_mb), (None, None));
}

#[test]
fn only_whole_samples_are_samples() {
    let sections = "### 입력\n<p>첫째 줄에 N이 주어진다.</p>\n### 출력\n<p>N을 출력한다.</p>\n";
    assert_eq!(Statement::of(sections).samples, []);
    let abridged = Statement::of(
        "SW Expert\n[입력]\nT가 주어진다.\n[출력]\n답을 쓴다.\n입력\n10\n3 4\n...\n출력\n#1 7\n...\n",
    );
    assert_eq!((abridged.samples.len(), abridged.abridged_samples), (0, 1));
    let explained = Statement::of(
        "Sample Input 1\nCopy\n2\nSample Output 1\nCopy\nNo\nWhen \nN=2, there is none.\n",
    );
    assert_eq!(explained.samples[0].answer.as_deref(), Some("No\n"));
}

const SCRAPS: &[&str] = &[
    "n",
    "a_i",
    "a_1",
    "…",
    "≤",
    "<",
    "=",
    "≠",
    "(",
    ")",
    "{",
    "}",
    "|",
    "^",
    "_",
    ",",
    " ",
    "\n",
    "\\",
    "\\frac",
    "10",
    "0",
    "-",
    "`",
    "'",
    "$",
    ".",
    "∑",
    "min",
    "<sup>",
    "</p>",
    " lines ",
    "The first line ",
    "다음 ",
    "개의 줄",
    "이하",
    "의 길이",
    " sum of ",
    " is ",
    "99999999999999999999999999999999999999999",
    "1 ≤ n ≤ 5",
    "é",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_read_from_any_text_fits_the_sample(scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..40)) {
        let text = format!("The first line has n. The next line has a_i. {}", scraps.concat());
        if let Some(format) = read(&page(&text, "2/3 4")).1.format {
            prop_assert!(format.check(b"2\n3 4\n").is_ok());
        }
    }
}
