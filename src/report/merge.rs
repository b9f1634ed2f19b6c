//! The reports of shards, as the report of one run.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::disk::{self, Spool};
use crate::model::{
    BadCase, Error, Event, Header, Listener, ProgramReport, Result, SCHEMA, SearchReport, groups,
};
use crate::text::{decode, say};

const MAX_REPORT_MB: u64 = 4096;

/// What all the shards of one run have in common.
struct Head {
    header: Header,
    search: SearchHead,
}

#[derive(Deserialize)]
struct SearchHead {
    seed: Option<u64>,
    subjects: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct ShardCases {
    bad_cases: Vec<BadCase>,
    programs: Vec<ProgramReport>,
}

/// The report files of exactly the parts of one run, in order.
pub struct Shards<'a> {
    /// The whole run's.
    pub header: Header,
    files: Vec<&'a Path>,
}

impl<'a> Shards<'a> {
    pub fn open(files: &'a [PathBuf]) -> Result<Self> {
        let (header, files) = in_order(files)?;
        Ok(Self { header, files })
    }

    /// Each shard has cleared all of its own inputs below its counterexample, so the lowest one is the run's.
    pub fn search(self) -> Result<SearchReport> {
        let Self { header, files } = self;
        let shards = files
            .iter()
            .map(|file| read::<SearchReport>(file))
            .collect::<Result<Vec<_>>>()?;
        // The problem's own cases come after every generated input.
        let index = |shard: &SearchReport| {
            let found = shard.counterexample.as_ref();
            found.map_or(u64::MAX, |found| {
                found.case.as_ref().map_or(found.index, |_| u64::MAX - 1)
            })
        };
        let (mut all_tests, mut coverage) = (0u64, shards[0].coverage.clone());
        for (place, shard) in shards.iter().enumerate() {
            let skipped = shard.coverage.skipped.total();
            all_tests = all_tests
                .saturating_add(shard.tests)
                .saturating_add(skipped);
            if place > 0 {
                coverage.largest_input = coverage.largest_input.max(shard.coverage.largest_input);
                coverage.unanswered = coverage
                    .unanswered
                    .saturating_add(shard.coverage.unanswered);
                coverage.skipped.extend(&shard.coverage.skipped);
            }
        }
        let both_wrong_at = shards.iter().filter_map(|shard| shard.both_wrong_at).min();
        let mut merged = shards
            .into_iter()
            .min_by_key(index)
            .expect("there is a shard");
        merged.both_wrong_at = both_wrong_at.filter(|&at| at < index(&merged));
        merged.header = Header {
            identity: merged.header.identity,
            ..header
        };
        match &merged.counterexample {
            Some(found) if found.case.is_none() => merged.tests = found.index.saturating_add(1),
            Some(_) => merged.tests = all_tests,
            None => {
                merged.tests = all_tests.saturating_sub(coverage.skipped.total());
                if let Some(objection) = coverage.skipped.objection(merged.tests) {
                    return Err(Error::judge(objection));
                }
                merged.coverage = coverage;
            }
        }
        Ok(merged)
    }

    /// The shards took the programs in turn, and give them back in turn.
    pub fn replay_test(self, events: &dyn Listener) -> Result<()> {
        let spool = Spool::new()?;
        let (mut bad_cases, mut turns) = (Vec::new(), Vec::new());
        let mut most_cases: Vec<String> = Vec::new();
        for file in self.files {
            let shard: ShardCases = read(file)?;
            bad_cases = shard.bad_cases;
            for (turn, program) in shard.programs.iter().enumerate() {
                if program.cases.len() > most_cases.len() {
                    most_cases = program.cases.iter().map(|case| case.name.clone()).collect();
                }
                turns.push((
                    turn,
                    program.program.clone(),
                    spool.put(&serde_json::to_vec(program).map_err(Error::judge)?)?,
                ));
            }
        }
        turns.sort_by_key(|&(turn, ..)| turn);
        let names: Vec<_> = turns.iter().map(|(_, name, _)| name.clone()).collect();
        let groups = groups(most_cases.iter().map(String::as_str));
        events.notify(Event::TestBegan(&self.header, &names, &groups));
        for (.., ticket) in turns {
            let program = serde_json::from_slice(&spool.get(ticket)?).map_err(Error::judge)?;
            events.notify(Event::ProgramJudged(&program));
        }
        events.notify(Event::TestEnded {
            bad_cases: &bad_cases,
            interrupted: false,
        });
        Ok(())
    }
}

