//! The list of mistakes, with the variants in which programs make each one.

use super::cells::{Edge, Move};
use super::directions::{Directions, Order, letters, orders};
use super::ordered::{Cut, Pruned, Recorded};
use super::rule::Rule;
use super::shared::{Shared, Sharing};
use super::tree::{Counted, Gate, Reading, Tree};
use super::{Mistake, Model};
use crate::problems::game2048::board::Direction;

/// Every known mistake for a problem of `moves` moves. Commoner ones come first, and a diagnosis
/// prefers them among mistakes that fit equally well.
pub fn catalogue(moves: usize) -> Vec<Mistake> {
    let mut list = List::default();
    list.common_rules();
    list.move_counts(moves);
    list.common_readings();
    list.common_searches(moves);
    list.unsound_cuts();
    list.overflows(moves);
    list.0.iter_mut().for_each(|one| one.common = true);
    list.caps();
    list.rarer_rules();
    list.rarer_searches();
    list.0
}

#[derive(Default)]
struct List(Vec<Mistake>);

impl List {
    fn common_rules(&mut self) {
        for (id, variant, rule) in [
            ("merges-twice", "", Rule::MergesTwice),
            ("merges-twice", "at-most", Rule::MergesTwiceAtMost),
            ("cascades", "", Rule::Cascades),
            ("cascades", "then-locks", Rule::CascadesThenLocks),
            ("cascades", "into-unmerged", Rule::CascadesIntoUnmerged),
            ("cascades", "in-passes", Rule::CascadesInPasses),
            ("cascades", "in-steps", Rule::CascadesInSteps),
            ("merges-far-end", "", Rule::FarEnd),
            ("no-merge-over-gap", "", Rule::NoMergeOverGap),
            ("merges-over-tile", "", Rule::MergesOverTile),
            ("one-merge-per-line", "", Rule::OneMerge),
            ("gap-after-merge", "", Rule::GapAfterMerge),
            ("direction-missing", "", Rule::Still),
        ] {
            self.rule(id, variant, Move::by(rule), Counted::Everywhere);
        }
        self.rule(
            "line-skipped",
            "",
            Move::skipping(Edge::Last),
            Counted::Everywhere,
        );
        // One move function and a turning board: the skipped line turns too.
        let (first, last) = (Move::skipping(Edge::First), Move::skipping(Edge::Last));
        for (variant, plays) in [
            ("turned-left", [first, last, last, first]),
            ("turned-up", [last, first, first, last]),
        ] {
            self.tree(
                "line-skipped",
                variant,
                Tree {
                    plays,
                    ..Tree::RIGHT
                },
            );
        }
    }

    fn rarer_rules(&mut self) {
        for (id, play) in [
            ("first-line-skipped", Move::skipping(Edge::First)),
            ("far-cell-ignored", Move::by(Rule::FarCellIgnored)),
            ("wall-cell-ignored", Move::by(Rule::WallCellIgnored)),
            ("chains-from-far-end", Move::by(Rule::FarEndTwice)),
            ("slides-one-cell", Move::by(Rule::OneStep)),
            ("line-reversed", Move::by(Rule::Reversed)),
            ("stale-cells", Move::by(Rule::StaleCells)),
            ("never-merges", Move::by(Rule::NeverMerges)),
        ] {
            self.rule(id, "", play, Counted::Everywhere);
        }
        // With no merge in any direction, no move matters: that is `direction-missing`.
        self.0
            .retain(|one| one.id != "never-merges" || one.directions != Directions::ALL);
        // Only a rule that loses tiles makes it matter when the maximum is taken.
        let loses = Move::by(Rule::LastTileLost);
        self.rule("last-tile-lost", "", loses, Counted::Everywhere);
        self.rule("last-tile-lost", "leaves", loses, Counted::AtLeaves);
    }

    fn move_counts(&mut self, moves: usize) {
        for count in (1..=10.max(moves + 1)).filter(|&count| count != moves) {
            let basic = count.abs_diff(moves) == 1 || count == 5 || count == 10;
            self.add("move-count", &count.to_string(), basic, Model::Right)
                .moves = Some(count);
        }
    }

