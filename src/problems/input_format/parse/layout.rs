//! Reads the lines of a format that say what comes where.

use super::super::expr::{Expr, FieldId};
use super::super::field::{Field, Kind};
use super::super::format::{End, Format, Node, Repeat, Unit};
use super::super::print::JOINERS;
use super::super::read::tokens;
use super::arithmetic::{Parsed, is_negative_power, parse_expr, split_name};
use crate::text::say;

const MAX_FIELDS: usize = 500;
const RESERVED: [&str; 7] = ["repeat", "end", "blank", "as", "until", "in", "len"];

/// A `repeat` or `one of` that has not met its `end`.
struct Block {
    line: usize,
    node: Node,
    /// The nodes that come before it.
    before: Vec<Node>,
    first_field: FieldId,
}

/// Builds a layout from its lines.
#[derive(Default)]
pub struct Parser {
    fields: Vec<Field>,
    nodes: Vec<Node>,
    blocks: Vec<Block>,
    /// The fields that have many values by now, and so cannot be a count.
    finished: Vec<FieldId>,
}

impl Parser {
    pub fn line(&mut self, line: &str, number: usize) -> Parsed<()> {
        let words: Vec<_> = line.split_whitespace().collect();
        let in_choice = matches!(
            self.blocks.last(),
            Some(Block {
                node: Node::Choice(..),
                ..
            })
        );
        if in_choice && line != "end" && !line.starts_with('"') {
            return Err(say!(
                "each line under `one of` begins with a word in quotes, as in `\"1\" l r`",
                "`one of` 아래의 줄은 `\"1\" l r`처럼 따옴표로 묶은 단어로 시작해야 합니다"
            ));
        }
        let first_field = self.fields.len();
        let node = match words[..] {
            ["end"] => return self.close(),
            ["one", "of"] => Node::Choice(self.unnamed(Kind::Choice), Vec::new()),
            ["repeat", ..] => Node::Repeat(self.repeat_lines(line["repeat".len()..].trim())?),
            ["blank"] => Node::Line(Vec::new()),
            _ => Node::Line(self.parts(line)?),
        };
        if in_choice {
            self.finished.extend(first_field..self.fields.len());
        }
        match &node {
            Node::Repeat(Repeat {
                position: first_field,
                ..
            })
            | Node::Choice(first_field, _) => {
                self.blocks.push(Block {
                    line: number,
                    first_field: *first_field,
                    node,
                    before: std::mem::take(&mut self.nodes),
                });
            }
            _ => self.nodes.push(node),
        }
        Ok(())
    }

    /// An error comes with its line.
    pub fn finish(self) -> Result<Format, (usize, String)> {
        if let Some(block) = self.blocks.last() {
            return Err((
                block.line,
                say!("this block has no `end`", "이 블록을 닫는 `end`가 없습니다"),
            ));
        }
        if self.nodes.is_empty() {
            let cause = say!(
                "the format has no layout; begin with the names on the input's first line, such as `n m`",
                "형식에 입력의 배치가 없습니다. `n m`처럼 입력 첫 줄에 오는 이름부터 적어 주세요"
            );
            return Err((1, cause));
        }
        Ok(Format::new(self.nodes, self.fields))
    }

    fn close(&mut self) -> Parsed<()> {
        let Some(mut block) = self.blocks.pop() else {
            return Err(say!(
                "this `end` closes no `repeat` or `one of`",
                "이 `end`와 짝이 되는 `repeat`나 `one of`가 없습니다"
            ));
        };
        if self.nodes.is_empty() {
            return Err(say!(
                "the block that ends here is empty",
                "여기서 끝나는 블록이 비어 있습니다"
            ));
        }
        if let Node::Repeat(Repeat { body, .. }) | Node::Choice(_, body) = &mut block.node {
            *body = std::mem::replace(&mut self.nodes, block.before);
        }
        self.finished.extend(block.first_field..self.fields.len());
        self.nodes.push(block.node);
        Ok(())
    }

    fn unnamed(&mut self, kind: Kind) -> FieldId {
        self.fields.push(Field::new("", kind));
        self.fields.len() - 1
    }

