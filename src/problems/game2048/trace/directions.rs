//! Tells which way a step was meant to move. A bad move often lies equally near to two right
//! ones, so this learns what the program's other steps with the same argument did.

use std::collections::BTreeMap;

use super::super::board::Direction;
use super::super::symmetry::Symmetry;
use super::code::Code;
use super::record::Trace;
use super::snapshot::Snapshot;
use super::tree::{Step, Tree};
use crate::syntax::{SiteId, VariableId};

const MAX_KEYS: usize = 8;
const POSES: usize = 32;
/// This many of the first poses turn nothing.
const UNTURNED: usize = 4;

/// A move, and the turn that takes the program's result back to the side it started on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub direction: Direction,
    pub symmetry: Symmetry,
}

impl Pose {
    /// Those that turn nothing come first.
    fn all() -> impl Iterator<Item = Self> {
        Symmetry::all().flat_map(|symmetry| {
            Direction::ALL.map(|direction| Self {
                direction,
                symmetry,
            })
        })
    }

    /// The number of cells in which the step's result differs from this move's.
    fn distance(self, step: &Step) -> usize {
        let actual = step.after.turned(self.symmetry);
        let right = step.before.moved(self.direction);
        right.map_or(0, |right: &Snapshot| right.differences(&actual).len())
    }
}

/// What may tell one direction from another.
#[derive(Clone, Copy, Debug)]
enum Clue {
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
    /// Whether the program leaves its boards turned after a move.
    turns: bool,
    /// Whether the steps that go different ways are played by different code.
    has_own_code: bool,
    clue: Option<(Clue, BTreeMap<Key, Pose>)>,
}

/// The steps that share a key and change the board: for each pose, their total distance and how
/// many it fits exactly.
#[derive(Clone)]
struct Group {
    distance: [usize; POSES],
    exact: [usize; POSES],
    steps: usize,
}

impl Group {
    fn most_exact(&self) -> usize {
        self.exact.into_iter().max().unwrap_or(0)
    }

    /// Whether its steps fit best when their results are turned or mirrored.
    fn is_turned(&self) -> bool {
        !self.exact[..UNTURNED].contains(&self.most_exact())
    }
}

impl Directions {
    pub fn learn(
        outline: &Code,
        trace: &Trace,
        tree: &Tree,
        reads_start: bool,
        numbers: &[VariableId],
    ) -> Self {
        let steps: Vec<&Step> = tree
            .moves()
            .filter(|it| !it.before.moves().is_empty())
            .collect();
        let is_turned =
            |step: &&&Step| step.is_legal() && !step.before.moves().contains(&step.after);
        let mut directions = Self {
            reads_start,
            turns: steps.iter().filter(is_turned).count() * 10 > steps.len(),
            has_own_code: reads_start || outline.merge_count() > 1,
            clue: None,
        };
        let distances = Vec::from_iter(steps.iter().map(|step| directions.distances(step)));
        let legal = distances.iter().filter(|it| it.contains(&0)).count();
        let clues = [Clue::Site, Clue::Ordinal].into_iter();
        let clues = clues.chain(numbers.iter().copied().map(Clue::Variable));
        let mut most_explained = legal * 85 / 100;
        for clue in clues.chain([Clue::Round]) {
            let keys = steps.iter().map(|step| directions.key(clue, trace, step));
            let Some(groups) = group(keys, &distances) else {
                continue;
            };
            let (poses, explained) = directions.assign(&groups);
            if explained > most_explained {
                most_explained = explained;
                directions.clue = Some((clue, poses));
            }
        }
        directions
    }

    fn poses(&self) -> impl Iterator<Item = Pose> + use<> {
        Pose::all().take(if self.turns { POSES } else { UNTURNED })
    }

    /// Empty for a step that changes nothing, which often fits some pose whatever it was meant for.
    fn distances(&self, step: &Step) -> Vec<usize> {
        let poses = self.poses().filter(|_| step.before != step.after);
        poses.map(|pose| pose.distance(step)).collect()
    }

    fn key(&self, clue: Clue, trace: &Trace, step: &Step) -> Option<Key> {
        let event = if self.reads_start {
            step.start?
        } else {
            step.end
        };
        let value = match clue {
            Clue::Site => 0,
            Clue::Ordinal => step.ordinal as i64,
            Clue::Round => (step.serial % Direction::ALL.len()) as i64,
            Clue::Variable(variable) => {
                // A loop's body may work out the direction after it starts.
                let at_end = trace
                    .value(step.end, variable)
                    .filter(|_| trace.value(event, variable).is_none());
                at_end.or(trace.value(event, variable))?.signed()?
            }
        };
        Some((trace.events[event].site, value))
    }

