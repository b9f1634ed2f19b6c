//! How well faults are caught and named, on wrong programs that share no code with the catalogue.

use serde_json::Value;

use crate::lab::{Lab, median, table};

const TESTS: u32 = 2000;

struct Trial {
    /// The id and directions of a listed mistake.
    truth: Option<(String, String)>,
    fails_suite: bool,
    find: Value,
    find_from_large: Value,
}

pub fn run(lab: &Lab) {
    lab.run("g++ -std=c++17 -O2 -o faulty faults/faults.cpp");
    let find = |name: &str, flags: String| {
        lab.report(&format!("stress 'cmd:./faulty {name}' {flags}"))["counterexample"].clone()
    };
    let list = lab.run("./faulty --list");
    let trials = list.lines().zip(1..).map(|(line, seed)| {
        let [name, id, directions] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        Trial {
            truth: (id != "-").then(|| (id.to_owned(), directions.to_owned())),
            fails_suite: lab.report(&format!("test 'cmd:./faulty {name}' --save nothing"))["programs"][0]["verdict"] != "AC",
            find: find(name, format!("--seed {seed} --tests {TESTS}")),
            find_from_large: find(name, format!("--seed {seed} --tests 300 --size 20")),
        }
    });
    let (listed, unlisted): (Vec<_>, Vec<_>) = trials.partition(|trial| trial.truth.is_some());
    let listed_ids: Vec<_> = listed
        .iter()
        .flat_map(|trial| &trial.truth)
        .map(|(id, _)| id.clone())
        .collect();

    table(&["", "Listed mistakes", "Unlisted faults"]);
    let row = |title: &str, figure: &dyn Fn(&[Trial]) -> String| {
        println!("| {title} | {} | {} |", figure(&listed), figure(&unlisted))
    };
    let count = |title, holds: &dyn Fn(&Trial) -> bool| {
        row(title, &|trials| {
            trials
                .iter()
                .filter(|trial| holds(trial))
                .count()
                .to_string()
        })
    };
    count("Programs", &|_| true);
    count("Caught by the suite", &|trial| trial.fails_suite);
    count("Found within 2,000 inputs", &|trial| !trial.find.is_null());
    row("Inputs needed: median, most", &|trials| {
        let needed = || {
            trials
                .iter()
                .filter_map(|trial| Some(trial.find["index"].as_u64()? + 1))
        };
        format!("{}, {}", median(needed()), needed().max().unwrap())
    });
    count("Found on 20x20 boards alone, within 300", &|trial| {
        !trial.find_from_large.is_null()
    });
    count("Of those, shrunk to N of 4 or less", &|trial| {
        trial.find_from_large["input"]
            .as_str()
            .is_some_and(|input| input.lines().count() <= 5)
    });
    count("Right id and directions", &|trial| {
        trial.truth.is_some() && named(&trial.find) == trial.truth
    });
    let is_misnamed = |trial: &Trial| {
        named(&trial.find).is_some_and(|named| {
            trial
                .truth
                .as_ref()
                .map_or(listed_ids.contains(&named.0), |truth| *truth != named)
        })
    };
    count("Wrong id or directions", &is_misnamed);
    count("Named as one of the rarer mistakes", &|trial| {
        trial.truth.is_none() && named(&trial.find).is_some() && !is_misnamed(trial)
    });
    count("Not named", &|trial| named(&trial.find).is_none());

    let classes = sampled_classes();
    let caught = classes.iter().zip(1..).filter(|(class, seed)| {
        !find(
            &format!("skip-class:{class}"),
            format!("--seed {seed} --tests {TESTS} --no-shrink"),
        )
        .is_null()
    });
    println!(
        "\nSolvers that skip one class of sequence, caught within 2,000 inputs: {} of {}.",
        caught.count(),
        classes.len()
    );
}

fn named(find: &Value) -> Option<(String, String)> {
    let best = &find["diagnosis"][0];
    Some((
        best["id"].as_str()?.to_owned(),
        best["directions"].as_str()?.to_owned(),
    ))
}

/// Every 23rd class, leaving out those that a right solver may skip (docs/generators.md).
fn sampled_classes() -> Vec<String> {
    let classes = (0..512).map(|number: usize| {
        let moves = (0..4).map(|step| ['U', 'D', 'L', 'R'][number >> (2 * step) & 3]);
        moves.chain([['V', 'H'][number >> 8]]).collect::<String>()
    });
    classes
        .filter(|class| {
            !["UDV", "DUV", "LRH", "RLH"]
                .iter()
                .any(|ending| class.ends_with(ending))
        })
        .step_by(23)
        .collect()
}
