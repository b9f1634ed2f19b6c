//! Reads an input that is drawn with its variables, as on AtCoder.

use super::super::language::{Expr, Name, Sentence, regex};
use super::description::{Description, Item, Mention, Rows, each_of};

/// One drawn line.
struct Line {
    terms: Vec<Expr>,
    place: usize,
}

pub fn is_drawn(sentence: &Sentence) -> bool {
    regex!(r"^(<V> ?)+$").is_match(&sentence.shape)
}

pub fn is_dots(sentence: &Sentence) -> bool {
    regex!(r"^[…:. ]+$").is_match(&sentence.shape)
}

pub fn descriptions(input: &[Sentence]) -> Vec<Description> {
    let mut descriptions: Vec<Description> = Vec::new();
    // The number of test cases or queries, whose lines are drawn further down.
    let mut cases = None;
    for (lines, has_dots) in blocks(input) {
        let mut description = describe(&lines, has_dots);
        let before =
            &input[descriptions.last().map_or(0, |last| last.sentences.end)..lines[0].place];
        let cases_follow = regex!(r"(<V>) (test ?)?cases follow");
        let announced = before.iter().find_map(|sentence| {
            sentence
                .terms_in(&cases_follow.captures(&sentence.shape)?[1])
                .pop()
        });
        if let (Rows::Counted(count), [item]) = (&description.rows, &description.items[..])
            && item.name.base.len() > 3
        {
            cases = Some((count.clone(), description.sentences));
            continue;
        }
        description.cases = cases.take().map(|(count, _)| count).or(announced);
        descriptions.push(description);
    }
    // Queries of several kinds are not drawn as variables alone.
    descriptions.extend(cases.map(|(count, sentences)| Description {
        rows: Rows::Counted(count),
        sentences: sentences.start..input.len(),
        ..Description::default()
    }));
    descriptions
}

/// The runs of lines that differ only in their subscripts, each with whether dots stand in it.
fn blocks(input: &[Sentence]) -> Vec<(Vec<Line>, bool)> {
    let mut blocks: Vec<(Vec<Line>, bool)> = Vec::new();
    let mut follows_dots = false;
    for (place, sentence) in input.iter().enumerate() {
        if is_drawn(sentence) {
            let line = Line {
                terms: sentence.terms(),
                place,
            };
            match blocks.last_mut() {
                Some((lines, has_dots))
                    if lines
                        .last()
                        .is_some_and(|last| last.is_like(&line, follows_dots)) =>
                {
                    lines.push(line);
                    *has_dots |= follows_dots;
                }
                _ => blocks.push((vec![line], false)),
            }
        }
        follows_dots = is_dots(sentence);
    }
    blocks
}

impl Line {
    fn names(&self) -> Vec<&Name> {
        self.terms.iter().flat_map(Expr::names).collect()
    }

    fn row(&self) -> Option<&Expr> {
        self.names().first()?.indices.first()
    }

    fn is_like(&self, next: &Self, follows_dots: bool) -> bool {
        let bases = |line: &Self| {
            let mut bases = Vec::from_iter(line.names().iter().map(|name| name.base.clone()));
            bases.dedup();
            bases
        };
        let step = self
            .row()
            .zip(next.row())
            .map(|(row, next)| row.plus(1) == next.plus(0));
        bases(self) == bases(next) && step.is_some_and(|is_next| is_next || follows_dots)
    }
}

fn describe(lines: &[Line], has_dots: bool) -> Description {
    let (first, last) = (&lines[0], &lines[lines.len() - 1]);
    let start = first.row().and_then(Expr::constant).unwrap_or(1);
    let mut description = Description {
        rows: match last.row() {
            _ if lines.len() == 1 => Rows::One,
            Some(end) if has_dots => Rows::Counted(end.plus(1_i128.saturating_sub(start))),
            _ => Rows::Counted(Expr::number(lines.len() as i128)),
        },
        sentences: first.place..last.place + 1,
        ..Description::default()
    };
    // In a triangle, only the widest line shows the list.
    let widest = lines
        .iter()
        .max_by_key(|line| line.terms.iter().any(|term| matches!(term, Expr::List(..))));
    let terms = &widest.unwrap_or(last).terms;
    let has_same_base = |left: &Expr, right: &Expr| left.names()[0].base == right.names()[0].base;
    for run in terms.chunk_by(has_same_base) {
        for mut item in run.iter().filter_map(|term| Item::of(term, Mention::Given)) {
            if let (Some(row), 2.., None) =
                (item.name.indices.first_mut(), lines.len(), &item.count)
            {
                *row = Expr::variable("i");
                item.first_index = start;
            }
            // Cells with nothing between them are one token, which only a list can be.
            if run.len() > 2 && item.name.indices.len() > 1 {
                item.name = each_of(&item.name.base);
                item.count = Some(Expr::number(run.len() as i128));
            }
            description.add(item);
        }
    }
    description
}
