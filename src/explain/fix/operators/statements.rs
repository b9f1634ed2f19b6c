//! Deleting, moving and adding whole statements, and changing their keywords.

use tree_sitter::Node;

use super::finder::Finder;
use super::place::{Binary, assignment, binary, callee, holds_statements, is_stream};
use super::tables::PRINTERS;
use crate::explain::fix::candidate::Candidate;
use crate::syntax::kinds::{is_block, is_call, is_function, is_loop, is_subscript};
use crate::syntax::node::{children, descend, field, unwrapped};
use crate::syntax::{Edit, Language};

/// Every set of the printing statements is tried, if there are at most this many.
const MAX_PRINTS: usize = 6;
const MAX_RESETS: usize = 6;
/// A longer statement is neither moved nor deleted.
const MAX_BYTES: usize = 400;

pub fn find<'t>(finder: &mut Finder<'t>, node: Node<'t>) {
    if holds_statements(node) {
        let statements = children(node);
        for (place, &statement) in statements.iter().enumerate() {
            delete(finder, statement, statements.len());
            if let Some(&next) = statements.get(place + 1) {
                neighbours(finder, statement, next);
            }
            out_of(finder, statement);
            if is_loop(statement) {
                resets(finder, statement);
            }
        }
    }
    macro_bounds(finder, node);
    match node.kind() {
        "break_statement" | "continue_statement" | "return_statement" => other_jumps(finder, node),
        "if_statement" | "elif_clause" | "else_clause" => choice(finder, node),
        "while_statement" => keyword(finder, node, "if", 5),
        "for_statement" => reversed_loop(finder, node),
        "expression_statement" => lost_result(finder, node),
        _ => {}
    }
}

/// Output that was left from debugging. One statement alone is an ordinary deletion.
pub fn find_stray_prints<'t>(finder: &mut Finder<'t>, nodes: &[Node<'t>]) {
    let prints = nodes.iter().filter(|&&node| is_print(finder, node));
    let mut prints = Vec::from_iter(prints.flat_map(|&print| with_its_holders(print)));
    prints.dedup();
    let all = (1u32 << prints.len().min(MAX_PRINTS)) - 1;
    for set in (1..all).filter(|set| set.count_ones() > 1) {
        let chosen = prints
            .iter()
            .take(MAX_PRINTS)
            .enumerate()
            .filter(|(place, _)| set >> place & 1 == 1);
        let edits = Vec::from_iter(chosen.map(|(_, print)| Edit::replace(print.byte_range(), "")));
        finder
            .found
            .push(Candidate::new(2 + set.count_ones() as u8, edits));
    }
}

fn is_print(finder: &Finder<'_>, node: Node) -> bool {
    let prints = |code: Node| {
        PRINTERS.contains(&callee(code, finder.text))
            || is_stream(code, finder.text) && finder.code(code).contains("cout")
    };
    node.kind() == "expression_statement" && prints(unwrapped(node))
}

/// The statement, or the loops and tests around it that hold nothing else.
fn with_its_holders(statement: Node) -> Option<Node> {
    let mut holders = std::iter::successors(Some(statement), Node::parent).take_while(|node| {
        !is_function(*node) && field(*node, "alternative").is_none() && node.kind() != "else_clause"
    });
    holders.find(|node| {
        node.parent()
            .is_some_and(|parent| holds_statements(parent) && children(parent).len() > 1)
    })
}

/// Whether it can go elsewhere without taking a name out of scope.
fn is_movable(node: Node) -> bool {
    let is_statement = matches!(
        node.kind(),
        "expression_statement"
            | "break_statement"
            | "continue_statement"
            | "return_statement"
            | "if_statement"
    );
    (is_statement || is_loop(node)) && node.byte_range().len() <= MAX_BYTES
}

fn delete(finder: &mut Finder<'_>, statement: Node, of: usize) {
    let gives_value = statement.kind() == "return_statement" && statement.named_child_count() > 0;
    if is_movable(statement) && of > 1 && !(gives_value && finder.language == Language::Java) {
        finder.replace_flow(
            statement,
            "",
            if is_print(finder, statement) { 2 } else { 4 },
        );
    }
}

/// The blocks of a loop or a choice.
fn blocks(statement: Node) -> Vec<Node> {
    let mut blocks = Vec::new();
    descend(statement, |node| {
        blocks.extend(is_block(node).then_some(node));
        !is_block(node)
            && (is_loop(node)
                || matches!(node.kind(), "if_statement" | "elif_clause" | "else_clause"))
    });
    blocks.retain(|block| *block != statement);
    blocks
}

