//! Verified fixes, and the condition under which a program fails.

use serde_json::Value;

use crate::support::{Desk, has};

const PROBLEM: &str = r#"
reference = "right.c"
input_format = """
n
a[n]
1 <= n <= 6
-9 <= a <= 9
"""
"#;

/// The problem: print the largest of `n` numbers.
const RIGHT: &str = r#"#include <stdio.h>
int main(void) {
    int n, a[6], best;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    best = a[0];
    for (int i = 1; i < n; i++)
        if (a[i] > best) best = a[i];
    printf("%d\n", best);
}
"#;

const PYTHON: &str = "n = int(input())
a = list(map(int, input().split()))
best = a[0]
for i in range(n - 1):
    if a[i] > best:
        best = a[i]
print(best)
";

const STRESS: &str = "stress --seed 1 --tests 500";

fn desk() -> Desk {
    let desk = Desk::new().with("BANRYE_FIX_TIME", "10m");
    desk.write("max/problem.toml", PROBLEM)
        .write("max/right.c", RIGHT);
    desk.write("max/cases/1.in", "3\n1 2 5\n")
        .write("max/cases/1.out", "5\n");
    desk
}

fn failed_run(desk: &Desk, program: &str) -> Value {
    let report = desk
        .banrye(&format!("{STRESS} --json --problem max max/{program}"))
        .exits(1)
        .json();
    report["counterexample"]["runs"][0].clone()
}

/// Applies the fix with `patch`, and gives the changed lines.
fn mend(desk: &Desk, program: &str, source: impl AsRef<[u8]>) -> Value {
    let file = format!("max/{program}");
    let run = failed_run(desk.write(&file, &source), program);
    assert_eq!(std::fs::read(desk.path(&file)).unwrap(), source.as_ref());
    let fix = &run["fix"];
    assert!(fix["inputs"].as_u64() > Some(40), "{run}");
    match fix["patch_hex"].as_str() {
        Some(bytes) => desk.write("fix.patch", hex::decode(bytes).unwrap()),
        None => desk.write("fix.patch", fix["patch"].as_str().unwrap()),
    };
    desk.shell(&format!("patch {file} < fix.patch")).exits(0);
    desk.banrye(&format!("stress --seed 2 --tests 20 --problem max {file}"))
        .exits(0);
    let locations = run["locations"].as_array().unwrap();
    locations.iter().find(|one| one["kind"] == "fix").unwrap()["change"].clone()
}

#[test]
fn the_patch_applies_to_a_file_in_cp949_with_crlf() {
    if !has(&["python3", "gcc", "patch"]) {
        return;
    }
    let stored = |text: &str| {
        encoding_rs::EUC_KR
            .encode(&text.replace('\n', "\r\n"))
            .0
            .into_owned()
    };
    let (desk, commented) = (
        desk(),
        PYTHON.replace("a[0]", "a[0]  # 지금까지 가장 큰 값"),
    );
    let change = mend(&desk, "a.py", stored(&commented));
    assert_eq!(change[1], "+for i in range(n):");
    assert_eq!(
        std::fs::read(desk.path("max/a.py")).unwrap(),
        stored(&commented.replace("n - 1", "n"))
    );
}

#[test]
fn test_says_when_it_fails_and_how_to_mend_it_in_every_report() {
    if !has(&["python3", "gcc"]) {
        return;
    }
    let desk = desk();
    desk.write(
        "max/a.py",
        "n = int(input())\na = list(map(int, input().split()))\nprint(max(a) if n > 1 else 10)\n",
    );
    desk.write("max/cases/2.in", "1\n4\n")
        .write("max/cases/2.out", "4\n");
    desk.banrye("test --problem max max/a.py --html a.html")
        .exits(1)
        .prints("It fails exactly when n = 1.\nmax/a.py:3: With this change, it passes all ")
        .prints("\n-print(max(a) if n > 1 else 10)\n+print(max(a) if n >= 1 else 10)\n");
    let page = desk.read("a.html");
    assert!(
        page.contains("+print(max(a) if n &gt;= 1 else 10)") && page.contains("exactly when n = 1")
    );
    for quiet in ["max/a.py --no-explain", "max/a.py max/right.c"] {
        let report = desk
            .banrye(&format!("test --problem max --json {quiet}"))
            .exits(1)
            .json();
        let run = &report["programs"][0]["failures"][0]["runs"][0];
        assert!(run["verdict"] == "WA" && run["fix"].is_null() && run["fails_when"].is_null());
    }
}

#[test]
fn a_few_samples_are_too_little_evidence() {
    if !has(&["python3"]) {
        return;
    }
    let desk = desk();
    desk.write("few/problem.toml", "")
        .write("few/a.py", PYTHON)
        .write("few/cases/1.in", "3\n1 2 5\n")
        .write("few/cases/1.out", "5\n");
    let report = desk
        .banrye("test --problem few few/a.py --json")
        .exits(1)
        .json();
    let run = &report["programs"][0]["failures"][0]["runs"][0];
    assert!(run["verdict"] == "WA" && run["fix"].is_null());
}

