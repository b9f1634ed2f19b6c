//! How well the wrong solvers of `tests/faults` are caught and named. With `--check`, it fails if
//! a figure is worse than `docs/benchmarks.md` says. Every search has a fixed seed.

use std::thread;

use serde_json::Value;

use crate::lab::{Lab, PROJECT, median, table};

const TESTS: u64 = 2000;
const DOCUMENT: &str = "docs/benchmarks.md";

/// A mistake's id and directions.
type Name = (String, String);

/// What the judge made of one wrong solver.
struct Trial {
    /// `None` unless the solver was written to make a common mistake.
    truth: Option<Name>,
    fails_suite: bool,
    counterexample: Value,
    from_large_boards: Value,
}

/// How a measured figure may differ from the documented one.
#[derive(Clone, Copy)]
enum Bound {
    AtLeast,
    AtMost,
    /// It describes the results, and is neither better nor worse when higher.
    Any,
}

/// A row's title, its bound and its figures.
type Row = (&'static str, Bound, Vec<u64>);

pub fn run(lab: &Lab) {
    lab.run("g++ -std=c++17 -O2 -o faulty faults/faults.cpp");
    let list = lab.run("./faulty --list");
    let trials = in_parallel(&Vec::from_iter(list.lines()), |line, seed| {
        trial(lab, line, seed)
    });
    let (common, other): (Vec<_>, Vec<_>) = trials.into_iter().partition(|one| one.truth.is_some());
    let common_ids: Vec<_> = common
        .iter()
        .flat_map(|one| &one.truth)
        .map(|(id, _)| id)
        .collect();
    let mut rows = figures(&common, &common_ids);
    for (row, (.., more)) in rows.iter_mut().zip(figures(&other, &common_ids)) {
        row.2.extend(more);
    }
    print_table(&["", "Common mistakes", "Other bugs"], &rows);

    let classes = sampled_classes();
    let found = in_parallel(&classes, |class, seed| {
        let flags = format!("--tests {TESTS} --no-shrink");
        !search(lab, &format!("skip-class:{class}"), seed, &flags).is_null()
    });
    let caught = found.iter().filter(|&&is_found| is_found).count();
    let class_rows = [
        ("Sampled", Bound::AtLeast, vec![classes.len() as u64]),
        (
            "Caught within 2,000 inputs",
            Bound::AtLeast,
            vec![caught as u64],
        ),
    ];
    print_table(
        &["", "Solvers that skip one class of sequence"],
        &class_rows,
    );

    if std::env::args().any(|argument| argument == "--check") {
        rows.extend(class_rows);
        check(&rows);
    }
}

/// Gives `work` each item and a seed, which counts from 1.
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T, usize) -> R + Sync) -> Vec<R> {
    let (workers, work) = (
        thread::available_parallelism().map_or(1, usize::from),
        &work,
    );
    let share = move |first| {
        let items = items.iter().zip(1..).skip(first).step_by(workers);
        Vec::from_iter(items.map(|(item, seed)| work(item, seed)))
    };
    thread::scope(|scope| {
        let threads: Vec<_> = (0..workers)
            .map(|first| scope.spawn(move || share(first)))
            .collect();
        threads
            .into_iter()
            .flat_map(|one| one.join().unwrap())
            .collect()
    })
}

fn trial(lab: &Lab, line: &str, seed: usize) -> Trial {
    let [name, id, directions] = line.split('\t').collect::<Vec<_>>()[..] else {
        panic!("{line}")
    };
    let tested = lab.report(&format!(
        "test 'cmd:./faulty {name}' --problem 12100 -j 1 --fail-fast --save nothing"
    ));
    Trial {
        truth: (id != "-").then(|| (id.to_owned(), directions.to_owned())),
        fails_suite: tested["programs"][0]["verdict"] != "AC",
        counterexample: search(lab, name, seed, &format!("--tests {TESTS}")),
        from_large_boards: search(lab, name, seed, "--tests 300 --size 20"),
    }
}

fn search(lab: &Lab, name: &str, seed: usize, flags: &str) -> Value {
    let arguments = format!(
        "stress 'cmd:./faulty {name}' --problem 12100 -j 1 --seed {seed} --save {seed} {flags}"
    );
    lab.report(&arguments)["counterexample"].take()
}