/// Puts code on a line of its own beside `anchor`. `indent` is what its later lines have now.
fn beside(
    finder: &Finder<'_>,
    anchor: Node,
    is_after: bool,
    code: &str,
    indent: &str,
) -> Option<Edit> {
    let separator = match finder.indent(anchor) {
        Some(own) => format!("\n{own}"),
        None if finder.is_python() => return None,
        None => " ".to_owned(),
    };
    let code = code.replace(
        &format!("\n{indent}"),
        &format!("\n{}", finder.indent(anchor).unwrap_or(indent)),
    );
    Some(match is_after {
        true => Edit::insert(anchor.end_byte(), separator + &code),
        false => Edit::insert(anchor.start_byte(), code + &separator),
    })
}

pub fn add(finder: &mut Finder<'_>, anchor: Node, is_after: bool, code: &str, cost: u8) {
    if let Some(edit) = beside(finder, anchor, is_after, code, "") {
        finder
            .found
            .push(Candidate::new(cost, vec![edit]).within([anchor.byte_range()]));
    }
}

fn move_to(finder: &mut Finder<'_>, statement: Node, anchor: Node, is_after: bool, cost: u8) {
    let Some(indent) = finder.indent(statement).filter(|_| is_movable(statement)) else {
        return;
    };
    let Some(insertion) = beside(finder, anchor, is_after, finder.code(statement), indent) else {
        return;
    };
    // With the line end before it, so that a block that ends with it is left with no blank line.
    let before = finder.text[..statement.start_byte()]
        .trim_end_matches([' ', '\t'])
        .len()
        .saturating_sub(1);
    let is_inside = anchor.byte_range().contains(&statement.start_byte());
    let ends_anchor = is_inside && statement.end_byte() == anchor.end_byte();
    let start = if ends_anchor {
        before
    } else {
        statement.start_byte()
    };
    let edits = vec![Edit::replace(start..statement.end_byte(), ""), insertion];
    let spans = [Some(anchor), (!is_inside).then_some(statement)]
        .into_iter()
        .flatten();
    finder
        .found
        .push(Candidate::new(cost, edits).within(spans.map(|node| node.byte_range())));
}

/// A statement that is one level too deep.
fn out_of(finder: &mut Finder<'_>, holder: Node) {
    for block in blocks(holder) {
        if let [first, .., last] = children(block)[..] {
            move_to(finder, last, holder, true, 3);
            move_to(finder, first, holder, false, 6);
        }
    }
}

/// Two statements in the wrong order, or one that belongs inside the other.
fn neighbours(finder: &mut Finder<'_>, first: Node, second: Node) {
    if let Some(last) = blocks(first).pop().and_then(|block| children(block).pop()) {
        move_to(finder, second, last, true, 4);
    }
    if let Some(&start) = blocks(second)
        .first()
        .map(|&block| children(block))
        .unwrap_or_default()
        .first()
    {
        move_to(
            finder,
            first,
            start,
            false,
            if is_loop(second) { 3 } else { 6 },
        );
    }
    if is_movable(first)
        && is_movable(second)
        && finder.indent(first).is_some()
        && finder.indent(second).is_some()
    {
        let edits = [(first, second), (second, first)]
            .map(|(old, new)| Edit::replace(old.byte_range(), finder.code(new)));
        finder.found.push(
            Candidate::new(5, edits.into()).within([first.byte_range(), second.byte_range()]),
        );
    }
    if [first, second]
        .iter()
        .all(|node| node.kind() == "if_statement")
        && !has_final_else(first)
    {
        let edit = Edit::insert(second.start_byte(), finder.word("el", "else "));
        finder.found.push(
            Candidate::new(3, vec![edit]).within(Some(first.start_byte()..second.end_byte())),
        );
    }
}

fn has_final_else(choice: Node) -> bool {
    let last = children(choice)
        .pop()
        .filter(|_| field(choice, "alternative").is_some());
    last.is_some_and(|last| match (last.kind(), children(last).pop()) {
        ("elif_clause", _) => false,
        ("if_statement", _) => has_final_else(last),
        ("else_clause", Some(inner)) if inner.kind() == "if_statement" => has_final_else(inner),
        _ => true,
    })
}

fn keyword(finder: &mut Finder<'_>, statement: Node, new: &str, cost: u8) {
    if let Some(word) = statement
        .child(0)
        .filter(|word| word.kind() == finder.code(*word))
    {
        let edits = vec![Edit::replace(word.byte_range(), new)];
        finder
            .found
            .push(Candidate::new(cost, edits).within([statement.byte_range()]));
    }
}

