//! Checks the table that gives each direction its step, as `dy = {-1, 1, 0, 0}` and `dx` do.

use std::collections::HashSet;

use tree_sitter::Node;

use crate::locate::syntax::{children, descend, text_of};

/// The wrong list, if a program's only such table has exactly three of the four steps.
pub fn wrong_step_table<'t>(root: Node<'t>, text: &str) -> Option<Node<'t>> {
    let (mut axes, mut tables) = (Vec::new(), Vec::new());
    descend(root, |node| {
        if let Some(axis) = signs::<4>(node, text) {
            axes.push((node, axis));
        } else if let Some(steps) = items(node, |it| signs::<2>(it, text)) {
            tables.push((node, steps));
        }
        true
    });
    axes.retain(|(_, axis)| *axis != [0; 4]);
    let (node, steps): (Node, [[i8; 2]; 4]) = match (&axes[..], &tables[..]) {
        (&[(first, rows), (second, columns)], []) => {
            let mut sorted = rows;
            sorted.sort_unstable();
            let node = if sorted == [-1, 0, 0, 1] {
                second
            } else {
                first
            };
            (node, std::array::from_fn(|it| [rows[it], columns[it]]))
        }
        ([], &[table]) => table,
        _ => return None,
    };
    let straight = steps.into_iter().filter(|[y, x]| y.abs() + x.abs() == 1);
    (HashSet::<[i8; 2]>::from_iter(straight).len() == 3).then_some(node)
}

/// A literal list of -1, 0 and 1.
fn signs<const N: usize>(node: Node, text: &str) -> Option<[i8; N]> {
    items(node, |item| {
        let number = text_of(item, text).parse::<i8>().ok();
        number.filter(|it| (-1..=1).contains(it))
    })
}

fn items<T, const N: usize>(node: Node, read: impl Fn(Node) -> Option<T>) -> Option<[T; N]> {
    let is_list = matches!(
        node.kind(),
        "initializer_list" | "array_initializer" | "list" | "tuple" | "array"
    );
    let items = is_list.then(|| children(node)).filter(|it| it.len() == N)?;
    let items: Option<Vec<T>> = items.into_iter().map(read).collect();
    items?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::wrong_step_table;
    use crate::locate::syntax::{line_of, parse};

    #[test]
    fn only_a_table_with_three_of_the_four_steps_is_wrong() {
        for (text, line) in [
            ("dy = [-1, 1, 0, 0]\ndx = [0, 0, -1, 1]", None),
            ("dy = [-1, 1, 0, 0]\ndx = [0, 0, 1, 1]", Some(2)),
            ("dy = [-1, 1, 0, 1]\ndx = [0, 0, -1, 1]", Some(1)),
            (
                "is_vertical = [1, 1, 0, 0]\nis_reversed = [0, 1, 0, 1]",
                None,
            ),
            ("steps = [(0, 1), (0, -1), (1, 0), (-1, 0)]", None),
            ("steps = [(0, 1), (0, -1), (1, 0), (1, 0)]", Some(1)),
        ] {
            let tree = parse(text, &tree_sitter_python::LANGUAGE.into()).unwrap();
            assert_eq!(
                wrong_step_table(tree.root_node(), text).map(line_of),
                line,
                "{text}"
            );
        }
    }
}
