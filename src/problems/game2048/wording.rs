//! Moves and diagnoses in words.

use super::board::Direction;
use super::findings::{Diagnosis, Divergence, Findings, Playthrough, Walkthrough};
use super::mistakes::advice;
use crate::model::{self, Evidence, Explanation, Figure, LocationKind, Section};
use crate::text::{counted, either, say};

pub fn explain(evidence: &Evidence, moves: usize) -> Explanation {
    let mut findings: Findings = evidence.findings.read().unwrap_or_default();
    // A move that was seen to go wrong needs no second, predicted example.
    let mut locations = evidence
        .diagnosed()
        .into_iter()
        .flat_map(|run| &run.locations);
    if let Some(best) = findings.diagnosis.first_mut()
        && locations.any(|location| location.kind == LocationKind::Move)
    {
        best.divergence = None;
    }
    Explanation {
        solution: walkthrough_in(&evidence.findings).as_ref().map(solution),
        diagnosis: diagnosis(&findings),
        mistake: findings.diagnosis.first().map(mistake),
        multiplies_time: (findings.diagnosis.first())
            .is_some_and(|best| best.moves > Some(moves + 1)),
    }
}

pub fn walkthrough_in(members: &model::Findings) -> Option<Walkthrough> {
    serde::Deserialize::deserialize(members.0.get("walkthrough")?).ok()
}

/// A shortest way to the answer, drawn.
pub fn solution(walkthrough: &Walkthrough) -> Section {
    Section {
        title: route(walkthrough),
        sentences: Vec::new(),
        figures: figures(walkthrough),
    }
}

/// The user's own moves, drawn. The problem allows `moves` of them.
pub fn played(playthrough: &Playthrough, moves: usize) -> Section {
    let Playthrough {
        walkthrough,
        largest,
    } = playthrough;
    let (route, answer) = (moves_text(walkthrough), walkthrough.answer);
    let title = say!(
        "After {route}, the largest tile is {largest}. The board's answer is {answer}.",
        "{route} 순서로 움직이면 가장 큰 블록은 {largest}입니다. 이 보드의 정답은 {answer}입니다."
    );
    let count = walkthrough.steps.len();
    let [times, allowed] = [count, moves].map(korean_times);
    let too_many = say!(
        "These are {count} moves, but the problem allows only {moves}.",
        "{times} 움직였지만, 문제에서는 최대 {allowed}까지만 움직일 수 있습니다."
    );
    Section {
        title,
        sentences: Vec::from_iter((count > moves).then_some(too_many)),
        figures: figures(walkthrough),
    }
}

fn moves_text(walkthrough: &Walkthrough) -> String {
    let letters = walkthrough.steps.iter().map(|step| step.direction);
    directions(&String::from_iter(letters))
}

/// The board before and after each move, with merged tiles marked.
fn figures(walkthrough: &Walkthrough) -> Vec<Figure> {
    let mut figures = vec![Figure {
        caption: say!("start", "처음"),
        cells: walkthrough.start.clone(),
        marked: Vec::new(),
    }];
    for (number, step) in (1..).zip(&walkthrough.steps) {
        figures.push(Figure {
            caption: format!("{number}. {}", direction(step.direction)),
            cells: step.board.clone(),
            marked: step.merged.clone(),
        });
    }
    figures
}

fn route(walkthrough: &Walkthrough) -> String {
    let (answer, count) = (walkthrough.answer, walkthrough.steps.len());
    let (moves, route) = (counted(count as u64, "move"), moves_text(walkthrough));
    let times = korean_times(count);
    match count {
        0 => say!(
            "{answer} is on the board already, and no moves do better.",
            "{answer} 블록은 처음부터 있고, 어떻게 움직여도 더 큰 블록은 만들 수 없습니다."
        ),
        _ => say!(
            "{answer} is reached in {moves}: {route}.",
            "{times} 움직이면 {answer} 블록을 만들 수 있습니다: {route}"
        ),
    }
}

/// Korean counts occasions with native numerals: "1번" would read as "number 1".
pub fn korean_times(count: usize) -> String {
    const NUMERALS: [&str; 12] = [
        "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉", "열", "열한", "열두",
    ];
    match count.checked_sub(1).and_then(|at| NUMERALS.get(at)) {
        Some(numeral) => format!("{numeral} 번"),
        None => format!("{count}회"),
    }
}

pub fn direction(letter: char) -> &'static str {
    let direction = Direction::of_letter(letter);
    either(direction.word(), direction.korean_word())
}

fn directions(letters: &str) -> String {
    letters
        .chars()
        .map(direction)
        .collect::<Vec<_>>()
        .join(", ")
}

fn mistake(diagnosis: &Diagnosis) -> String {
    let Diagnosis {
        id,
        directions: letters,
        moves,
        ..
    } = diagnosis;
    let (named, count) = (directions(letters), moves.unwrap_or_default());
    let times = korean_times(count);
    match letters.len() {
        _ if moves.is_some() => say!("{id} ({count} moves)", "{id} ({times} 이동)"),
        4.. => id.clone(),
        _ => say!("{id} (only {named})", "{id} ({named} 방향만)"),
    }
}