    fn common_readings(&mut self) {
        let merges = Tree {
            reading: Reading::Merged,
            ..Tree::RIGHT
        };
        self.tree("start-max-ignored", "", merges);
        for initial in [-1, 1, 2, i64::from(i32::MIN)] {
            let model = Model::Tree {
                tree: merges,
                initial,
            };
            self.add(
                "start-max-ignored",
                &format!("from {initial}"),
                false,
                model,
            );
        }

        let last = Tree {
            counted: Counted::AtLeaves,
            starts_from_input: true,
            ..merges
        };
        self.tree("last-move-max", "", last);
        self.tree(
            "last-move-max",
            "skips-idle",
            Tree {
                skips_idle: true,
                ..last
            },
        );

        for facing in [None].into_iter().chain(Direction::ALL.map(Some)) {
            for (name, counted, starts_from_input) in [
                ("", Counted::AtLeaves, false),
                ("from-input", Counted::AtLeaves, true),
                ("everywhere", Counted::Everywhere, false),
                ("each-move", Counted::AfterEachMove, false),
            ] {
                let reading = Reading::GreatestRow { facing };
                let turned = facing.map_or(String::new(), |to| format!("facing-{}", to.letter()));
                let tree = Tree {
                    reading,
                    counted,
                    starts_from_input,
                    ..Tree::RIGHT
                };
                self.tree("max-of-max", &words(&[name, &turned]), tree);
            }
        }
    }

    fn common_searches(&mut self, moves: usize) {
        self.gate("no-repeat", "", Gate::NoRepeat(None));
        for first in Direction::ALL {
            let variant = format!("never-starts-{}", first.letter());
            self.gate("no-repeat", &variant, Gate::NoRepeat(Some(first)));
        }

        self.shared("no-restore", "", Sharing::OneBoard);
        self.shared("no-restore", "copy-per-call", Sharing::CopyPerCall);
        // With ten moves such a program plays ten million of them, and times out instead.
        if moves <= 6 {
            self.shared("no-restore", "across-sequences", Sharing::AcrossSequences);
        }
    }

    fn unsound_cuts(&mut self) {
        for (when, recorded, starts_from_input) in [
            ("", Recorded::BeforeCut, false),
            ("leaves", Recorded::AtLeaves, false),
            ("leaves-from-input", Recorded::AtLeaves, true),
        ] {
            for (marks, marks_root, marks_leaves) in [
                ("", true, true),
                ("root-unmarked", false, true),
                ("leaves-unmarked", true, false),
                ("ends-unmarked", false, false),
            ] {
                let cut = Cut::Seen {
                    marks_root,
                    marks_leaves,
                };
                let search = Pruned {
                    starts_from_input,
                    ..Pruned::new(cut, recorded)
                };
                self.pruned("seen-without-depth", &words(&[when, marks]), search);
            }
        }

        let [leaves, after_cut, before_cut] =
            [Recorded::AtLeaves, Recorded::AfterCut, Recorded::BeforeCut]
                .map(|recorded| Pruned::new(Cut::SizeAsMoves, recorded));
        for (variant, search) in [
            ("", leaves),
            (
                "from-input",
                Pruned {
                    starts_from_input: true,
                    ..leaves
                },
            ),
            ("after-cut", after_cut),
            (
                "skips-idle",
                Pruned {
                    skips_idle: true,
                    ..after_cut
                },
            ),
        ] {
            self.pruned("size-as-moves", variant, search);
        }
        // Recorded before the cut, the search is sound for N moves, in any order.
        self.add(
            "size-as-moves",
            "before-cut",
            false,
            Model::Pruned(before_cut),
        );
    }

    fn overflows(&mut self, moves: usize) {
        self.add("int16", "", true, Model::Capped(14));
        self.add("int16", "wraps", false, Model::Wrapped);
        if moves > 5 {
            self.add("int16", "unsigned", false, Model::Capped(15));
        }
    }

