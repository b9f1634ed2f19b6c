//! What one input of a search costs, beside the tools that banrye replaces and the programs' own work.

use crate::lab::{Lab, median, table, timed};

const SECONDS: u32 = 3;
/// Each figure is the median of this many rounds, which take turns so that noise hits all alike.
const ROUNDS: usize = 3;
const FLOOR_INPUTS: u32 = 2000;

/// One search, as banrye's arguments and as the commands of a shell.
struct Subject {
    title: &'static str,
    arguments: String,
    generator: String,
    validator: Option<String>,
    reference: String,
    solution: String,
    /// Does the programs' own work on `FLOOR_INPUTS` inputs, with one process for each program.
    floor: Option<String>,
}

/// Seconds for each input.
#[derive(Clone, Copy)]
pub struct Cost {
    pub cpu: f64,
    wall: f64,
}

pub fn run(lab: &Lab) {
    let has_oj = which::which("oj").is_ok();
    if !has_oj {
        println!("\noj is not on PATH, so its column is empty: pip install online-judge-tools");
    }
    table(&[
        "CPU ms for each input",
        "Floor",
        "bash loop",
        "`oj`",
        "`--cold`",
        "banrye",
        "CPU: loop / banrye",
        "CPU: `--cold` / banrye",
        "Inputs a second on all cores",
    ]);
    for subject in subjects(lab) {
        compare(lab, &subject, has_oj);
    }
}

fn subjects(lab: &Lab) -> Vec<Subject> {
    let java = "solutions/accepted/Main.java";
    lab.run(&format!(
        "for file in baselines/*.cpp baselines/subarray/cpp/*.cpp; do g++ -O2 -o $(basename $file .cpp) $file || exit; done
         javac -nowarn -encoding UTF-8 -d classes {java} && banrye gen --problem 12100 --size 4 --seed 1 --count {FLOOR_INPUTS} > boards"
    ));
    let python = lab.run("python3 -c 'import sys; print(sys.executable)'");
    let python = python.trim();
    let ordinary = |title, folder: &str, extension: &str, command: &dyn Fn(&str) -> String| {
        let [generator, validator, reference, solution] =
            ["generator", "validator", "brute", "solution"].map(command);
        let folder = format!("baselines/subarray/{folder}");
        Subject {
            title,
            arguments: format!("{folder}/solution.{extension} --problem {folder} --gen generator"),
            floor: Some(format!(
                "{generator} 1 {FLOOR_INPUTS} > in && {validator} < in && {reference} < in > theirs && {solution} < in > ours"
            )),
            generator,
            validator: Some(validator),
            reference,
            solution,
        }
    };
    let game = |title, source: &str, solution: &str, reads_many: bool| Subject {
        title,
        arguments: format!("{source} --problem 12100 --size 4"),
        generator: "./gen4".to_owned(),
        validator: None,
        reference: "./plain".to_owned(),
        solution: solution.to_owned(),
        floor: reads_many.then(|| format!("{solution} < boards > ours")),
    };
    vec![
        ordinary("Subarray, Python", "python", "py", &|name| {
            format!("{python} baselines/subarray/python/{name}.py")
        }),
        ordinary("Subarray, C++", "cpp", "cpp", &|name| format!("./{name}")),
        game("2048, C++", "baselines/plain.cpp", "./plain", true),
        game("2048, Java", java, "java -cp classes Main", false),
        game(
            "2048, Python",
            "baselines/plain.py",
            &format!("{python} baselines/plain.py"),
            false,
        ),
    ]
}

fn compare(lab: &Lab, subject: &Subject, has_oj: bool) {
    let Subject {
        title,
        arguments,
        generator,
        reference,
        solution,
        ..
    } = subject;
    let validate = subject
        .validator
        .as_ref()
        .map_or(String::new(), |validator| {
            format!("{validator} < in || exit;")
        });
    let shell_loop = format!(
        "while ((SECONDS < {SECONDS})); do {generator} $((++n)) > in; {validate} {solution} < in > ours; {reference} < in > theirs; diff -w ours theirs || exit; done; echo $n"
    );
    // It goes on until it finds a hack, so it is stopped and its attempts are counted.
    let oj = format!(
        "timeout {SECONDS} oj generate-input --hack-expected '{reference}' --hack '{solution}' '{generator} 1' 1 2>&1 | grep -c 'hack\\.\\.\\.'"
    );
    lab.run(&format!("banrye stress {arguments} --seed 1 --tests 20"));
    let rounds = [(); ROUNDS].map(|()| {
        [
            subject
                .floor
                .as_ref()
                .map(|floor| cost(lab, &format!("{floor} && echo {FLOOR_INPUTS}"))),
            Some(cost(lab, &shell_loop)),
            has_oj.then(|| cost(lab, &oj)),
            Some(cost(lab, &search("banrye", &format!("{arguments} --cold")))),
            Some(cost(lab, &search("banrye", arguments))),
        ]
    });
    let costs = [0, 1, 2, 3, 4].map(|column| {
        let all = rounds
            .iter()
            .map(|round| round[column])
            .collect::<Option<Vec<_>>>()?;
        Some(Cost {
            cpu: median(all.iter().map(|cost| cost.cpu)),
            wall: median(all.iter().map(|cost| cost.wall)),
        })
    });
    let [_, Some(shell), _, Some(cold), Some(warm)] = costs else {
        unreachable!("these are always measured");
    };
    let cells =
        costs.map(|cost| cost.map_or(String::new(), |cost| format!("{:.3}", cost.cpu * 1e3)));
    println!(
        "| {title} | {} | {:.1} | {:.1} | {:.0} ({:.1} times the loop) |",
        cells.join(" | "),
        shell.cpu / warm.cpu,
        cold.cpu / warm.cpu,
        1.0 / warm.wall,
        shell.wall / warm.wall
    );
}

/// A line that searches for a while, finds nothing, and prints how many inputs it tried.
pub fn search(banrye: &str, arguments: &str) -> String {
    format!(
        "{banrye} stress {arguments} --seed 1 --for {SECONDS}s --json > report && grep -o '\"tests\": *[0-9]*' report | tr -dc 0-9"
    )
}

/// `line` prints how many inputs it has dealt with.
pub fn cost(lab: &Lab, line: &str) -> Cost {
    let (cpu, wall) = timed(|| lab.cpu_seconds(&format!("{{ {line}; }} > count 2> errors")));
    let count: f64 = std::fs::read_to_string(lab.path("count"))
        .unwrap()
        .trim()
        .parse()
        .unwrap();
    Cost {
        cpu: cpu / count,
        wall: wall / count,
    }
}
