use std::collections::HashSet;

use super::*;

fn labelled(label: &str) -> Mistake {
    let found = catalogue(5).into_iter().find(|one| one.label() == label);
    found.unwrap_or_else(|| panic!("no mistake is labelled {label}"))
}

#[test]
fn each_common_mistake_prints_its_known_wrong_answer() {
    let full = vec!["1024 ".repeat(20); 20].join("/");
    for (label, rows, right, printed) in [
        ("merges-twice", "4 0 0 / 2 4 2 / 0 0 4", 8, 16),
        ("cascades", "4 0 0 / 2 4 2 / 0 0 4", 8, 16),
        ("merges-far-end", "2 0 4 / 2 2 2 / 2 0 4", 8, 16),
        ("no-merge-over-gap", "0 2 2 / 0 8 0 / 0 2 2", 8, 16),
        ("merges-over-tile", "0 4 4 / 0 2 0 / 0 8 0", 8, 16),
        (
            "one-merge-per-line",
            "0 16 2 4 / 0 16 2 0 / 0 0 8 0 / 0 0 8 8",
            64,
            32,
        ),
        ("gap-after-merge", "2 16 0 / 2 0 0 / 16 2 0", 16, 32),
        ("direction-missing L", "0 0 4 / 0 0 2 / 0 2 4", 8, 4),
        ("line-skipped", "0 2 / 0 2", 4, 2),
        ("move-count 4", "32 0 0 / 16 0 2 / 0 0 32", 64, 32),
        ("start-max-ignored", "2", 2, 0),
        ("last-move-max", "2 2 / 2 0", 4, 2),
        ("max-of-max", "4 2 / 2 16", 16, 4),
        (
            "no-repeat",
            "16 0 2 0 / 8 16 8 8 / 4 4 0 4 / 0 0 0 2",
            64,
            32,
        ),
        ("no-restore", "2 4 0 / 0 0 0 / 0 0 2", 8, 4),
        (
            "seen-without-depth",
            "0 2 0 / 2 0 512 / 512 32 2",
            1024,
            512,
        ),
        ("size-as-moves", "4 2 / 2 0", 8, 4),
        ("int16", &full, 32768, 16384),
    ] {
        let (mistake, board) = (labelled(label), Board::of(rows));
        assert_eq!(tile_value(fast::best_tile(&board, 5)), right, "{label}");
        assert_eq!(mistake.answer(&board, 5), printed, "{label}");
        assert!(mistake.is_basic(), "{label}");
    }
}

#[test]
fn labels_are_unique_and_every_id_has_advice() {
    for moves in [5, 10] {
        let mut labels = HashSet::new();
        for mistake in catalogue(moves) {
            assert!(labels.insert(mistake.label()), "{}", mistake.label());
            assert!(advice(mistake.id).is_some(), "{}", mistake.id);
        }
    }
    assert_eq!(advice("no-such-mistake"), None);
}
