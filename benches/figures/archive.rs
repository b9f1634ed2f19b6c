//! How soon a folder of testcase.ac gives its first counterexample, and how fast its small inputs run.

use crate::lab::{Lab, median, table};
use crate::search::{cost, search};

/// Their generators and validators use testlib.h.
const PROBLEMS: [u32; 5] = [2606, 1753, 1755, 1260, 1920];

/// The folders share a cache that begins empty, as a new user's does. The wrong program is an
/// executable and gets no fix, so that no time goes to explaining it. Its compile is counted all the same.
pub fn run(lab: &Lab) {
    if std::env::var_os("BANRYE_ARCHIVE").is_none() {
        return println!(
            "\nBANRYE_ARCHIVE names no testcase.ac checkout, so its problems are not measured."
        );
    }
    lab.run("printf '#include <iostream>\\nint main() { std::cout << -7; }\\n' > wrong.cpp");
    let releases = lab.releases();
    let mut titles = vec!["testcase.ac, CPU".to_owned()];
    for figure in ["s to the first counterexample", "ms for each small input"] {
        titles.extend(releases.iter().map(|(name, _)| format!("{name}: {figure}")));
    }
    table(&Vec::from_iter(titles.iter().map(String::as_str)));
    let rows = PROBLEMS.map(|problem| {
        let folder = format!("\"$BANRYE_ARCHIVE\"/testcase/boj/{problem}");
        let commands = Vec::from_iter((0..).zip(&releases).map(|(number, (_, banrye))| {
            format!("BANRYE_FIX_TIME=0 BANRYE_CACHE=new-{number} {banrye}")
        }));
        let mut row = Vec::from_iter(commands.iter().map(|banrye| {
            let stress =
                format!("{banrye} stress ./wrong --problem {folder} --seed 1 --save found-$RANDOM");
            cost(
                lab,
                &format!(
                    "g++ -O2 -o wrong wrong.cpp && {{ {stress} > report; [ $? = 1 ]; }} && echo 1"
                ),
            )
            .cpu
        }));
        let first = |name: &str| format!("\"$(ls {folder}/{name}*.cpp | head -n 1)\"");
        let arguments = format!(
            "{} --problem {folder} --gen \"$(basename {})\"",
            first("correct"),
            first("generator")
        );
        row.extend(commands.iter().map(|banrye| {
            lab.run(&format!("{banrye} stress {arguments} --seed 1 --tests 1"));
            cost(lab, &search(banrye, &arguments)).cpu * 1e3
        }));
        let cells = Vec::from_iter(row.iter().map(|figure| format!("{figure:.2}")));
        println!("| {problem} | {} |", cells.join(" | "));
        row
    });
    if let [_, (name, _)] = &releases[..] {
        let ratio =
            |over: usize, under: usize| median(rows.iter().map(|row| row[over] / row[under]));
        println!(
            "\nAgainst {name}, the first counterexample takes {:.2} of the time ({:.2} with an empty cache), and small inputs run {:.1} times as fast (medians).",
            ratio(0, 1),
            rows[0][0] / rows[0][1],
            ratio(3, 2)
        );
    }
}
