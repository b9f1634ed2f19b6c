//! Replacing `bits/stdc++.h` in a copy by the few headers that it needs, which compile far sooner.

use std::collections::HashSet;

use crate::build::Variant;

const EVERYTHING: &str = "<bits/stdc++.h>";
const FILE: &str = "banrye_headers.h";
/// These cost little, and some of them change which overload a call means.
const ALWAYS: &str =
    "cassert cctype cfloat climits cstdint cstdio cstdlib cstring ctime limits utility algorithm";
/// Each header, and the names that call for it.
const HEADERS: &[(&str, &str)] = &[
    ("array", "array"),
    ("bitset", "bitset"),
    (
        "cmath",
        "abs acos atan atan2 cbrt ceil cos exp fabs floor fmod hypot log log10 log2 pow round sin sqrt tan",
    ),
    ("deque", "deque"),
    ("functional", "function greater less"),
    ("iomanip", "setfill setprecision setw"),
    ("iostream", "cerr cin cout ios ios_base"),
    ("list", "list"),
    ("map", "map multimap"),
    ("numeric", "accumulate gcd iota lcm partial_sum"),
    ("queue", "priority_queue queue"),
    ("set", "multiset set"),
    ("sstream", "istringstream ostringstream stringstream"),
    ("stack", "stack"),
    ("string", "string to_string"),
    ("tuple", "make_tuple tie tuple"),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("vector", "vector"),
];

/// `None` if the copy does not include everything. If the result does not build, the copy itself may.
pub fn narrowed(copy: &Variant) -> Option<Variant> {
    let text = copy
        .text
        .as_ref()
        .filter(|text| text.contains(EVERYTHING))?;
    let words: HashSet<&str> = text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .collect();
    let needed = HEADERS
        .iter()
        .filter(|(_, names)| names.split(' ').any(|name| words.contains(name)));
    let headers = ALWAYS.split(' ').chain(needed.map(|(header, _)| *header));
    let includes = String::from_iter(headers.map(|header| format!("#include <{header}>\n")));
    let mut narrowed = copy.clone();
    narrowed.text = Some(text.replace(EVERYTHING, &format!("\"{FILE}\"")));
    narrowed.files.push((FILE.to_owned(), includes));
    Some(narrowed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_headers_of_the_names_in_use_remain_and_no_line_moves() {
        let text = Some("#include <bits/stdc++.h>\nstd::vector<int> my_map;\n".to_owned());
        let copy = narrowed(&Variant {
            text,
            ..Variant::default()
        })
        .unwrap();
        let (text, includes) = (copy.text.unwrap(), &copy.files[0].1);
        assert!(text.lines().count() == 2 && !text.contains("bits"));
        assert!(includes.contains("<vector>") && !includes.contains("<map>"));
    }
}
