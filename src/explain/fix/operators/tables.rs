//! The operators that are only data. A cost runs from 1, for the commonest slips, to 8.

use super::place::Role::{self, *};
use super::place::{ADDITIVE, ATOM, MULTIPLICATIVE, UNARY};
use crate::syntax::Language::{self, C, Cpp, Java, JavaScript, Python};

const ALL: &[Language] = &[C, Cpp, Java, JavaScript, Python];
const NATIVE: &[Language] = &[C, Cpp];

pub const NEVER_EDITED: &[&str] = &[
    "import_statement",
    "import_from_statement",
    "import_declaration",
    "preproc_include",
    "decorator",
    "assert_statement",
    "throw_statement",
    "raise_statement",
    "type",
    "template_argument_list",
];
pub const CALLED_BY_THE_LIBRARY: &[&str] = &[
    "compare",
    "compareTo",
    "equals",
    "hashCode",
    "toString",
    "constructor",
];
pub const MODULI: [&str; 2] = ["998244353", "1000000007"];
pub const PRINTERS: &[&str] = &["print", "println", "printf", "puts", "log", "write"];

/// The reading and printing that people paste in is seldom where they go wrong.
pub fn is_input_or_output_helper(name: &str) -> bool {
    const NAMES: &str = "next nextInt nextLong nextDouble nextLine nextByte nextChar nextToken hasNext hasNextByte \
        readByte readInt readLong isPrintableChar skipUnprintable flush println";
    NAMES.split(' ').any(|helper| helper == name)
}

/// An operator, and what may stand in its place at what cost.
pub fn other_operators(language: Language, operator: &str) -> &'static [(&'static str, u8)] {
    match (operator, language) {
        ("<", _) => &[("<=", 1), (">", 3), (">=", 4), ("!=", 5), ("==", 5)],
        ("<=", _) => &[("<", 1), (">=", 3), ("==", 4), (">", 5)],
        (">", _) => &[(">=", 1), ("<", 3), ("<=", 4), ("!=", 4), ("==", 5)],
        (">=", _) => &[(">", 1), ("<=", 3), ("==", 4), ("<", 5)],
        ("==", _) => &[("!=", 2), ("<=", 3), (">=", 3), ("<", 5), (">", 5)],
        ("!=", _) => &[("==", 2), ("<", 4), (">", 4)],
        ("===", _) => &[("!==", 2), ("==", 2), ("<=", 3), (">=", 3)],
        ("!==", _) => &[("===", 2), ("!=", 2), ("<", 4), (">", 4)],
        ("in", Python) => &[("not in", 2)],
        ("not in", _) => &[("in", 2)],
        ("is", _) => &[("==", 2)],
        ("and", _) => &[("or", 2)],
        ("or", _) => &[("and", 2)],
        ("&&", _) => &[("||", 2)],
        ("||", _) => &[("&&", 2)],
        ("+", _) => &[("-", 2), ("*", 5)],
        ("-", _) => &[("+", 2)],
        ("*", Python) => &[("+", 4), ("//", 5), ("**", 5)],
        ("*", _) => &[("+", 4), ("/", 5)],
        ("/", Python) => &[("//", 1), ("*", 5)],
        ("/", _) => &[("%", 4), ("*", 5)],
        ("//", _) => &[("/", 3), ("%", 4), ("*", 5)],
        ("%", Python) => &[("//", 4)],
        ("%", _) => &[("/", 4)],
        ("**", _) => &[("*", 4)],
        ("<<", _) => &[(">>", 4)],
        (">>", _) => &[("<<", 4)],
        ("&", _) => &[("|", 3), ("^", 4)],
        ("|", _) => &[("&", 3), ("^", 4)],
        ("^", Python) => &[("**", 3), ("|", 4), ("&", 4)],
        ("^", _) => &[("|", 4), ("&", 4)],
        ("=", _) => &[("+=", 3)],
        ("+=", _) => &[("=", 3), ("-=", 3), ("*=", 5)],
        ("-=", _) => &[("+=", 3), ("=", 5)],
        ("*=", _) => &[("+=", 4), ("=", 5)],
        ("/=", Python) => &[("//=", 1)],
        ("/=" | "//=", _) => &[("%=", 5)],
        ("|=", _) => &[("&=", 3), ("^=", 4), ("=", 4)],
        ("&=" | "^=", _) => &[("|=", 3), ("=", 4)],
        ("++", _) => &[("--", 3)],
        ("--", _) => &[("++", 3)],
        _ => &[],
    }
}

/// Names that are taken for one another.
pub const SIBLINGS: &[&[&str]] = &[
    &["min", "max"],
    &["floor", "ceil", "round"],
    &["any", "all"],
    &["some", "every"],
    &["bisect_left", "bisect_right"],
    &["bisect", "bisect_left"],
    &["lower_bound", "upper_bound"],
    &["sort", "stable_sort"],
    &["min_element", "max_element"],
    &["less", "greater"],
    &["front", "back"],
    &["first", "second"],
    &["pop", "popleft"],
    &["append", "appendleft"],
    &["push_back", "push_front"],
    &["pop_back", "pop_front"],
    &["shift", "pop"],
    &["addFirst", "addLast"],
    &["pollFirst", "pollLast"],
    &["peekFirst", "peekLast"],
    &["floorKey", "lowerKey"],
    &["ceilingKey", "higherKey"],
    &["floor", "lower"],
    &["ceiling", "higher"],
    &["find", "rfind"],
    &["indexOf", "lastIndexOf"],
    &["upper", "lower"],
    &["remove", "discard"],
    &[
        "permutations",
        "combinations",
        "combinations_with_replacement",
    ],
    &["gcd", "lcm"],
    &["list", "set", "sorted"],
    &["int", "round"],
    &["nextInt", "nextLong"],
    &["parseInt", "parseLong"],
    &["print", "println"],
    &["MAX_VALUE", "MIN_VALUE"],
    &["INT_MAX", "INT_MIN"],
    &["True", "False"],
    &["true", "false"],
    &["copy", "deepcopy"],
];