    fn named(&mut self, name: &str, kind: Kind) -> Parsed<FieldId> {
        if name.is_empty()
            || split_name(name).0 != name
            || name.contains('(')
            || RESERVED.contains(&name)
        {
            return Err(say!(
                "`{name}` cannot be a name",
                "`{name}`: 이름으로 쓸 수 없습니다"
            ));
        }
        if self.fields.iter().any(|field| field.name == name) {
            return Err(say!(
                "the name `{name}` is used twice",
                "`{name}`: 같은 이름을 두 번 썼습니다"
            ));
        }
        if self.fields.len() >= MAX_FIELDS {
            return Err(say!(
                "the format has too many names",
                "형식에 이름이 너무 많습니다"
            ));
        }
        self.fields.push(Field::new(name, kind));
        Ok(self.fields.len() - 1)
    }

    fn count(&self, text: &str) -> Parsed<Expr> {
        let count = parse_expr(text, &self.fields)?;
        if let Some(field) = count
            .fields()
            .into_iter()
            .find(|field| self.finished.contains(field))
        {
            let name = &self.fields[field].name;
            return Err(say!(
                "`{name}` has many values here, so it cannot be a count",
                "`{name}`: 여기서는 값이 여러 개라서 개수로 쓸 수 없습니다"
            ));
        }
        if count.has_part(&|part| matches!(part, Expr::Decimal(..)) || is_negative_power(part)) {
            return Err(say!(
                "a count is made of integers; write `n/2` for a half",
                "개수에는 정수만 쓸 수 있습니다. 절반은 `n/2`로 써 주세요"
            ));
        }
        if matches!(count, Expr::Number(..0)) {
            return Err(say!(
                "a count cannot be negative",
                "개수는 음수일 수 없습니다"
            ));
        }
        Ok(count)
    }

    fn repeat(
        &mut self,
        unit: Unit,
        count: Expr,
        end: End,
        position: Option<&str>,
    ) -> Parsed<Repeat> {
        let position = match position {
            Some(name) => self.named(name, Kind::Position)?,
            None => self.unnamed(Kind::Position),
        };
        Ok(Repeat {
            unit,
            count,
            end,
            position,
            body: Vec::new(),
        })
    }

    /// Reads `COUNT [as NAME] [until ...]`.
    fn repeat_lines(&mut self, text: &str) -> Parsed<Repeat> {
        let (text, until) = split_at_word(text, "until");
        let (text, position) = split_at_word(text, "as");
        let end = match until {
            None => End::Counted,
            Some("eof") => End::Open,
            Some(line) => {
                End::Terminator(tokens(unquote(line)?.as_bytes()).map(Vec::from).collect())
            }
        };
        let count = match until {
            None => self.count(text)?,
            Some(_) if text.is_empty() => {
                return Err(say!(
                    "name the number of repetitions, as in `repeat t until eof`",
                    "`repeat t until eof`처럼 반복 횟수에 이름을 붙여 주세요"
                ));
            }
            Some(_) => Expr::Field(self.named(text, Kind::Length)?),
        };
        self.repeat(Unit::Lines, count, end, position)
    }

    fn parts(&mut self, mut line: &str) -> Parsed<Vec<Node>> {
        let mut parts = Vec::new();
        while let Some(word) = line.split_whitespace().next() {
            let (pieces, rest) = split_token(line);
            let (letters, rest) = split_brackets(rest, '{', '}')?;
            let (tokens, rest) = split_brackets(rest, '[', ']')?;
            let name = pieces
                .iter()
                .find(|piece| is_name(piece))
                .filter(|_| letters.is_none() || pieces.len() == 1);
            line = match name {
                None if word.starts_with('"') => {
                    parts.push(Node::Literal(unquote(word)?.into()));
                    &line[word.len()..]
                }
                None => {
                    return Err(say!(
                        "cannot read `{word}`; write a name such as `n`, a list `a[n]`, a word `s{{n}}`, or fixed text in quotes",
                        "`{word}`: 읽을 수 없습니다. 이름 `n`, 목록 `a[n]`, 단어 `s{{n}}`, 또는 따옴표로 묶은 글자를 써 주세요"
                    ));
                }
                Some(name) if rest.starts_with('[') => {
                    return Err(say!(
                        "for a grid, put the row `{name}[m]` between `repeat n` and `end`",
                        "격자는 한 행 `{name}[m]`을 `repeat n`과 `end` 사이에 써 주세요"
                    ));
                }
                Some(name) => {
                    parts.push(self.part(name, &pieces, tokens, letters)?);
                    rest
                }
            }
            .trim_start();
        }
        Ok(parts)
    }