fn choice(finder: &mut Finder<'_>, node: Node) {
    let chain = std::iter::successors(Some(node), |&inner| {
        inner.parent().filter(|&outer| {
            outer.kind() == "else_clause" || field(outer, "alternative") == Some(inner)
        })
    });
    let top = chain.last().unwrap_or(node);
    match node.kind() {
        "elif_clause" => keyword(finder, node, "if", 3),
        "if_statement" if top != node => {
            let word = node.prev_sibling().filter(|word| word.kind() == "else");
            let edits = Vec::from_iter(
                word.map(|word| Edit::replace(word.start_byte()..node.start_byte(), "")),
            );
            finder
                .found
                .extend(word.map(|_| Candidate::new(3, edits).within([top.byte_range()])));
        }
        "if_statement" if field(node, "alternative").is_none() => keyword(finder, node, "while", 3),
        "else_clause" if finder.is_python() => finder.replace_flow(node, "", 6),
        _ => {}
    }
    let block = field(node, "consequence")
        .or(children(node).pop())
        .filter(|block| is_block(*block));
    if let Some(last) = block
        .and_then(|block| children(block).pop())
        .filter(|last| last.kind() == "expression_statement")
    {
        for jump in jumps(finder, node) {
            add(finder, last, true, &jump, 5);
        }
    }
}

/// The statements that could leave this place.
fn jumps(finder: &Finder<'_>, node: Node) -> Vec<String> {
    let outer = Vec::from_iter(std::iter::successors(node.parent(), Node::parent));
    let function = outer.iter().position(|&holder| is_function(holder));
    let is_in_loop = outer[..function.unwrap_or(outer.len())]
        .iter()
        .any(|&holder| is_loop(holder));
    let result = function
        .and_then(|place| field(outer[place], "type"))
        .map(|kind| finder.code(kind));
    let leaving = match (function, result) {
        (None, _) => Some(finder.word("exit()", "process.exit()")),
        (_, None | Some("void")) => Some("return"),
        (_, Some(_)) => finder.language.is_native().then_some("return 0"),
    };
    let words = ["break", "continue"]
        .into_iter()
        .filter(|_| is_in_loop)
        .chain(leaving);
    words
        .map(|word| format!("{word}{}", finder.word("", ";")))
        .collect()
}

fn other_jumps(finder: &mut Finder<'_>, node: Node) {
    let gives_value = node.named_child_count() > 0 && finder.code(node) != "return 0;";
    for jump in jumps(finder, node).into_iter().filter(|_| !gives_value) {
        if jump != finder.code(node) {
            finder.replace_flow(node, jump, 3);
        }
    }
}

/// A call whose result was meant to be returned, or an operator that was meant to assign.
fn lost_result(finder: &mut Finder<'_>, statement: Node) {
    let code = unwrapped(statement);
    if let Some(Binary { left, sign, right }) =
        binary(code, finder.text).filter(|_| !is_stream(code, finder.text))
    {
        let sign = if sign == "==" { "" } else { sign };
        finder.replace(
            code,
            format!("{} {sign}= {}", finder.code(left), finder.code(right)),
            1,
        );
    }
    let function =
        std::iter::successors(statement.parent(), Node::parent).find(|&outer| is_function(outer));
    let head = function.and_then(|function| {
        Some(&finder.text[function.start_byte()..field(function, "body")?.start_byte()])
    });
    let is_recursive = is_call(code)
        && head.is_some_and(|head| {
            head.contains(&format!(" {}(", callee(code, finder.text))) && !head.contains("void")
        });
    if is_recursive {
        finder.replace_flow(statement, format!("return {}", finder.code(statement)), 3);
    }
}

/// `for (i = a; i < b; i++)`, from its last value down.
fn reversed_loop(finder: &mut Finder<'_>, node: Node) {
    let parts = || {
        let start = field(node, "initializer").or(field(node, "init"))?;
        let start = match field(start, "declarator").or(start
            .named_child(0)
            .filter(|_| start.kind().ends_with("declaration")))
        {
            Some(declarator) => field(declarator, "value")?,
            None => assignment(unwrapped(start), finder.text)?.right,
        };
        let (test, step) = (
            unwrapped(field(node, "condition")?),
            field(node, "update").or(field(node, "increment"))?,
        );
        Some((start, test, binary(test, finder.text)?, step))
    };
    let Some((
        start,
        test,
        Binary {
            left,
            sign: sign @ ("<" | "<="),
            right,
        },
        step,
    )) = parts().filter(|parts| finder.code(parts.3).contains("++"))
    else {
        return;
    };
    let last = format!(
        "{}{}",
        finder.code(right),
        if sign == "<" { " - 1" } else { "" }
    );
    let edits = vec![
        Edit::replace(start.byte_range(), last),
        Edit::replace(
            test.byte_range(),
            format!("{} >= {}", finder.code(left), finder.code(start)),
        ),
        Edit::replace(step.byte_range(), finder.code(step).replace("++", "--")),
    ];
    finder
        .found
        .push(Candidate::new(6, edits).within([node.byte_range()]));
}

