use super::*;
use crate::syntax::Language::{self, Cpp, Java, JavaScript, Python};

fn assert_offers(language: Language, wrong: &str, right: &str) {
    let syntax = Syntax::parse(language, wrong).unwrap();
    let clues = Clues {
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