    /// A token, inside a list of `tokens` and a word of `letters` if those are given.
    fn part(
        &mut self,
        name: &str,
        pieces: &[&str],
        tokens: Option<&str>,
        letters: Option<&str>,
    ) -> Parsed<Node> {
        let mut repeats = Vec::new();
        if let Some(text) = tokens {
            let length = if letters.is_some() { "count" } else { "len" };
            let (text, per_line) = split_at_word(text, "by");
            let unit = match per_line.map(str::parse) {
                None => Unit::Tokens,
                Some(Ok(per_line @ 1..))
                    if !text.is_empty() && letters.is_none() && pieces.len() == 1 =>
                {
                    Unit::Wrapped(per_line)
                }
                Some(_) => {
                    return Err(say!(
                        "write a wrapped list as `a[n by 10]`",
                        "여러 줄에 걸친 목록은 `a[n by 10]`처럼 써 주세요"
                    ));
                }
            };
            repeats.push(self.repeat_in_line(unit, text, format!("{length}({name})"))?);
        }
        let mut kind = Kind::Integer;
        if let Some(text) = letters {
            repeats.push(self.repeat_in_line(Unit::Letters, text, format!("len({name})"))?);
            kind = Kind::Letter((b'a'..=b'z').collect());
        }
        let mut nodes = Vec::new();
        for piece in pieces {
            nodes.push(if is_name(piece) {
                Node::Value(self.named(piece, kind.clone())?)
            } else {
                Node::Literal(piece.trim_matches('"').into())
            });
        }
        let mut node = if nodes.len() == 1 {
            nodes.remove(0)
        } else {
            Node::Joined(nodes)
        };
        if let Some(outermost) = repeats.first() {
            self.finished.extend(outermost.position..self.fields.len());
        }
        for repeat in repeats.into_iter().rev() {
            node = Node::Repeat(Repeat {
                body: vec![node],
                ..repeat
            });
        }
        Ok(node)
    }

    fn repeat_in_line(&mut self, unit: Unit, text: &str, length_name: String) -> Parsed<Repeat> {
        let (text, position) = if unit == Unit::Letters {
            (text, None)
        } else {
            split_at_word(text, "as")
        };
        if !text.is_empty() {
            let count = self.count(text)?;
            return self.repeat(unit, count, End::Counted, position);
        }
        self.fields.push(Field::new(length_name, Kind::Length));
        self.repeat(
            unit,
            Expr::Field(self.fields.len() - 1),
            End::Open,
            position,
        )
    }
}

fn is_name(piece: &str) -> bool {
    piece.starts_with(char::is_alphabetic)
}

/// Splits off the names of one token, with the signs or quoted text around them: `h`, `:` and `m`.
fn split_token(mut text: &str) -> (Vec<&str>, &str) {
    let mut pieces: Vec<&str> = Vec::new();
    loop {
        let follows_name = pieces.last().map(|last| is_name(last));
        let length = match text.chars().next() {
            Some('"') if follows_name != Some(false) => {
                let word = text.split_whitespace().next().unwrap_or(text);
                word[1..]
                    .find('"')
                    .filter(|&end| end > 0)
                    .map_or(0, |end| end + 2)
            }
            Some(sign) if JOINERS.contains(sign) && follows_name == Some(true) => {
                usize::from(is_name(&text[1..]))
            }
            _ if follows_name != Some(true) => split_name(text).0.len(),
            _ => 0,
        };
        if length == 0 {
            return (pieces, text);
        }
        pieces.push(&text[..length]);
        text = &text[length..];
    }
}

fn split_at_word<'a>(text: &'a str, word: &str) -> (&'a str, Option<&'a str>) {
    for (start, _) in text.match_indices(word) {
        let (before, after) = (&text[..start], &text[start + word.len()..]);
        if (before.is_empty() || before.ends_with(' ')) && after.starts_with(' ') {
            return (before.trim(), Some(after.trim()));
        }
    }
    (text, None)
}

fn split_brackets(text: &str, open: char, close: char) -> Parsed<(Option<&str>, &str)> {
    let Some(inside) = text.strip_prefix(open) else {
        return Ok((None, text));
    };
    match inside.split_once(close) {
        Some((inside, rest)) => Ok((Some(inside.trim()), rest)),
        None => Err(say!(
            "`{open}` has no `{close}`",
            "`{open}`를 닫는 `{close}`가 없습니다"
        )),
    }
}

fn unquote(text: &str) -> Parsed<&str> {
    let inside = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside
        .filter(|inside| !inside.trim().is_empty())
        .ok_or_else(|| {
            say!(
                "`{text}` should be text in quotes, such as `\"0\"`",
                "`{text}`: `\"0\"`처럼 따옴표로 묶은 글자가 와야 합니다"
            )
        })
}