/// Code to put around an expression.
pub struct Wrap {
    /// `{}` is the expression, and `{mod}` is a modulus.
    pub template: &'static str,
    /// How tightly the result binds.
    pub binds: u8,
    pub languages: &'static [Language],
    pub roles: &'static [Role],
    pub cost: u8,
}

const fn wrap(
    template: &'static str,
    binds: u8,
    languages: &'static [Language],
    roles: &'static [Role],
    cost: u8,
) -> Wrap {
    Wrap {
        template,
        binds,
        languages,
        roles,
        cost,
    }
}

const RESULTS: &[Role] = &[Assigned, Returned, Printed];

pub const WRAPS: &[Wrap] = &[
    wrap("{} + 1", ADDITIVE, ALL, &[Bound, Printed], 2),
    wrap("{} - 1", ADDITIVE, ALL, &[Bound, Printed], 2),
    wrap(
        "{} + 1",
        ADDITIVE,
        ALL,
        &[Index, Compared, Assigned, Returned, Argument],
        4,
    ),
    wrap(
        "{} - 1",
        ADDITIVE,
        ALL,
        &[Index, Compared, Assigned, Returned, Argument],
        4,
    ),
    wrap("{} + 1", ADDITIVE, ALL, &[Factor], 6),
    wrap("{} - 1", ADDITIVE, ALL, &[Factor], 6),
    wrap("{} * 2", MULTIPLICATIVE, ALL, &[Bound], 6),
    wrap("{} % {mod}", MULTIPLICATIVE, ALL, &[Printed], 2),
    wrap(
        "{} % {mod}",
        MULTIPLICATIVE,
        ALL,
        &[Assigned, Returned, Index],
        5,
    ),
    wrap("-{}", UNARY, ALL, &[Printed, Assigned], 7),
    wrap("abs({})", ATOM, &[C, Cpp, Python], &[Difference], 3),
    wrap("abs({})", ATOM, &[C, Cpp, Python], &[Printed], 5),
    wrap("Math.abs({})", ATOM, &[Java, JavaScript], &[Difference], 3),
    wrap(
        "max(0, {})",
        ATOM,
        &[Cpp, Python],
        &[Difference, Printed],
        5,
    ),
    wrap(
        "Math.max(0, {})",
        ATOM,
        &[Java, JavaScript],
        &[Difference, Printed],
        5,
    ),
    wrap("int({})", ATOM, &[Python], &[Printed], 3),
    wrap(
        "int({})",
        ATOM,
        &[Python],
        &[Assigned, Returned, Compared],
        6,
    ),
    wrap("round({})", ATOM, &[Python], &[Printed], 6),
    wrap("Number({})", ATOM, &[JavaScript], &[Assigned, Compared], 6),
    wrap("Math.floor({})", ATOM, &[JavaScript], &[Quotient], 2),
    wrap("(long) {}", UNARY, &[Java], &[Power, Product], 2),
    wrap("(long long){}", UNARY, NATIVE, &[Power, Product], 2),
    wrap("(double) {}", UNARY, &[Java], &[Dividend], 4),
    wrap("(double){}", UNARY, NATIVE, &[Dividend], 4),
    wrap("*{}", ATOM, &[Python], &[Printed], 2),
    wrap("sorted({})", ATOM, &[Python], &[Iterated, Sequence], 4),
    wrap("reversed({})", ATOM, &[Python], &[Iterated], 4),
    wrap("{}[::-1]", ATOM, &[Python], &[Printed, Sequence], 6),
    wrap("set({})", ATOM, &[Python], &[Iterated], 6),
    wrap("{}[:]", ATOM, &[Python], &[Shared], 4),
    wrap("[row[:] for row in {}]", ATOM, &[Python], &[Shared], 5),
    wrap(
        "{}.map((row) => [...row])",
        ATOM,
        &[JavaScript],
        &[Shared],
        5,
    ),
    wrap("[...{}]", ATOM, &[JavaScript], &[Shared], 4),
    wrap("{}.clone()", ATOM, &[Java], &[Shared], 4),
    wrap("{}.strip()", ATOM, &[Python], &[Line], 3),
    wrap("{}.trim()", ATOM, &[JavaScript], &[Line], 3),
    wrap("{} // 2", MULTIPLICATIVE, &[Python], RESULTS, 8),
];

/// A function, and an argument that is often forgotten.
pub const FORGOTTEN_ARGUMENTS: &[(Language, &str, &str)] = &[
    (Python, "sort", "reverse=True"),
    (Python, "sorted", "reverse=True"),
    (Python, "pop", "0"),
    (Python, "print", "end=\"\""),
    (Python, "print", "sep=\"\""),
    (JavaScript, "sort", "(a, b) => a - b"),
];

/// Numbers that stand for infinity, from the smallest.
pub fn infinities(language: Language) -> &'static [&'static str] {
    match language {
        Python => &["10**18", "10**30"],
        Java => &[
            "1_000_000_000",
            "Integer.MAX_VALUE",
            "4_000_000_000_000_000_000L",
        ],
        JavaScript => &["Infinity"],
        C | Cpp => &["1000000000", "2147483647", "4000000000000000000LL"],
    }
}