    fn caps(&mut self) {
        self.add("answer-capped", "2048", true, Model::Capped(11));
        self.add("answer-capped", "1024", false, Model::Capped(10));
    }

    fn rarer_searches(&mut self) {
        self.gate("no-reverse", "", Gate::NoReverse);
        self.gate("axes-alternate", "", Gate::AxesAlternate);
        self.gate("stops-without-merge", "", Gate::AfterMerge);
        self.gate("stops-without-growth", "", Gate::AfterGrowth);
        for order in orders() {
            let variant = order_name(order);
            self.gate("sorted-sequences", &variant, Gate::Sorted(order));
        }
        self.shared("shared-backup", "", Sharing::OneBackup);

        let leaves = Tree {
            counted: Counted::AtLeaves,
            ..Tree::RIGHT
        };
        let stuck = Tree {
            skips_idle: true,
            ..leaves
        };
        self.tree("stuck-board-ignored", "", stuck);
        self.tree(
            "stuck-board-ignored",
            "from-input",
            Tree {
                starts_from_input: true,
                ..stuck
            },
        );

        // Leaving out one edge alone rarely shows, since the last move can go the other way.
        for (variant, edge) in [("", Some(Edge::Last)), ("first", Some(Edge::First))] {
            let reading = Reading::Without {
                row: edge,
                column: edge,
            };
            self.tree("max-misses-edge", variant, Tree { reading, ..leaves });
        }
        for (variant, row, column) in [
            ("last-row", Some(Edge::Last), None),
            ("last-column", None, Some(Edge::Last)),
        ] {
            let reading = Reading::Without { row, column };
            self.tree("max-misses-edge", variant, Tree { reading, ..leaves });
        }
    }

    fn rule(&mut self, id: &'static str, variant: &str, wrong: Move, counted: Counted) {
        for directions in Directions::subsets() {
            let play = |one| {
                if directions.contains(one) {
                    wrong
                } else {
                    Move::RIGHT
                }
            };
            let tree = Tree {
                plays: Direction::ALL.map(play),
                counted,
                ..Tree::RIGHT
            };
            let basic = variant.is_empty() && matches!(directions.count(), 1 | 4);
            self.add(id, variant, basic, Model::Tree { tree, initial: 0 })
                .directions = directions;
        }
    }

    fn gate(&mut self, id: &'static str, variant: &str, gate: Gate) {
        self.tree(
            id,
            variant,
            Tree {
                gate,
                ..Tree::RIGHT
            },
        );
    }

    fn tree(&mut self, id: &'static str, variant: &str, tree: Tree) {
        self.add(
            id,
            variant,
            variant.is_empty(),
            Model::Tree { tree, initial: 0 },
        );
    }

    fn shared(&mut self, id: &'static str, variant: &str, sharing: Sharing) {
        self.in_every_order(id, variant, |order| {
            Model::Shared(Shared { order, sharing })
        });
    }

    fn pruned(&mut self, id: &'static str, variant: &str, search: Pruned) {
        self.in_every_order(id, variant, |order| {
            Model::Pruned(Pruned { order, ..search })
        });
    }

    fn in_every_order(&mut self, id: &'static str, variant: &str, model: impl Fn(Order) -> Model) {
        for order in orders() {
            let variant = words(&[variant, &order_name(order)]);
            self.add(id, &variant, variant.is_empty(), model(order));
        }
    }

    fn add(&mut self, id: &'static str, variant: &str, basic: bool, model: Model) -> &mut Mistake {
        let at = self.0.len();
        self.0.push(Mistake {
            id,
            directions: Directions::ALL,
            variant: variant.to_owned(),
            basic,
            common: false,
            model,
            moves: None,
        });
        &mut self.0[at]
    }
}

/// Empty for the usual order.
fn order_name(order: Order) -> String {
    match order == Direction::ALL {
        true => String::new(),
        false => format!("order-{}", letters(&order)),
    }
}

fn words(parts: &[&str]) -> String {
    parts.join(" ").trim().to_owned()
}
