//! One simple condition that tells the inputs on which a program fails from those that it passes.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::fix::{Subject, Supply};
use crate::engine::pool;
use crate::model::{InputKind, Result, Test, Verdict};
use crate::text::say;

/// Where each stage of generated inputs ends. Most programs have no such condition, and the first
/// stage shows that. The condition is chosen before the last stage, which only tests it.
const STAGES: [(usize, InputKind); 4] = [
    (20, InputKind::Ordinary),
    (70, InputKind::Ordinary),
    (140, InputKind::Extreme),
    (280, InputKind::Large),
];
/// How often each side of the condition must be drawn in all, and in the last stage.
const MIN_DRAWS: usize = 5;
const MIN_FRESH_DRAWS: usize = 2;
const MAX_NUMBERS: usize = 8;
const MAX_ANSWER_BYTES: usize = 20;

/// One named part of an input.
#[derive(Clone, Debug)]
pub enum Field {
    Number(String, i64),
    List(String, Vec<i64>),
}

/// Takes an input apart, into the same fields every time; `None` if it does not fit the format.
pub type Reader<'a> = dyn Fn(&[u8]) -> Option<Vec<Field>> + 'a;

/// An input that the program was run on.
struct Draw {
    numbers: Vec<(String, i64)>,
    lists: Vec<(String, Vec<i64>)>,
    answer: String,
    fails: bool,
}

/// Its words, and whether it holds for a draw.
type Condition = (String, Box<dyn Fn(&Draw) -> bool>);

/// The condition, in words that follow "It fails exactly when".
pub fn fails_when(
    subject: &Subject<'_>,
    supply: &Supply<'_>,
    failing: &Test,
    read: &Reader<'_>,
) -> Result<Option<String>> {
    let Some(first) = Draw::new(failing, true, read) else {
        return Ok(None);
    };
    let (mut draws, mut chosen) = (vec![first], None::<Condition>);
    let (mut fails, mut drawn) = (HashMap::new(), HashSet::new());
    for (stage, (end, kind)) in STAGES.into_iter().enumerate() {
        let mut tests = supply.generated(0..end, kind)?;
        tests.retain(|test| drawn.insert(Arc::as_ptr(test)));
        if stage == 0 {
            tests.extend(supply.suite.small_tests(1 << 10).take(10).map(Arc::new));
        }
        tests.retain(|test| test.expected.is_some());
        let mut new = tests.clone();
        new.retain(|test| !fails.contains_key(&test.input));
        let clock = supply.clock;
        let is_slow = |verdict: &Verdict| *verdict == Verdict::Tle || clock.has_spent(0.5);
        let (verdicts, error) = pool::map_until(
            supply.jobs,
            &new,
            |test| subject.quick_verdict(test),
            is_slow,
        );
        error.map_or(Ok(()), Err)?;
        if verdicts.last().is_some_and(is_slow) {
            return Ok(None);
        }
        fails.extend(
            new.iter()
                .zip(verdicts)
                .map(|(test, verdict)| (test.input.clone(), verdict != Verdict::Ac)),
        );
        let fresh = tests
            .iter()
            .map(|test| Draw::new(test, fails[&test.input], read));
        let Some(fresh) = fresh.collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        if let Some(condition) = chosen {
            let holds = separates(&condition, &fresh) && has_both_sides(&fresh, MIN_FRESH_DRAWS);
            draws.extend(fresh);
            return Ok((holds && has_both_sides(&draws, MIN_DRAWS)).then_some(condition.0));
        }
        draws.extend(fresh);
        let is_final = stage + 2 == STAGES.len();
        let Some(simplest) = simplest(&draws, is_final) else {
            return Ok(None);
        };
        chosen = is_final.then_some(simplest);
    }
    Ok(None)
}

impl Draw {
    fn new(test: &Test, fails: bool, read: &Reader<'_>) -> Option<Self> {
        let answer = test.expected.as_ref()?.trim_ascii();
        let is_short = answer.len() <= MAX_ANSWER_BYTES && !answer.contains(&b'\n');
        let answer = String::from_utf8_lossy(if is_short { answer } else { b"" }).into_owned();
        let (mut numbers, mut lists) = (Vec::new(), Vec::new());
        for field in read(&test.input)? {
            match field {
                Field::Number(name, value) => numbers.push((name, value)),
                Field::List(name, values) => lists.push((name, values)),
            }
        }
        numbers.truncate(MAX_NUMBERS);
        Some(Self {
            numbers,
            lists,
            answer,
            fails,
        })
    }
}

