//! The list of mistakes, with the variants in which programs make each one.

use super::cells::{Edge, Move};
use super::directions::{Directions, Order, orders};
use super::mistake::{Mistake, Model};
use super::pruned::{Cut, Pruned, Recorded};
use super::rule::Rule;
use super::shared::{Shared, Sharing};
use super::tree::{Counted, Filter, Reading, Tree};
use crate::problems::game2048::board::Direction;

const SKIPS_FIRST: Move = Move(Rule::Correct, Some(Edge::First));
const SKIPS_LAST: Move = Move(Rule::Correct, Some(Edge::Last));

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
    list.0.iter_mut().for_each(|one| one.is_common = true);
    list.caps();
    list.rarer_rules();
    list.rarer_searches();
    list.0
}

/// The mistake with a label such as `merges-twice L`, which must be in the catalogue.
pub fn by_label(label: &str, moves: usize) -> Mistake {
    let mut all = catalogue(moves).into_iter();
    all.find(|one| one.label() == label).expect(label)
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
            self.rule(id, variant, Move(rule, None), Counted::Everywhere);
        }
        self.rule("line-skipped", "", SKIPS_LAST, Counted::Everywhere);
        // The program rotates the board and has one move function, so the skipped line rotates too.
        let (first, last) = (SKIPS_FIRST, SKIPS_LAST);
        for (variant, plays) in [
            ("turned-left", [first, last, last, first]),
            ("turned-up", [last, first, first, last]),
        ] {
            self.tree("line-skipped", variant, |tree| tree.plays = plays);
        }
    }

    fn rarer_rules(&mut self) {
        for (id, play) in [
            ("first-line-skipped", SKIPS_FIRST),
            ("far-cell-ignored", Move(Rule::FarCellIgnored, None)),
            ("wall-cell-ignored", Move(Rule::WallCellIgnored, None)),
            ("chains-from-far-end", Move(Rule::FarEndTwice, None)),
            ("slides-one-cell", Move(Rule::OneStep, None)),
            ("line-reversed", Move(Rule::Reversed, None)),
            ("stale-cells", Move(Rule::StaleCells, None)),
            ("never-merges", Move(Rule::NeverMerges, None)),
        ] {
            self.rule(id, "", play, Counted::Everywhere);
        }
        // With no merge in any direction, no move matters: that is `direction-missing`.
        self.0
            .retain(|one| one.id != "never-merges" || one.directions != Directions::ALL);
        // Only a rule that loses tiles makes it matter when the maximum is taken.
        let loses = Move(Rule::LastTileLost, None);
        self.rule("last-tile-lost", "", loses, Counted::Everywhere);
        self.rule("last-tile-lost", "leaves", loses, Counted::AtLeaves);
    }

    fn move_counts(&mut self, moves: usize) {
        for count in (1..=10.max(moves + 1)).filter(|&count| count != moves) {
            let basic = count.abs_diff(moves) == 1 || count == 5 || count == 10;
            self.add("move-count", &count.to_string(), basic, Model::Correct)
                .move_count = Some(count);
        }
    }

    fn common_readings(&mut self) {
        let mut merges = Tree::CORRECT;
        merges.reading = Reading::Merged;
        self.tree("start-max-ignored", "", |tree| *tree = merges);
        for initial in [-1, 1, 2, i64::from(i32::MIN)] {
            let (variant, model) = (format!("from {initial}"), Model::Tree(merges, initial));
            self.add("start-max-ignored", &variant, false, model);
        }
        for (variant, skips_idle) in [("", false), ("skips-idle", true)] {
            self.tree("last-move-max", variant, |tree| {
                (tree.reading, tree.counted) = (Reading::Merged, Counted::AtLeaves);
                (tree.starts_from_input, tree.skips_idle) = (true, skips_idle);
            });
        }
        for facing in [None].into_iter().chain(Direction::ALL.map(Some)) {
            for (name, counted, starts_from_input) in [
                ("", Counted::AtLeaves, false),
                ("from-input", Counted::AtLeaves, true),
                ("everywhere", Counted::Everywhere, false),
                ("each-move", Counted::AfterEachMove, false),
            ] {
                let facing_name =
                    facing.map_or(String::new(), |to| format!("facing-{}", to.letter()));
                self.tree("max-of-max", &words(&[name, &facing_name]), |tree| {
                    (tree.reading, tree.counted) = (Reading::GreatestRow(facing), counted);
                    tree.starts_from_input = starts_from_input;
                });
            }
        }
    }

    fn common_searches(&mut self, moves: usize) {
        self.filter("no-repeat", "", Filter::NoRepeat(None));
        for first in Direction::ALL {
            let variant = format!("never-starts-{}", first.letter());
            self.filter("no-repeat", &variant, Filter::NoRepeat(Some(first)));
        }

        self.shared("no-restore", "", Sharing::OneBoard);
        self.shared("no-restore", "copy-per-call", Sharing::CopyPerCall);
        // With ten moves such a program plays ten million of them, and times out instead.
        if moves <= 6 {
            self.shared("no-restore", "across-sequences", Sharing::AcrossSequences);
        }
    }

    fn unsound_cuts(&mut self) {
        let seen = |marks_root, marks_leaves| Cut::Seen {
            marks_root,
            marks_leaves,
        };
        for (when, recorded, starts_from_input) in [
            ("", Recorded::BeforeCut, false),
            ("leaves", Recorded::AtLeaves, false),
            ("leaves-from-input", Recorded::AtLeaves, true),
        ] {
            for (marks, cut) in [
                ("", seen(true, true)),
                ("root-unmarked", seen(false, true)),
                ("leaves-unmarked", seen(true, false)),
                ("ends-unmarked", seen(false, false)),
            ] {
                self.in_every_order("seen-without-depth", &words(&[when, marks]), |order| {
                    pruned(order, cut, recorded, [starts_from_input, false])
                });
            }
        }
        for (variant, recorded, options) in [
            ("", Recorded::AtLeaves, [false, false]),
            ("from-input", Recorded::AtLeaves, [true, false]),
            ("after-cut", Recorded::AfterCut, [false, false]),
            ("skips-idle", Recorded::AfterCut, [false, true]),
        ] {
            self.in_every_order("size-as-moves", variant, |order| {
                pruned(order, Cut::SizeAsMoves, recorded, options)
            });
        }
        // Recorded before the cut, the search is sound for N moves, in any order.
        let (order, recorded) = (Direction::ALL, Recorded::BeforeCut);
        let model = pruned(order, Cut::SizeAsMoves, recorded, [false, false]);
        self.add("size-as-moves", "before-cut", false, model);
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
        self.filter("no-reverse", "", Filter::NoReverse);
        self.filter("axes-alternate", "", Filter::AxesAlternate);
        self.filter("stops-without-merge", "", Filter::AfterMerge);
        self.filter("stops-without-growth", "", Filter::AfterGrowth);
        for order in orders() {
            let variant = order_name(order);
            self.filter("sorted-sequences", &variant, Filter::Sorted(order));
        }
        self.shared("shared-backup", "", Sharing::OneBackup);

        for (variant, starts_from_input) in [("", false), ("from-input", true)] {
            self.tree("stuck-board-ignored", variant, |tree| {
                (tree.counted, tree.skips_idle) = (Counted::AtLeaves, true);
                tree.starts_from_input = starts_from_input;
            });
        }
        // Leaving out one edge alone rarely shows, since the last move can go the other way.
        for (variant, row, column) in [
            ("", Some(Edge::Last), Some(Edge::Last)),
            ("first", Some(Edge::First), Some(Edge::First)),
            ("last-row", Some(Edge::Last), None),
            ("last-column", None, Some(Edge::Last)),
        ] {
            self.tree("max-misses-edge", variant, |tree| {
                (tree.reading, tree.counted) = (Reading::Without(row, column), Counted::AtLeaves);
            });
        }
    }

    fn rule(&mut self, id: &'static str, variant: &str, wrong: Move, counted: Counted) {
        for directions in Directions::subsets() {
            let mut tree = Tree::CORRECT;
            tree.counted = counted;
            tree.plays = Direction::ALL.map(|one| match directions.contains(one) {
                true => wrong,
                false => Move::CORRECT,
            });
            let basic = variant.is_empty() && matches!(directions.count(), 1 | 4);
            self.add(id, variant, basic, Model::Tree(tree, 0))
                .directions = directions;
        }
    }

    fn filter(&mut self, id: &'static str, variant: &str, filter: Filter) {
        self.tree(id, variant, |tree| tree.filter = filter);
    }

    /// Adds the right search with one `change`.
    fn tree(&mut self, id: &'static str, variant: &str, change: impl FnOnce(&mut Tree)) {
        let mut tree = Tree::CORRECT;
        change(&mut tree);
        self.add(id, variant, variant.is_empty(), Model::Tree(tree, 0));
    }

    fn shared(&mut self, id: &'static str, variant: &str, sharing: Sharing) {
        self.in_every_order(id, variant, |order| {
            Model::Shared(Shared { order, sharing })
        });
    }

    fn in_every_order(&mut self, id: &'static str, variant: &str, model: impl Fn(Order) -> Model) {
        for order in orders() {
            let variant = words(&[variant, &order_name(order)]);
            self.add(id, &variant, variant.is_empty(), model(order));
        }
    }

    fn add(&mut self, id: &'static str, variant: &str, basic: bool, model: Model) -> &mut Mistake {
        self.0.push(Mistake {
            id,
            directions: Directions::ALL,
            variant: variant.to_owned(),
            basic,
            is_common: false,
            model,
            move_count: None,
        });
        self.0.last_mut().expect("one was just added")
    }
}

fn pruned(order: Order, cut: Cut, recorded: Recorded, options: [bool; 2]) -> Model {
    let [starts_from_input, skips_idle] = options;
    Model::Pruned(Pruned {
        order,
        cut,
        recorded,
        starts_from_input,
        skips_idle,
    })
}

/// Empty for the usual order.
fn order_name(order: Order) -> String {
    match order == Direction::ALL {
        true => String::new(),
        false => format!("order-{}", String::from_iter(order.map(Direction::letter))),
    }
}

fn words(parts: &[&str]) -> String {
    parts.join(" ").trim().to_owned()
}
