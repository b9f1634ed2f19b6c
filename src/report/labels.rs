//! Short names for the rows of a class: the part of each path that differs.

use std::collections::{HashMap, HashSet};
use std::path::{Path, is_separator};

/// A label for each program. If the short ones would not all differ, the names stay whole.
pub fn labels(programs: &[String]) -> HashMap<String, String> {
    let paths: Vec<Vec<&str>> = programs
        .iter()
        .map(|name| name.split(is_separator).collect())
        .collect();
    let is_path = |name: &String| name.contains(is_separator) && !name.starts_with("cmd:");
    let mut short = programs.to_vec();
    if programs.len() > 1 && programs.iter().all(is_path) {
        let common = Common::of(&paths);
        short = paths
            .iter()
            .map(|path| common.left_of(path, false))
            .collect();
        let repeated = repeated(&short);
        for (label, path) in short.iter_mut().zip(&paths) {
            if label.is_empty() || repeated.contains(label) {
                *label = common.left_of(path, true);
            }
        }
    }
    let repeated = repeated(&short);
    let mut labels = HashMap::new();
    for (name, label) in programs.iter().zip(short) {
        labels.insert(
            name.clone(),
            if repeated.contains(&label) {
                name.clone()
            } else {
                label
            },
        );
    }
    labels
}

/// What all of the paths share.
struct Common<'a> {
    folders: HashSet<&'a str>,
    /// Whether the files differ in their extension at most.
    has_one_file_name: bool,
}

impl<'a> Common<'a> {
    fn of(paths: &[Vec<&'a str>]) -> Self {
        let mut folders: HashSet<_> = paths[0].iter().copied().collect();
        let mut stems = HashSet::new();
        for path in paths {
            let (file, above) = path
                .split_last()
                .expect("splitting gives at least one part");
            folders.retain(|folder| above.contains(folder));
            stems.insert(Path::new(file).file_stem());
        }
        Self {
            folders,
            has_one_file_name: stems.len() == 1,
        }
    }

    fn left_of(&self, path: &[&str], keeps_file: bool) -> String {
        let (file, above) = path
            .split_last()
            .expect("splitting gives at least one part");
        let mut kept: Vec<_> = above
            .iter()
            .copied()
            .filter(|folder| !self.folders.contains(folder))
            .collect();
        if keeps_file || !self.has_one_file_name {
            kept.push(file);
        }
        kept.join("/")
    }
}

fn repeated(labels: &[String]) -> HashSet<String> {
    let mut seen = HashSet::new();
    labels
        .iter()
        .filter(|label| !seen.insert(*label))
        .cloned()
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_the_part_that_differs() {
        for (names, expected) in [
            ("c/kim/백준/12100/a.py c/lee/백준/12100/a.cpp", "kim lee"),
            (
                "c/kim/a.py c/kim/a.cpp c/lee/a.py",
                "kim/a.py kim/a.cpp lee",
            ),
            ("c/kim.py c/lee.py", "kim.py lee.py"),
            ("c/a.py c/a.cpp", "a.py a.cpp"),
            ("c/kim/x.py c/lee/y.py", "kim/x.py lee/y.py"),
            ("a/b/p.py b/a/p.py", "a/b/p.py b/a/p.py"),
            ("c/kim/a.py reference", "c/kim/a.py reference"),
        ] {
            let names: Vec<_> = names.split(' ').map(str::to_owned).collect();
            let labels = labels(&names);
            let labels: Vec<_> = names.iter().map(|name| labels[name].as_str()).collect();
            assert_eq!(labels.join(" "), expected);
        }
    }
}
