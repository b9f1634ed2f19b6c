//! Rewrites the C and C++ that the grammar cannot read. No byte moves, so the tree of the masked text
//! serves for the real one.

use std::collections::HashSet;

use tree_sitter::Node;

use super::node::{descend, field, text_of};

/// No use of a macro and no type is looked at beyond this many bytes.
const MAX_LENGTH: usize = 200;

/// `None` if there is nothing to mask.
pub fn masked(root: Node, text: &str) -> Option<String> {
    let mut masked = text.as_bytes().to_vec();
    mask_loop_macros(root, text, &mut masked);
    mask_new_pointers(root, &mut masked);
    String::from_utf8(masked).ok().filter(|it| it != text)
}

/// Writes `new int*[n]` without its stars.
fn mask_new_pointers(root: Node, masked: &mut [u8]) {
    descend(root, |node| {
        if node.kind() == "new" {
            let rest = masked[node.end_byte()..].iter_mut().take(MAX_LENGTH);
            let of_type = rest.take_while(|it| !b"[(;{,)".contains(it));
            of_type.filter(|it| **it == b'*').for_each(|it| *it = b' ');
        }
        true
    });
}

/// Writes each use of a macro such as `FOR(i, n)` as a loop, since a call cannot have a body.
fn mask_loop_macros(root: Node, text: &str, masked: &mut [u8]) {
    let mut macros = HashSet::new();
    let mut masked_to = 0;
    descend(root, |node| {
        if node.kind() == "preproc_function_def" {
            let value = field(node, "value").map_or("", |value| text_of(value, text));
            if value.trim_start().starts_with("for") {
                macros.extend(field(node, "name").map(|name| text_of(name, text)));
            }
            return false;
        }
        let start = node.start_byte();
        if node.child_count() == 0
            && start >= masked_to
            && macros.contains(text_of(node, text))
            && let Some(end) = arguments_end(text, node.end_byte())
            && let Some(header) = ["for(;;)", "if(1)"]
                .iter()
                .find(|it| it.len() <= end - start)
        {
            for byte in masked[start..end].iter_mut().filter(|it| **it != b'\n') {
                *byte = b' ';
            }
            masked[start..start + header.len()].copy_from_slice(header.as_bytes());
            masked_to = end;
        }
        true
    });
}

/// The end of the parentheses that start at `from`.
fn arguments_end(text: &str, from: usize) -> Option<usize> {
    let mut open = 0;
    for (at, byte) in text.bytes().enumerate().skip(from).take(MAX_LENGTH) {
        match byte {
            b'(' => open += 1,
            b')' if open == 1 => return Some(at + 1),
            b')' if open > 1 => open -= 1,
            b' ' => {}
            _ if open == 0 => return None,
            _ => {}
        }
    }
    None
}