    /// Gives each group its nearest pose, and counts the steps that this explains. The groups that
    /// are most often right choose first, and one that is mostly wrong takes a direction left over.
    fn assign(&self, groups: &BTreeMap<Key, Group>) -> (BTreeMap<Key, Pose>, usize) {
        let mut order: Vec<_> = groups.iter().collect();
        order.sort_by_key(|(_, it)| {
            let exact = it.most_exact() * 100 / it.steps.max(1);
            (it.steps == 0, 100 - exact, it.is_turned())
        });
        // Four pieces of code cannot be meant for one direction, however well one of them mirrors it.
        let are_distinct = self.has_own_code
            && groups.len() == Direction::ALL.len()
            && order.iter().any(|(_, it)| !it.is_turned());
        let (mut poses, mut explained) = (BTreeMap::<Key, Pose>::new(), 0);
        for (&key, group) in order {
            let is_sure = group.most_exact() * 4 > group.steps * 3;
            let taken: Vec<Direction> = poses.values().map(|pose| pose.direction).collect();
            let mut choices = Vec::from_iter(self.poses().enumerate());
            choices.sort_by_key(|(index, pose)| {
                (
                    !is_sure && taken.contains(&pose.direction),
                    group.distance[*index],
                )
            });
            let (index, mut pose) = choices[0];
            if group.steps == 0 && taken.contains(&pose.direction) {
                continue;
            }
            explained += group.exact[index];
            let is_imperfect = group.is_turned() || group.most_exact() < group.steps;
            if are_distinct && is_imperfect && taken.contains(&pose.direction) {
                let left_over = choices
                    .iter()
                    .find(|(index, it)| *index < UNTURNED && !taken.contains(&it.direction));
                pose = left_over.map_or(pose, |(_, it)| *it);
            }
            poses.insert(key, pose);
        }
        (poses, explained)
    }

    /// Whether the program has code or an argument for several directions, but uses fewer than four.
    pub fn lacks_one(&self) -> bool {
        self.clue
            .as_ref()
            .is_some_and(|(_, poses)| (2..Direction::ALL.len()).contains(&poses.len()))
    }

    /// Whether one piece of code is given four directions, and two of them go the same way.
    pub fn repeats_one(&self) -> bool {
        let is_shared = |(clue, poses): &(Clue, BTreeMap<Key, Pose>)| {
            !matches!(clue, Clue::Site) && poses.len() == Direction::ALL.len()
        };
        self.clue.as_ref().is_some_and(is_shared) && !self.turns && !self.has_all()
    }

    /// Whether the program was seen to play each of the four directions.
    pub fn has_all(&self) -> bool {
        let poses = self.clue.iter().flat_map(|(_, poses)| poses.values());
        Direction::ALL
            .iter()
            .all(|&it| poses.clone().any(|pose| pose.direction == it))
    }

    pub fn turns(&self) -> bool {
        self.turns
    }

    pub fn variable(&self) -> Option<VariableId> {
        match self.clue {
            Some((Clue::Variable(variable), _)) => Some(variable),
            _ => None,
        }
    }

    /// What the program's other steps of this kind did.
    pub fn known(&self, trace: &Trace, step: &Step) -> Option<Pose> {
        let (clue, poses) = self.clue.as_ref()?;
        poses.get(&self.key(*clue, trace, step)?).copied()
    }

    /// The four moves, for a step that left its board as it was.
    pub fn unturned(&self) -> Vec<Pose> {
        self.poses().take(UNTURNED).collect()
    }

    /// The poses whose results are nearest to what the step made.
    pub fn nearest(&self, step: &Step) -> Vec<Pose> {
        let least = self.poses().map(|pose| pose.distance(step)).min();
        let poses = self.poses();
        poses
            .filter(|pose| Some(pose.distance(step)) == least)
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
            distance: [0; POSES],
            exact: [0; POSES],
            steps: 0,
        });
        group.steps += usize::from(!distances.is_empty());
        for (pose, &distance) in distances.iter().enumerate() {
            group.distance[pose] += distance;
            group.exact[pose] += usize::from(distance == 0);
        }
    }
    (groups.len() <= MAX_KEYS).then_some(groups)
}