fn separates((_, holds): &Condition, draws: &[Draw]) -> bool {
    draws.iter().all(|draw| holds(draw) == draw.fails)
}

fn has_both_sides(draws: &[Draw], least: usize) -> bool {
    let failing = draws.iter().filter(|draw| draw.fails).count();
    failing.min(draws.len() - failing) >= least
}

/// The first draw fails. Unless `is_final`, a bound is allowed whose exact place is not yet known.
fn simplest(draws: &[Draw], is_final: bool) -> Option<Condition> {
    if draws.iter().any(|draw| {
        (draw.numbers.len(), draw.lists.len()) != (draws[0].numbers.len(), draws[0].lists.len())
    }) {
        return None;
    }
    let numbers = 0..draws[0].numbers.len();
    let bounds = numbers
        .clone()
        .flat_map(|place| on_range(draws, place, is_final));
    let pairs = numbers
        .clone()
        .flat_map(|left| numbers.clone().map(move |right| (left, right)));
    let mut conditions = bounds
        .chain(pairs.flat_map(|pair| on_pair(&draws[0], pair)))
        .chain(on_answer(draws))
        .chain(
            numbers
                .clone()
                .flat_map(|place| on_parity(&draws[0], place)),
        )
        .chain((0..draws[0].lists.len()).flat_map(|place| on_list(&draws[0], place)));
    conditions.find(|condition| separates(condition, draws))
}

fn on_range(draws: &[Draw], place: usize, is_final: bool) -> Vec<Condition> {
    let values = |fails| {
        BTreeSet::from_iter(
            draws
                .iter()
                .filter(|draw| draw.fails == fails)
                .map(|draw| draw.numbers[place].1),
        )
    };
    let (failing, passing, name) = (values(true), values(false), &draws[0].numbers[place].0);
    let (&low, &high) = (failing.first().unwrap_or(&0), failing.last().unwrap_or(&0));
    let passes =
        |value: Option<i64>| !is_final || value.is_some_and(|value| passing.contains(&value));
    let mut conditions: Vec<Condition> = Vec::new();
    let mut add = |words: String, holds: fn(i64, i64) -> bool, bound: i64| {
        conditions.push((
            words,
            Box::new(move |draw| holds(draw.numbers[place].1, bound)),
        ));
    };
    // A bound is exact only if the value next to it was seen to pass.
    let (passes_below, passes_above) = (passes(low.checked_sub(1)), passes(high.checked_add(1)));
    if low == high {
        if passes_above
            && (passes_below
                || passing.first().is_some_and(|&least| least > low) && (0..=2).contains(&low))
        {
            add(
                format!("{name} = {low}"),
                |value, bound| value == bound,
                low,
            );
        }
        return conditions;
    }
    if passes_above {
        let words = if high == -1 {
            format!("{name} < 0")
        } else {
            format!("{name} <= {high}")
        };
        add(words, |value, bound| value <= bound, high);
    }
    if passes_below {
        add(
            format!("{name} >= {low}"),
            |value, bound| value >= bound,
            low,
        );
    }
    if let Some(&only) = passing.first() {
        add(
            format!("{name} != {only}"),
            |value, bound| value != bound,
            only,
        );
        conditions.truncate(conditions.len() - usize::from(only < low || only > high));
    }
    conditions
}

fn on_pair(draw: &Draw, (left, right): (usize, usize)) -> Vec<Condition> {
    type Relation = (&'static str, &'static str, fn(i64, i64) -> bool);
    let relations: [Relation; 6] = [
        ("=", "", |a, b| a == b),
        ("!=", "", |a, b| a != b),
        ("<", "", |a, b| a < b),
        ("<=", "", |a, b| a <= b),
        ("%", " = 0", |a, b| a.checked_rem(b) == Some(0)),
        ("%", " != 0", |a, b| a.checked_rem(b) != Some(0)),
    ];
    let conditions =
        relations
            .into_iter()
            .filter(|_| left != right)
            .map(|(sign, ending, holds)| {
                let words = format!(
                    "{} {sign} {}{ending}",
                    draw.numbers[left].0, draw.numbers[right].0
                );
                (
                    words,
                    Box::new(move |draw: &Draw| holds(draw.numbers[left].1, draw.numbers[right].1))
                        as _,
                )
            });
    conditions.collect()
}