/// Looks at the start first, so that a large file that is no report costs no memory.
fn read<T: DeserializeOwned>(file: &Path) -> Result<T> {
    let start = decode(&disk::read_start(file, 4 << 10)?);
    let parsed = if start.trim_start().starts_with('{') {
        let text = decode(&disk::read(file, MAX_REPORT_MB)?);
        serde_json::from_str(&text).map_err(|cause| cause.to_string())
    } else {
        Err(say!("it is no JSON object", "JSON 객체가 아닙니다"))
    };
    parsed.map_err(|cause| {
        Error::input(say!(
            "not a whole report of banrye's: {cause}",
            "banrye의 온전한 보고서가 아닙니다: {cause}"
        ))
        .at(file.display())
    })
}

/// The whole run's header and the files by part, if they are exactly the parts of one run.
fn in_order(files: &[PathBuf]) -> Result<(Header, Vec<&Path>)> {
    let mut shards = files
        .iter()
        .map(|file| {
            Ok((
                Head {
                    header: read(file)?,
                    search: read(file)?,
                },
                file.as_path(),
            ))
        })
        .collect::<Result<Vec<_>>>()?;
    let place = |head: &Head| {
        head.header
            .shard
            .as_ref()
            .map_or((1, 1), |shard| (shard.part, shard.of))
    };
    shards.sort_by_key(|(head, _)| place(head));
    let (first, first_file) = &shards[0];
    for (head, file) in &shards {
        let refuse = |cause: String| Err(Error::input(cause).at(file.display()));
        let ((part, of), schema) = (place(head), head.header.schema);
        if schema != SCHEMA {
            return refuse(say!(
                "has schema {schema}, but this banrye reads {SCHEMA}",
                "스키마가 {schema}인데 이 banrye는 {SCHEMA}만 읽습니다"
            ));
        }
        if head.header.interrupted || !(1..=of).contains(&part) {
            return refuse(say!(
                "shard {part}/{of} is incomplete; run it again",
                "{part}/{of} 샤드가 온전하지 않습니다. 다시 실행하세요"
            ));
        }
        if let Some(what) = difference(first, head) {
            let other = first_file.display();
            return refuse(say!(
                "is from another run than {other}: they differ in {what}",
                "{other} 파일과는 다른 실행의 결과입니다. 다른 점: {what}"
            ));
        }
    }
    let (parts, of): (Vec<_>, _) = (
        shards.iter().map(|(head, _)| place(head).0).collect(),
        place(first).1,
    );
    if let Some(twice) = parts.windows(2).position(|pair| pair[0] == pair[1]) {
        let part = parts[twice];
        return Err(Error::input(say!(
            "shard {part}/{of} is given twice",
            "{part}/{of} 샤드가 두 번 있습니다"
        ))
        .at(shards[twice + 1].1.display()));
    }
    let missing: Vec<_> = (1..=of)
        .filter(|part| parts.binary_search(part).is_err())
        .take(20)
        .map(|part| format!("{part}/{of}"))
        .collect();
    if !missing.is_empty() {
        return Err(Error::input(say!(
            "missing shards: {}",
            "빠진 샤드: {}",
            missing.join(", ")
        )));
    }
    Ok((
        Header {
            shard: None,
            ..first.header.clone()
        },
        shards.iter().map(|&(_, file)| file).collect(),
    ))
}

fn difference<'a>(first: &'a Head, other: &'a Head) -> Option<&'a str> {
    let (ours, theirs) = (&first.header, &other.header);
    let count = |header: &Header| header.shard.as_ref().map(|shard| shard.of);
    let plain = [
        ("version", ours.version != theirs.version),
        ("command", ours.command != theirs.command),
        ("problem", ours.problem != theirs.problem),
        ("seed", first.search.seed != other.search.seed),
        ("programs", first.search.subjects != other.search.subjects),
        ("number of shards", count(ours) != count(theirs)),
    ];
    let setups = ours
        .shard
        .iter()
        .zip(&theirs.shard)
        .flat_map(|(ours, theirs)| {
            ours.setup
                .keys()
                .chain(theirs.setup.keys())
                .map(|key| (key.as_str(), ours.setup.get(key) != theirs.setup.get(key)))
        });
    plain
        .into_iter()
        .chain(setups)
        .find_map(|(what, differs)| differs.then_some(what))
}
