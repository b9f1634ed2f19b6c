use super::*;
use crate::syntax::Language::{self, Cpp, Java, JavaScript, Python};

fn assert_offers(language: Language, wrong: &str, right: &str) {
    let syntax = Syntax::parse(language, wrong).unwrap();
    let clues = Clues {
        input: "1 50\n",
        expected: "Yes",
        ..Clues::default()
    };
    let edited = Vec::from_iter(
        candidates(&syntax, &clues)
            .iter()
            .map(|one| one.applied_to(wrong)),
    );
    assert!(
        edited.iter().any(|text| text == right),
        "{wrong} never became {right}"
    );
}

#[test]
fn an_edit_reads_as_a_person_would_write_it() {
    for (wrong, right) in [
        ("n = 3\nx = n * 2\n", "n = 3\nx = (n - 1) * 2\n"),
        (
            "mod = 7\nprint(mod + 3)\n",
            "mod = 7\nprint((mod + 3) % mod)\n",
        ),
        ("for i in range(1, 9): f(i)\n", "for i in range(9): f(i)\n"),
        ("print('YES')\n", "print('Yes')\n"),
        (
            "x = 1\nprint(x)\nprint(-x)\nprint(2)\n",
            "x = 1\nprint(2)\n",
        ),
        (
            "for i in a:\n  t += i\n  print(t)\n",
            "for i in a:\n  t += i\nprint(t)\n",
        ),
        (
            "t = 0\nfor i in a:\n  t += i\n",
            "for i in a:\n  t = 0\n  t += i\n",
        ),
        (
            "if a:\n  f()\nif b:\n  g()\n",
            "if a:\n  f()\nelif b:\n  g()\n",
        ),
    ] {
        assert_offers(Python, wrong, right);
    }
    assert_offers(JavaScript, "a.sort();\n", "a.sort((a, b) => a - b);\n");
    let method = |body| format!("class A {{ void main() {{ {body} }} }}");
    assert_offers(
        Java,
        &method("int n = in.nextInt();"),
        &method("long n = in.nextLong();"),
    );
    let function = |body| format!("int main() {{ {body} }}");
    assert_offers(
        Cpp,
        &function("int n; scanf(\"%d\", &n);"),
        &function("long long n; scanf(\"%lld\", &n);"),
    );
}

#[test]
fn the_usual_slips_of_cpp_are_offered() {
    let program = |body| {
        format!(
            "#define REP(i, a, b) for (int i = a; i < b; i++)\nint n, m;\nint main() {{\n{body}\n}}\n"
        )
    };
    for (wrong, right) in [
        ("REP(i, 1, n) f(i, m);", "REP(i, 0, n) f(i, m);"),
        ("REP(i, 1, n) f(i, m);", "REP(i, 1, n + 1) f(i, m);"),
        ("REP(i, 1, n) f(i, m);", "REP(i, 1, m) f(i, m);"),
        ("REP(i, 1, n - 1) f(i);", "REP(i, 1, n) f(i);"),
        ("cin >> n >> m;", "cin >> m >> n;"),
        (
            "cout << n << ' ' << m << endl;",
            "cout << m << ' ' << n << endl;",
        ),
        (
            "if (n) printf(\"YES\");\nelse printf(\"NO\");",
            "if (n) printf(\"YES\\n\");\nelse printf(\"NO\\n\");",
        ),
    ] {
        assert_offers(Cpp, &program(wrong), &program(right));
    }
    let with_modulus = |value| format!("#define MOD {value}\nint main() {{ f(MOD); }}\n");
    assert_offers(Cpp, &with_modulus("100000007"), &with_modulus("1000000007"));
}

#[test]
fn forgotten_code_is_offered() {
    assert_offers(
        Python,
        "n, k = map(int, input().split())\nf(n)\n",
        "n, k = map(int, input().split())\nif n == 1:\n    print(\"Yes\")\n    exit()\nf(n)\n",
    );
    assert_offers(
        Python,
        "a.sort(key=lambda p: p[1])\n",
        "a.sort(key=lambda p: (p[1], p[0]))\n",
    );
    let program = |body| format!("bool run(P a, P b) {{\n  {body}\n}}\n");
    for (wrong, right) in [
        (
            "return a.second < b.second;",
            "if (a.second == b.second) return a.first < b.first;\n  return a.second < b.second;",
        ),
        (
            "for (int i = 0; i < q.size(); i++) f();",
            "for (int i = 0, firstSize = q.size(); i < firstSize; i++) f();",
        ),
    ] {
        assert_offers(Cpp, &program(wrong), &program(right));
    }
}

#[test]
fn an_edit_is_also_made_in_every_copy_of_its_line() {
    let lines =
        |sign| format!("if a[i][j] {sign} a[i][j + 1]: f()\nif a[j][i] {sign} a[j + 1][i]: f()\n");
    assert_offers(Python, &lines("<"), &lines(">"));
}

#[test]
fn a_function_that_nothing_calls_is_left_alone() {
    let text = "def unused(a):\n  return a + 1\ndef used(a):\n  return a + 2\nprint(used(3))\n";
    let found = candidates(&Syntax::parse(Python, text).unwrap(), &Clues::default());
    let is_edited = |code| found.iter().any(|one| !one.applied_to(text).contains(code));
    assert!(is_edited("a + 2") && !is_edited("a + 1"));
}