fn on_parity(draw: &Draw, place: usize) -> [Condition; 1] {
    let (name, value) = &draw.numbers[place];
    let parity = value & 1;
    let words = match parity {
        0 => say!("{name} is even", "{name} 값이 짝수"),
        _ => say!("{name} is odd", "{name} 값이 홀수"),
    };
    [(
        words,
        Box::new(move |draw| draw.numbers[place].1 & 1 == parity),
    )]
}

fn on_answer(draws: &[Draw]) -> Vec<Condition> {
    let number = |draw: &Draw| draw.answer.parse::<i128>().ok();
    let mut conditions: Vec<Condition> = Vec::new();
    let answer = draws[0].answer.clone();
    if !answer.is_empty() {
        let words = say!("the answer is {answer}", "정답이 {answer}");
        conditions.push((words, Box::new(move |draw| draw.answer == answer)));
    }
    let passing = draws
        .iter()
        .find(|draw| !draw.fails && !draw.answer.is_empty());
    if let Some(answer) = passing.map(|draw| draw.answer.clone()) {
        let words = say!("the answer is not {answer}", "정답이 {answer} 이외의 값");
        conditions.push((words, Box::new(move |draw| draw.answer != answer)));
    }
    conditions.push((
        say!("the answer is negative", "정답이 음수"),
        Box::new(move |draw| number(draw).is_some_and(|answer| answer < 0)),
    ));
    conditions.push((
        say!(
            "the answer does not fit in 32 bits",
            "정답이 32비트 정수의 범위 밖"
        ),
        Box::new(move |draw| number(draw).is_some_and(|answer| i32::try_from(answer).is_err())),
    ));
    conditions
}

fn on_list(draw: &Draw, place: usize) -> [Condition; 5] {
    let name = &draw.lists[place].0;
    let on = |words, holds: fn(&[i64]) -> bool| -> Condition {
        (words, Box::new(move |draw| holds(&draw.lists[place].1)))
    };
    [
        on(
            say!("some {name} is 0", "{name} 중 하나 이상이 0"),
            |list| list.contains(&0),
        ),
        on(
            say!("some {name} is negative", "{name} 중 하나 이상이 음수"),
            |list| list.iter().any(|&value| value < 0),
        ),
        on(
            say!("every {name} is negative", "모든 {name} 값이 음수"),
            |list| list.iter().all(|&value| value < 0),
        ),
        on(
            say!("every {name} is the same", "모든 {name} 값이 같은 수"),
            |list| BTreeSet::from_iter(list).len() == 1,
        ),
        on(
            say!(
                "two values of {name} are equal",
                "{name} 중 두 값이 같은 수"
            ),
            |list| BTreeSet::from_iter(list).len() < list.len(),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(values: &[i64], fails: fn(i64, i64) -> bool) -> Option<String> {
        let pairs = values
            .iter()
            .flat_map(|&n| values.iter().map(move |&k| (n, k)));
        let mut draws = Vec::from_iter(pairs.map(|(n, k)| Draw {
            numbers: vec![("n".to_owned(), n), ("k".to_owned(), k)],
            lists: Vec::new(),
            answer: if n + k > 9 { "Yes" } else { "No" }.to_owned(),
            fails: fails(n, k),
        }));
        draws.sort_by_key(|draw| !draw.fails);
        simplest(&draws, true).map(|(words, _)| words)
    }

    #[test]
    fn the_condition_that_separates_is_named() {
        let values = [1, 2, 3, 4, 5, 6, 7];
        assert_eq!(words(&values, |n, _| n == 1).unwrap(), "n = 1");
        assert_eq!(words(&values, |_, k| k > 3).unwrap(), "k >= 4");
        assert_eq!(words(&values, |n, k| k % n != 0).unwrap(), "k % n != 0");
        assert_eq!(
            words(&values, |n, k| n + k <= 9).unwrap(),
            "the answer is No"
        );
        assert_eq!(words(&values, |n, k| n * k == 12), None);
    }

    #[test]
    fn a_bound_whose_place_was_not_seen_is_not_claimed() {
        assert_eq!(words(&[1, 2, 3, 50, 91], |n, _| n > 20), None);
        assert_eq!(words(&[1, 2, 3, 4, 5], |n, _| n >= 5), None);
    }
}