#[test]
fn no_explain_names_no_mistake_of_2048() {
    if !has(&["python3"]) {
        return;
    }
    let desk = desk();
    desk.write(
        "12100.py",
        "n = int(input())\nprint(max(max(map(int, input().split())) for _ in range(n)))\n",
    );
    let report = desk
        .banrye("stress 12100.py --seed 1 --json --no-explain")
        .exits(1)
        .json();
    let found = &report["counterexample"];
    assert!(found["outputs_seen"] == 0 && found["runs"][0]["locations"].is_null());
}

#[test]
#[ignore = "builds each program several times"]
fn each_language_gets_a_fix_that_passes() {
    if !has(&["gcc", "g++", "javac", "node", "patch"]) {
        return;
    }
    let desk = desk();
    let change = mend(&desk, "a.c", RIGHT.replace("int i = 1;", "int i = 2;"));
    assert_eq!(change[1], "+    for (int i = 1; i < n; i++)");
    let cpp = "#include <bits/stdc++.h>\nusing namespace std;\nint main() {\n  int n;\n  cin >> n;\n  vector<int> a(n);\n  \
        for (auto &x : a) cin >> x;\n  sort(a.begin(), a.end());\n  string end = \"\\n\";\n  cout << a.front() << end;\n}\n";
    assert_eq!(mend(&desk, "a.cpp", cpp)[1], "+  cout << a.back() << end;");
    let java = "import java.util.*;\npublic class Main {\n  static int seen;\n  public static void main(String[] words) {\n    \
        Scanner in = new Scanner(System.in);\n    int n, best = -9;\n    n = in.nextInt();\n    \
        while (seen++ < n) best = Math.min(best, in.nextInt());\n    System.out.println(best);\n    System.exit(0);\n  }\n}\n";
    assert_eq!(
        mend(&desk, "Main.java", java)[1],
        "+    while (seen++ < n) best = Math.max(best, in.nextInt());"
    );
    // Neither a number in place of a condition nor a lost `return` may cost the other edits their build.
    let java = "import java.util.*;\npublic class Main {\n  static boolean quiet;\n  static int best = -9;\n  \
        static int larger(int a, int b) {\n    if (a < b) {\n      return a;\n    }\n    return b;\n  }\n  \
        public static void main(String[] words) {\n    Scanner in = new Scanner(System.in);\n    \
        for (int n = in.nextInt(); n > 0; n--) best = larger(best, in.nextInt());\n    \
        if (quiet) return;\n    System.out.println(best);\n  }\n}\n";
    assert_eq!(mend(&desk, "Main.java", java)[1], "+    if (a > b) {");
    let javascript = "const lines = [];\nrequire('readline').createInterface({input: process.stdin})\n  \
        .on('line', (line) => lines.push(line))\n  .on('close', () => {\n    const a = lines[1].split(' ').map(Number);\n    \
        a.sort();\n    console.log(a[a.length - 1]);\n    process.exit();\n  });\n";
    assert_eq!(
        mend(&desk, "a.js", javascript)[1],
        "+    a.sort((a, b) => a - b);"
    );
}

#[test]
#[ignore = "builds each program several times"]
fn an_endless_loop_and_a_short_array_are_mended() {
    if !has(&["python3", "gcc", "patch"]) {
        return;
    }
    let desk = desk();
    let endless = "n = int(input())\na = sorted(map(int, input().split()))\ni = 0\nwhile i != n - 1:\n    i += 2\nprint(a[i])\n";
    assert_eq!(mend(&desk, "a.py", endless)[1], "+    i += 1");
    let short = RIGHT.replace("a[6]", "a[3]");
    assert_eq!(mend(&desk, "a.c", short)[1], "+    int n, a[13], best;");
}

#[test]
#[ignore = "searches twice"]
fn the_result_is_the_same_for_any_number_of_workers_and_a_changed_line_may_be_in_cp949() {
    if !has(&["python3", "gcc", "patch"]) {
        return;
    }
    let (desk, commented) = (desk(), PYTHON.replace("1):", "1):  # 마지막 수까지 확인"));
    desk.write("max/b.py", PYTHON);
    assert_eq!(
        failed_run(&desk, "b.py -j 1"),
        failed_run(&desk, "b.py -j 3")
    );
    mend(&desk, "a.py", encoding_rs::EUC_KR.encode(&commented).0);
}

#[test]
#[ignore = "builds each program several times"]
fn an_edit_that_only_hides_an_overflow_from_the_sanitizer_is_no_fix() {
    if !has(&["python3", "g++"]) {
        return;
    }
    let desk = desk();
    let format = "reference = 'slow.py'\ninput_format = '''\nn\n1 <= n <= 100000\n'''\n";
    let slow = "n = int(input())\nwhile n > 40000: pass\nprint(n * n)\n";
    let wrong = "#include <iostream>\nint main() {\n  int n;\n  std::cin >> n;\n  int square = n * n;\n  std::cout << square;\n}\n";
    desk.write("square/problem.toml", format)
        .write("square/slow.py", slow)
        .write("square/a.cpp", wrong);
    let report = desk
        .banrye(&format!("{STRESS} --json square/a.cpp"))
        .exits(1)
        .json();
    let found = &report["counterexample"];
    assert!(found["expected"].is_null());
    let patch = found["runs"][0]["fix"]["patch"].as_str().unwrap();
    assert!(patch.contains("+  long long n;") && patch.contains("+  long long square"));
}
