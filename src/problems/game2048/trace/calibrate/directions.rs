//! Tells which way a step was meant to move. A bad move often lies equally near to two right
//! ones, so this learns what the program's other steps with the same argument did.

use std::collections::{BTreeMap, BTreeSet};

use crate::problems::game2048::board::Direction;
use crate::problems::game2048::symmetry::Symmetry;
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::tree::{Step, Tree};
use crate::syntax::{SiteId, VariableId};

const MAX_KEYS: usize = 8;
const INTENTS: usize = 32;
/// This many of the first intents leave the board unrotated.
const UNROTATED: usize = 4;

/// What a step is meant to do: a move, and the symmetry that takes its result back to the side that it
/// started on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intent {
    pub direction: Direction,
    pub symmetry: Symmetry,
}

impl Intent {
    /// Those that rotate nothing come first.
    fn all() -> impl Iterator<Item = Self> {
        Symmetry::all().flat_map(|symmetry| {
            Direction::ALL.map(|direction| Self {
                direction,
                symmetry,
            })
        })
    }

    /// The number of cells in which the step's result differs from this move's. If the tiles did not
    /// even go this way, it is as far as can be.
    fn distance(self, step: &Step) -> usize {
        let actual = step.after.transformed(self.symmetry);
        let right = step.before.moved(self.direction);
        let differences = right.map_or(0, |right| right.differences(&actual).len());
        let goes_this_way = differences == 0 || step.before.shifts_to(&actual, self.direction);
        differences
            + if goes_this_way {
                0
            } else {
                actual.values().len()
            }
    }
}

/// What may tell one direction from another.
#[derive(Clone, Copy, Debug)]
enum Selector {
    /// The function that played it.
    Site,
    /// How many moves its parent had played before.
    Ordinal,
    /// Its place in a round of four, for a program that names its directions in words.
    Round,
    Variable(VariableId),
}

type Key = (SiteId, i64);

/// The direction of each kind of step in one program.
#[derive(Debug)]
pub struct Directions {
    /// Whether a step's variables are read at its start, rather than at its end.
    reads_start: bool,
    /// Whether the program leaves its boards rotated after a move.
    rotates: bool,
    /// Whether the steps that go different ways are played by different code.
    has_own_code: bool,
    selector: Option<(Selector, BTreeMap<Key, Intent>)>,
}

/// The steps that share a key and change the board: for each intent, their total distance and how
/// many it fits exactly.
#[derive(Clone)]
struct Group {
    distance: [usize; INTENTS],
    exact: [usize; INTENTS],
    steps: usize,
}

impl Group {
    fn most_exact(&self) -> usize {
        self.exact.into_iter().max().unwrap_or(0)
    }

    /// Whether its steps fit best when their results are rotated or mirrored.
    fn is_rotated(&self) -> bool {
        !self.exact[..UNROTATED].contains(&self.most_exact())
    }
}

impl Directions {
    pub fn learn(
        outline: &TileOutline,
        trace: &Trace,
        tree: &Tree,
        reads_start: bool,
        numbers: &BTreeSet<VariableId>,
    ) -> Self {
        let steps: Vec<&Step> = tree
            .moves()
            .filter(|it| !it.before.moves().is_empty())
            .collect();
        let is_rotated = |step: &&&Step| {
            step.before != step.after
                && step.is_legal()
                && !step.before.moves().contains(&step.after)
        };
        let mut directions = Self {
            reads_start,
            rotates: steps.iter().filter(is_rotated).count() * 10 > steps.len(),
            has_own_code: reads_start || outline.merge_count() > 1,
            selector: None,
        };
        let distances = Vec::from_iter(steps.iter().map(|step| directions.distances(step)));
        let legal = distances.iter().filter(|it| it.contains(&0)).count();
        let selectors = [Selector::Site, Selector::Ordinal].into_iter();
        let selectors = selectors.chain(numbers.iter().copied().map(Selector::Variable));
        let mut most_explained = legal * 85 / 100;
        for selector in selectors.chain([Selector::Round]) {
            let keys = steps
                .iter()
                .map(|step| directions.key(selector, trace, step));
            let Some(groups) = group(keys, &distances) else {
                continue;
            };
            let (intents, explained) = directions.assign(&groups);
            if explained > most_explained {
                most_explained = explained;
                directions.selector = Some((selector, intents));
            }
        }
        directions
    }

    fn intents(&self) -> impl Iterator<Item = Intent> + use<> {
        Intent::all().take(if self.rotates { INTENTS } else { UNROTATED })
    }

    /// Empty for a step that changes nothing, which often fits some intent whatever it was meant for.
    fn distances(&self, step: &Step) -> Vec<usize> {
        let intents = self.intents().filter(|_| step.before != step.after);
        intents.map(|intent| intent.distance(step)).collect()
    }