/// `None` if there was no wrong answer to diagnose.
fn diagnosis(findings: &Findings) -> Option<Section> {
    let seen = findings.outputs_seen;
    let Some(best) = findings.diagnosis.first() else {
        let title = say!(
            "No known mistake predicts all {seen} outputs seen.",
            "알려진 실수 유형에는 해당하지 않습니다 (출력 {seen}개 확인)."
        );
        return (seen > 0).then(|| Section {
            title,
            sentences: Vec::from_iter(symmetries(findings)),
            figures: Vec::new(),
        });
    };
    let advice = advice(&best.id);
    let sentences = [
        advice.map(|advice| advice.summary.to_owned()),
        best.divergence.as_ref().and_then(divergence),
        advice.map(|advice| say!("Fix: {}", "고치는 법: {}", advice.fix)),
    ];
    let name = mistake(best);
    let title = say!(
        "Mistake: {name}, which predicts all {seen} outputs seen.",
        "실수 유형: {name}. 확인한 출력 {seen}개가 모두 이 실수와 일치합니다."
    );
    Some(Section {
        title,
        sentences: sentences.into_iter().flatten().collect(),
        figures: Vec::new(),
    })
}

fn divergence(divergence: &Divergence) -> Option<String> {
    let mut before = divergence.moves.clone();
    let last = before.pop()?;
    let lines = [&divergence.line, &divergence.right, &divergence.wrong];
    let [line, right, wrong] = lines.map(|line| line_text(line, last));
    let (direction, earlier) = (direction(last), directions(&before));
    let opening = if before.is_empty() {
        say!("Moving {direction}", "{direction} 방향으로 움직이면")
    } else {
        say!(
            "After {earlier}, moving {direction}",
            "{earlier} 순서로 움직인 뒤 {direction} 방향으로 움직이면"
        )
    };
    Some(say!(
        "{opening}, `{line}` should become `{right}`; this program behaves as if it became `{wrong}`.",
        "{opening} `{line}`의 올바른 결과는 `{right}`인데, 이 프로그램은 결과가 `{wrong}`인 것처럼 동작합니다."
    ))
}

/// Leaves out the empty cells furthest from the wall, which say nothing.
fn line_text(line: &[u32], direction: char) -> String {
    let is_tile = |&value: &u32| value != 0;
    let kept = match direction {
        'U' | 'L' => {
            &line[..line
                .iter()
                .rposition(is_tile)
                .map_or(line.len(), |at| at + 1)]
        }
        _ => &line[line.iter().position(is_tile).unwrap_or(0)..],
    };
    Vec::from_iter(kept.iter().map(u32::to_string)).join(" ")
}

fn symmetries(findings: &Findings) -> Option<String> {
    let passing: Vec<_> = findings
        .symmetries
        .iter()
        .filter(|result| result.passes)
        .map(|result| symmetry(&result.symmetry))
        .collect();
    findings.symmetries.first()?;
    Some(match passing.join(", ") {
        none if none.is_empty() => say!(
            "It fails on every rotation and mirror image of this board too, so the bug probably does not depend on the direction.",
            "이 보드를 어떻게 돌리고 뒤집어도 틀리므로, 특정 방향만의 문제는 아닌 것 같습니다."
        ),
        passing => say!(
            "It passes when the board is {passing}, so compare the code for each direction and edge.",
            "보드를 이렇게 바꾸면 통과합니다: {passing}. 방향마다, 가장자리마다 코드가 어떻게 다른지 비교해 보세요."
        ),
    })
}

fn symmetry(name: &str) -> &str {
    match name {
        "mirror-left-right" => either("mirrored left to right", "좌우 반전"),
        "mirror-top-bottom" => either("mirrored top to bottom", "상하 반전"),
        "rotate-180" => either("rotated by half a turn", "180도 회전"),
        "rotate-clockwise" => either("rotated clockwise", "시계 방향 90도 회전"),
        "rotate-anticlockwise" => either("rotated anticlockwise", "반시계 방향 90도 회전"),
        "transpose" => either("transposed", "주대각선 대칭"),
        "anti-transpose" => either("flipped about the other diagonal", "부대각선 대칭"),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_divergence_leaves_out_the_empty_far_end() {
        let sentence = |moves: &str, lines: [[u32; 3]; 3]| {
            let [line, right, wrong] = lines.map(Vec::from);
            divergence(&Divergence {
                moves: moves.to_owned(),
                line,
                right,
                wrong,
            })
            .unwrap()
        };
        assert_eq!(
            sentence("L", [[2, 2, 4], [4, 4, 0], [8, 0, 0]]),
            "Moving left, `2 2 4` should become `4 4`; this program behaves as if it became `8`."
        );
        assert_eq!(
            sentence("UR", [[0, 2, 0], [0, 0, 2], [0, 2, 0]]),
            "After up, moving right, `2 0` should become `2`; this program behaves as if it became `2 0`."
        );
    }
}
