//! Working out a time limit from a problem's accepted solutions, as the Kattis format does.

use std::fs;
use std::time::Duration;

use super::prepare::Preparer;
use crate::engine::{self, Suite, TestOptions};
use crate::model::{Event, Listener, Problem, Result, Stage, Verdict};
use crate::problems::package::Package;
use crate::run::interrupt;
use crate::text::{either, say};

/// What a solution may use while it is measured.
const MEASURING_TIME: Duration = Duration::from_secs(60);

/// `None` if the problem states its limit, or if no solution could be measured.
pub fn derived_time_limit(mut preparer: Preparer<'_>, events: &dyn Listener) -> Option<Duration> {
    let package = preparer.problem.package()?;
    let timing = package.timing()?;
    (preparer.limits.time, preparer.inspects) = (Some(MEASURING_TIME), false);
    let Some(slowest) = remembered(package, &preparer, events).ok().flatten() else {
        let seconds = package.limits().time.as_secs_f64();
        events.notify(Event::Warning(&say!(
            "the package states no time limit, and has no accepted submission to derive one from. It is {seconds} s unless --time-limit is given",
            "패키지에 시간 제한이 없고 기준으로 삼을 정답 제출도 없어, --time-limit을 주지 않으면 {seconds}초로 합니다"
        )));
        return None;
    };
    let seconds = timing.limit(slowest);
    events.notify(Event::Note(
        either("time limit", "시간 제한"),
        &say!(
            "{seconds} s, derived from the slowest accepted submission, which takes {slowest:.2} s",
            "{seconds}초. 가장 느린 정답 제출의 시간({slowest:.2}초)으로 정했습니다"
        ),
    ));
    Duration::try_from_secs_f64(seconds).ok()
}

/// Measuring takes as long as an audit, so its result is kept until a solution or a case changes.
fn remembered(
    package: &Package,
    preparer: &Preparer<'_>,
    events: &dyn Listener,
) -> Result<Option<f64>> {
    let solutions = package.solutions();
    let programs = preparer.fingerprint(&Vec::from_iter(solutions.iter().map(|one| &one.path)));
    let cases = package.case_files().map(|file| {
        let stamp = file
            .metadata()
            .and_then(|file| Ok((file.len(), file.modified()?)));
        (file, stamp.ok())
    });
    let key = format!("{programs} {solutions:?} {:?}", Vec::from_iter(cases));
    let name = format!("{}.seconds", &blake3::hash(key.as_bytes()).to_hex()[..32]);
    let file = preparer.builder.cache_folder()?.join(name);
    if let Some(seconds) = fs::read_to_string(&file)
        .ok()
        .and_then(|text| text.parse().ok())
    {
        return Ok(Some(seconds));
    }
    let slowest = measured(package, preparer, events)?;
    if let Some(seconds) = slowest {
        let _ = fs::write(file, seconds.to_string());
    }
    Ok(slowest)
}

/// The longest run, in seconds, among those that must stay within the limit.
fn measured(
    package: &Package,
    preparer: &Preparer<'_>,
    events: &dyn Listener,
) -> Result<Option<f64>> {
    let mut times = Vec::new();
    for solution in package.solutions() {
        let mut cases = preparer.problem.suite();
        cases.retain(|case| solution.bounds_time_limit(&case.name));
        if cases.is_empty() {
            continue;
        }
        events.notify(Event::Stage(Stage::Preparing, None));
        let (suite, Ok(prepared)) = (
            Suite::new(cases)?,
            preparer.prepare(solution.path.as_os_str()),
        ) else {
            continue;
        };
        let report = preparer.in_session(&[prepared], events, |session| {
            engine::test(session, &suite, TestOptions::default())
        });
        let ran = report.cases.iter();
        let ran = ran.filter(|case| ![Verdict::Ce, Verdict::Tle].contains(&case.verdict));
        times.extend(ran.map(|case| case.cpu_ms / 1000.0));
    }
    interrupt::check()?;
    Ok(times.into_iter().reduce(f64::max))
}
