//! Which of the known mistakes a set of cases catches.

use serde_json::{Value, json};

use super::game::Game;
use super::mistakes::{Mistake, catalogue};
use super::parse::parse_one;
use crate::engine::{Suite, pool};
use crate::model::Result;
use crate::report::terminal::{BAD, PLAIN, Page, STRONG};
use crate::text::{decode, either, say};

const COLUMNS: [&str; 5] = ["UDLR", "U", "D", "L", "R"];
/// A mistake that this many cases catch is not tried on more.
const ENOUGH: usize = 10;

/// The result as a page and as JSON.
pub fn audit(game: Game, suite: &Suite, jobs: usize) -> Result<(Page, Value)> {
    let mistakes: Vec<_> = catalogue(game.moves)
        .into_iter()
        .filter(Mistake::is_basic)
        .collect();
    let catchers = pool::map(jobs, &mistakes, |mistake| {
        catching_cases(mistake, game, suite)
    })?;
    let results: Vec<_> = mistakes.iter().zip(&catchers).collect();
    let described = results.iter().map(|(mistake, catchers)| {
        json!({"id": mistake.id, "directions": mistake.directions_text(), "variant": mistake.variant, "caught": !catchers.is_empty(), "caught_by": catchers})
    });
    let report = json!({"cases": suite.len(), "mistakes": described.collect::<Vec<_>>()});
    Ok((page(&results, suite.len()), report))
}

fn catching_cases<'a>(mistake: &Mistake, game: Game, suite: &'a Suite) -> Result<Vec<&'a str>> {
    let (mut names, mut tests) = (Vec::new(), suite.tests());
    while names.len() < ENOUGH
        && let Some((name, test)) = tests.next().transpose()?
    {
        if mistake.is_caught_by(&parse_one(&decode(&test.input))?, game.moves) {
            names.push(name);
        }
    }
    Ok(names)
}

/// A row for each mistake, and a column for making it in all directions or in one.
fn page(results: &[(&Mistake, &Vec<&str>)], cases: usize) -> Page {
    let mut rows = vec![Page::titles(either(
        ["mistake", "all", "up", "down", "left", "right"],
        ["실수 유형", "전체", "위", "아래", "왼쪽", "오른쪽"],
    ))];
    for (mistake, catchers) in results {
        let name = format!("{} {}", mistake.id, mistake.variant);
        let name = name.trim_end();
        let row = rows
            .iter()
            .position(|row| row[0].1 == name)
            .unwrap_or(rows.len());
        if row == rows.len() {
            rows.push(
                [name, "", "", "", "", ""]
                    .map(|text| (PLAIN, text.to_owned()))
                    .into(),
            );
        }
        let column = COLUMNS
            .iter()
            .position(|&letters| letters == mistake.directions_text())
            .unwrap_or(0);
        rows[row][1 + column] = match catchers.len() {
            0 => (BAD, either("missed", "못 잡음").to_owned()),
            ENOUGH => (PLAIN, format!("{ENOUGH}+")),
            count => (PLAIN, count.to_string()),
        };
    }
    let all = results.len();
    let caught = results.iter().filter(|one| !one.1.is_empty()).count();
    let mut page = Page::default();
    page.line(
        PLAIN,
        &say!(
            "How many cases catch each mistake, made in all directions or in one:",
            "실수 유형마다 잡아내는 케이스 수 (모든 방향에서 틀릴 때와 한 방향에서만 틀릴 때):"
        ),
    );
    page.table("<>>>>>", &rows);
    page.gap();
    page.line(
        if caught == all { STRONG } else { BAD },
        &say!(
            "Cases: {cases}. Mistakes caught: {caught} of {all}.",
            "케이스 {cases}개로 실수 {all}가지 중 {caught}가지를 잡아냅니다."
        ),
    );
    page
}
