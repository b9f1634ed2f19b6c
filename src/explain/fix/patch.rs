//! A change to the decoded source, as a unified diff of the user's own bytes.

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use crate::text::encoding_of;

const CONTEXT_LINES: usize = 3;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// The difference between two texts, line by line.
pub struct Patch {
    /// What `patch FILE` takes.
    pub bytes: Vec<u8>,
    /// The lines of the old text that change, or before which something is added.
    pub lines: Vec<u32>,
    /// The removed and added lines, each after its `-` or `+`.
    pub change: Vec<String>,
}

impl Patch {
    /// `old` was decoded from `stored`, with every line in its place.
    pub fn new(name: &str, stored: &[u8], old: &str, new: &str) -> Self {
        let encoding = encoding_of(stored, true).decode(stored).1;
        let mut old_lines = Vec::from_iter(stored.split_inclusive(|&byte| byte == b'\n'));
        let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
        // `patch` cannot read UTF-16, or lines that end in CR alone.
        if !encoding.is_ascii_compatible() || old_lines.len() != old.len() {
            old_lines = old.iter().map(|line| line.as_bytes()).collect();
        }
        let has_crlf = |place: usize| {
            old_lines[place.min(old_lines.len().saturating_sub(2))].ends_with(b"\r\n")
        };
        let (mut new_lines, mut lines, mut change) = (Vec::new(), Vec::new(), Vec::new());
        for step in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let (tag, removed, added) = step.as_tag_tuple();
            if tag == DiffTag::Equal {
                new_lines.extend(old_lines[removed].iter().map(|line| line.to_vec()));
                continue;
            }
            let last = removed.end.max(removed.start + 1).min(old.len());
            lines.extend((removed.start.min(last - 1)..last).map(|place| place as u32 + 1));
            change.extend(
                old[removed.clone()]
                    .iter()
                    .map(|line| format!("-{}", line.trim_end())),
            );
            change.extend(
                new[added.clone()]
                    .iter()
                    .map(|line| format!("+{}", line.trim_end())),
            );
            let line_end = if has_crlf(removed.start) {
                "\r\n"
            } else {
                "\n"
            };
            let encoded = |line: &&str| {
                encoding
                    .encode(&line.replace('\n', line_end))
                    .0
                    .into_owned()
            };
            new_lines.extend(new[added].iter().map(encoded));
        }
        keep_mark_first(&mut new_lines, old_lines[0].starts_with(BYTE_ORDER_MARK));
        lines.dedup();
        let new_lines = Vec::from_iter(new_lines.iter().map(Vec::as_slice));
        // JSON holds only Unicode, so a hunk does without context that is in another encoding.
        let mut bytes = unified(name, &old_lines, &new_lines, CONTEXT_LINES);
        if str::from_utf8(&bytes).is_err() {
            bytes = unified(name, &old_lines, &new_lines, 0);
        }
        Self {
            bytes,
            lines,
            change,
        }
    }
}

fn keep_mark_first(lines: &mut [Vec<u8>], has_mark: bool) {
    for (place, line) in lines.iter_mut().enumerate().filter(|_| has_mark) {
        let rest = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line);
        *line = [if place == 0 { BYTE_ORDER_MARK } else { &[] }, rest].concat();
    }
}

fn unified(name: &str, old: &[&[u8]], new: &[&[u8]], context: usize) -> Vec<u8> {
    let name = name.replace(['\n', '\r'], " ");
    let mut bytes = format!("--- {name}\n+++ {name}\n").into_bytes();
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, old, new), context) {
        bytes.extend(format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk)).bytes());
        for line in hunk.iter().flat_map(|step| step.iter_changes(old, new)) {
            bytes.extend(line.tag().to_string().bytes());
            bytes.extend(line.value());
            if !line.value().ends_with(b"\n") {
                bytes.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    bytes
}
