//! The lines of a source that take part in a run on a judge.

/// The numbered lines, without comments and without what `#if` keeps for the author's own machine.
pub fn live_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let (mut in_comment, mut is_local) = (false, false);
    (1..).zip(text.lines()).filter_map(move |(number, line)| {
        let line = line.trim();
        let was_in_comment = in_comment || line.starts_with("/*");
        in_comment = was_in_comment && !line.contains("*/");
        if let Some(directive) = line.strip_prefix('#') {
            if ["ifdef ", "ifndef ", "if defined", "if !", "if 0"]
                .iter()
                .any(|start| directive.starts_with(start))
            {
                is_local = directive.contains("ONLINE_JUDGE")
                    == (directive.starts_with("ifndef") || directive.contains('!'));
            }
            is_local = (directive == "else") != is_local && !directive.starts_with("endif");
            return directive
                .trim_start()
                .starts_with("include")
                .then_some((number, line));
        }
        (!was_in_comment && !is_local).then(|| (number, line.split("//").next().unwrap_or(line)))
    })
}