fn figures(trials: &[Trial], common_ids: &[&String]) -> Vec<Row> {
    use Bound::{Any, AtLeast, AtMost};
    let count =
        |holds: &dyn Fn(&Trial) -> bool| trials.iter().filter(|one| holds(one)).count() as u64;
    let indices = trials
        .iter()
        .filter_map(|one| one.counterexample["index"].as_u64());
    let needed: Vec<_> = indices.map(|index| index + 1).collect();
    let within = |inputs| needed.iter().filter(|&&needed| needed <= inputs).count() as u64;
    let right = count(&|one| one.truth.is_some() && named(&one.counterexample) == one.truth);
    let wrong = count(&|one| is_misnamed(one, common_ids));
    let unnamed = count(&|one| named(&one.counterexample).is_none());
    let all = trials.len() as u64;
    let rows = [
        ("Programs", AtLeast, all),
        (
            "Caught by the suite",
            AtLeast,
            count(&|one| one.fails_suite),
        ),
        ("Found within 2,000 inputs", AtLeast, within(TESTS)),
        ("Found within 40 inputs", AtLeast, within(40)),
        ("Inputs needed, median", AtMost, median(needed.clone())),
        ("Inputs needed, most", AtMost, *needed.iter().max().unwrap()),
        (
            "Found on 20x20 boards alone, within 300",
            AtLeast,
            count(&|one| !one.from_large_boards.is_null()),
        ),
        (
            "Of those, shrunk to N of 4 or less",
            AtLeast,
            count(&shrinks_well),
        ),
        ("Right id and directions", AtLeast, right),
        ("Wrong id or directions", AtMost, wrong),
        (
            "Named as one of the rarer mistakes",
            Any,
            all - right - wrong - unnamed,
        ),
        ("Not named", Any, unnamed),
    ];
    Vec::from(rows.map(|(title, bound, figure)| (title, bound, vec![figure])))
}

fn shrinks_well(trial: &Trial) -> bool {
    let input = trial.from_large_boards["input"].as_str();
    input.is_some_and(|input| input.lines().count() <= 5)
}

/// A bug that is no common mistake counts only if it is given the id of one.
fn is_misnamed(trial: &Trial, common_ids: &[&String]) -> bool {
    match (named(&trial.counterexample), &trial.truth) {
        (None, _) => false,
        (Some(name), Some(truth)) => name != *truth,
        (Some((id, _)), None) => common_ids.contains(&&id),
    }
}

fn print_table(titles: &[&str], rows: &[Row]) {
    table(titles);
    for (title, _, figures) in rows {
        let figures: Vec<_> = figures.iter().map(u64::to_string).collect();
        println!("| {title} | {} |", figures.join(" | "));
    }
}

/// A row that the document lacks is a miss too.
fn check(rows: &[Row]) {
    let document = std::fs::read_to_string(format!("{PROJECT}/{DOCUMENT}")).unwrap();
    let mut has_missed = false;
    for (title, bound, measured) in rows {
        let start = format!("| {title} |");
        let cells = document.lines().find_map(|line| line.strip_prefix(&start));
        let cells = cells.unwrap_or_default().split('|');
        let documented: Vec<u64> = cells.flat_map(|cell| cell.trim().parse()).collect();
        let holds = |(measured, documented)| match bound {
            Bound::AtLeast => measured >= documented,
            Bound::AtMost => measured <= documented,
            Bound::Any => true,
        };
        if measured.len() != documented.len() || !measured.iter().zip(&documented).all(holds) {
            eprintln!("{title}: measured {measured:?}, but {DOCUMENT} has {documented:?}");
            has_missed = true;
        }
    }
    assert!(!has_missed, "a documented figure was missed");
}

fn named(counterexample: &Value) -> Option<Name> {
    let best = &counterexample["diagnosis"][0];
    Some((
        best["id"].as_str()?.to_owned(),
        best["directions"].as_str()?.to_owned(),
    ))
}

/// Every 23rd class, leaving out those that a right solver may skip (docs/internals/boards.md).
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