/// The bounds in a loop such as `FOR(i, 0, n)`, whose head the parser has not seen.
fn macro_bounds(finder: &mut Finder<'_>, node: Node) {
    let is_masked = node.child(0).is_some_and(|word| {
        matches!(word.kind(), "for" | "if") && finder.code(word) != word.kind()
    });
    let Some(body) = field(node, "body")
        .or(field(node, "consequence"))
        .filter(|_| is_masked)
    else {
        return;
    };
    let head = &finder.text[node.start_byte()..body.start_byte()];
    let (mut depth, mut ends) = (0, Vec::new());
    for (at, letter) in head.char_indices() {
        ends.extend((depth == 1 && matches!(letter, ',' | ')')).then_some(at));
        depth += i32::from(letter == '(') - i32::from(letter == ')');
    }
    let partners = Vec::from_iter(finder.visible(node).filter(|other| other.is_number));
    for pair in ends.windows(2) {
        let (old, end) = (
            head[pair[0] + 1..pair[1]].trim_start(),
            node.start_byte() + pair[1],
        );
        let mut others = match (old.parse::<i64>(), old.trim_end().strip_suffix('1')) {
            (Ok(number), _) => {
                Vec::from([1, -1].map(|step| number.saturating_add(step).to_string()))
            }
            (_, Some(rest)) if rest.trim_end().ends_with(['+', '-']) => {
                vec![rest.trim_end_matches(['+', '-', ' ']).to_owned()]
            }
            _ => vec![format!("{old} + 1"), format!("{old} - 1")],
        };
        let line = partners
            .iter()
            .find(|own| own.name == old)
            .map(|own| own.line);
        let alike = partners
            .iter()
            .filter(|other| Some(other.line) == line && other.name != old);
        others.extend(alike.map(|other| other.name.clone()));
        for new in others {
            let edits = vec![Edit::replace(end - old.len()..end, new)];
            finder
                .found
                .push(Candidate::new(2, edits).within([node.byte_range()]));
        }
    }
}

/// Gives a variable that a loop changes its first value again at each turn.
fn resets<'t>(finder: &mut Finder<'t>, holder: Node<'t>) {
    let Some(&first) = blocks(holder)
        .first()
        .map(|&block| children(block))
        .unwrap_or_default()
        .first()
    else {
        return;
    };
    let (mut changed, mut has_loop) = (Vec::<Node>::new(), false);
    descend(holder, |node| {
        has_loop |= node != holder && (is_loop(node) || is_call(node));
        let adds = ["push", "add", "append", "insert", "put", "offer"]
            .iter()
            .any(|verb| callee(node, finder.text).starts_with(verb));
        let mut target = match assignment(node, finder.text) {
            Some(parts) => Some(parts.left),
            None if adds => {
                field(node, "object").or(node.child(0).and_then(|member| member.child(0)))
            }
            None => node
                .named_child(0)
                .filter(|_| node.kind() == "update_expression"),
        };
        while let Some(item) = target.filter(|&item| is_subscript(item)) {
            target = item.child(0);
        }
        changed.extend(target.filter(|&name| {
            changed
                .iter()
                .all(|&known| finder.code(known) != finder.code(name))
        }));
        true
    });
    let line = holder.start_position().row as u32 + 1;
    let outer = changed.iter().flat_map(|&name| {
        Some((
            name,
            finder
                .declared(name)
                .filter(|declared| declared.line < line)?,
        ))
    });
    for (name, declared) in Vec::from_iter(outer.take(MAX_RESETS).filter(|_| has_loop)) {
        let first_line = finder
            .text
            .lines()
            .nth(declared.line as usize - 1)
            .unwrap_or_default()
            .trim();
        let (name, kind) = (finder.code(name), declared.type_text);
        let first_value = first_line
            .find(&format!("{name} ="))
            .or(first_line.find(&format!("{name}=")))
            .map(|at| &first_line[at..]);
        let code = match first_value.filter(|rest| finder.is_python() || !rest.contains([',', '{']))
        {
            Some(rest) => rest.to_owned(),
            None if finder.language.is_script() => continue,
            None if declared.is_number => format!("{name} = 0;"),
            None if finder.language == Language::Java && kind.ends_with(']') => format!(
                "java.util.Arrays.fill({name}, {});",
                if kind.starts_with('b') { "false" } else { "0" }
            ),
            None if kind.contains("queue") || kind.contains("stack") => format!("{name} = {{}};"),
            None if first_line.contains(&format!("{name}[")) && kind.contains('<') => {
                format!("for (auto &item : {name}) item.clear();")
            }
            None if first_line.contains(&format!("{name}[")) => {
                format!("memset({name}, 0, sizeof({name}));")
            }
            None => format!("{name}.clear();"),
        };
        add(finder, first, false, &code, 4);
    }
}