    fn key(&self, selector: Selector, trace: &Trace, step: &Step) -> Option<Key> {
        let event = if self.reads_start {
            step.start?
        } else {
            step.end
        };
        let value = match selector {
            Selector::Site => 0,
            Selector::Ordinal => step.ordinal as i64,
            Selector::Round => (step.serial % Direction::ALL.len()) as i64,
            Selector::Variable(variable) => {
                // A loop's body may work out the direction after it starts.
                let at_end = trace
                    .value(step.end, variable)
                    .filter(|_| trace.value(event, variable).is_none());
                at_end.or(trace.value(event, variable))?.signed()?
            }
        };
        Some((trace.events[event].site, value))
    }

    /// Gives each group its nearest intent, and counts the steps that this explains. The groups that
    /// are most often right choose first, and one that is mostly wrong takes a direction left over.
    fn assign(&self, groups: &BTreeMap<Key, Group>) -> (BTreeMap<Key, Intent>, usize) {
        let mut order: Vec<_> = groups.iter().collect();
        order.sort_by_key(|(_, it)| {
            let exact = it.most_exact() * 100 / it.steps.max(1);
            (it.steps == 0, 100 - exact, it.is_rotated())
        });
        // Four pieces of code cannot be meant for one direction, however well one of them mirrors it.
        let are_distinct = self.has_own_code
            && groups.len() == Direction::ALL.len()
            && order.iter().any(|(_, it)| !it.is_rotated());
        let (mut intents, mut explained) = (BTreeMap::<Key, Intent>::new(), 0);
        for (&key, group) in order {
            let is_sure = group.most_exact() * 4 > group.steps * 3;
            let taken: Vec<Direction> = intents.values().map(|intent| intent.direction).collect();
            let mut choices = Vec::from_iter(self.intents().enumerate());
            choices.sort_by_key(|(index, intent)| {
                (
                    !is_sure && taken.contains(&intent.direction),
                    group.distance[*index],
                )
            });
            let (index, mut intent) = choices[0];
            if group.steps == 0 && taken.contains(&intent.direction) {
                continue;
            }
            explained += group.exact[index];
            let is_imperfect = group.is_rotated() || group.most_exact() < group.steps;
            if are_distinct && is_imperfect && taken.contains(&intent.direction) {
                let left_over = choices
                    .iter()
                    .find(|(index, it)| *index < UNROTATED && !taken.contains(&it.direction));
                intent = left_over.map_or(intent, |(_, it)| *it);
            }
            intents.insert(key, intent);
        }
        (intents, explained)
    }

    /// Whether the program has code or an argument for several directions, but uses fewer than four.
    pub fn lacks_one(&self) -> bool {
        self.selector
            .as_ref()
            .is_some_and(|(_, intents)| (2..Direction::ALL.len()).contains(&intents.len()))
    }

    /// Whether the program was seen to play each of the four directions.
    pub fn has_all(&self) -> bool {
        let intents = self
            .selector
            .iter()
            .flat_map(|(_, intents)| intents.values());
        Direction::ALL
            .iter()
            .all(|&it| intents.clone().any(|intent| intent.direction == it))
    }

    pub fn rotates(&self) -> bool {
        self.rotates
    }

    pub fn variable(&self) -> Option<VariableId> {
        match self.selector {
            Some((Selector::Variable(variable), _)) => Some(variable),
            _ => None,
        }
    }

    /// What the program's other steps of this kind did.
    pub fn known(&self, trace: &Trace, step: &Step) -> Option<Intent> {
        let (selector, intents) = self.selector.as_ref()?;
        intents.get(&self.key(*selector, trace, step)?).copied()
    }

    /// The four moves, for a step that left its board as it was.
    pub fn unrotated(&self) -> Vec<Intent> {
        self.intents().take(UNROTATED).collect()
    }

    /// The intents whose results are nearest to what the step made.
    pub fn nearest(&self, step: &Step) -> Vec<Intent> {
        let least = self.intents().map(|intent| intent.distance(step)).min();
        let intents = self.intents();
        intents
            .filter(|intent| Some(intent.distance(step)) == least)
            .collect()
    }
}

/// `None` if the keys are missing or too many to be directions.
fn group(
    keys: impl Iterator<Item = Option<Key>>,
    distances: &[Vec<usize>],
) -> Option<BTreeMap<Key, Group>> {
    let mut groups = BTreeMap::new();
    for (key, distances) in keys.zip(distances) {
        let group = groups.entry(key?).or_insert(Group {
            distance: [0; INTENTS],
            exact: [0; INTENTS],
            steps: 0,
        });
        group.steps += usize::from(!distances.is_empty());
        for (intent, &distance) in distances.iter().enumerate() {
            group.distance[intent] += distance;
            group.exact[intent] += usize::from(distance == 0);
        }
    }
    (groups.len() <= MAX_KEYS).then_some(groups)
}
