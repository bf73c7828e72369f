//! Two quick searches for whoever must compare thousands of small levels. One measures a start, and
//! the other looks for a harder start among the positions that can be reached from it.

use super::enumerate::{HardestPosition, could_be_start};
use super::exploration::Exploration;
use super::move_graph::Node;
use crate::board::Position;
use crate::solver::limits::StopReason;
use crate::solver::request::SearchRequest;
use crate::solver::space::{Space, SpaceVisitor};
use crate::solver::tracker::LimitTracker;

/// How far a survey goes. Its unit of work takes about as long as finding one move in tables.
#[derive(Clone, Copy, Debug)]
pub struct SurveyLimits {
    /// The longest solution that is of interest.
    pub max_length: u32,
    /// The work after which the survey gives up.
    pub work: u64,
    /// The work after which a search for a harder start gives up, if it has solved the given one.
    pub work_once_solved: u64,
}

/// What a survey has found, and how much work that took.
pub struct Survey<T> {
    /// What the survey has found.
    pub finding: Finding<T>,
    /// How much work the survey did, in the unit of [`SurveyLimits`].
    pub work: u64,
}

/// How a survey ended.
pub enum Finding<T> {
    /// The survey has its answer.
    Solved(T),
    /// There is no solution within [`SurveyLimits::max_length`].
    NoSolution,
    /// The survey ran out of work first.
    Unknown,
}

/// A shortest solution, and what lies on the way to it.
pub struct Measurement {
    /// The position at the start, and after each move of the solution.
    pub path: Vec<Position>,
    /// How many positions are nearer to the start than a win is.
    pub positions: usize,
    /// From how many of `positions` no play leads as far from the start as a win is.
    pub dead_ends: usize,
    /// In how many different positions a shortest solution can end.
    pub wins: usize,
}

impl Measurement {
    /// The length of the solution.
    pub fn length(&self) -> u32 {
        self.path.len() as u32 - 1
    }
}

/// The result of a search for a harder start.
pub struct HardestStart {
    /// The hardest start that was found, with the length of its shortest solution.
    pub hardest: HardestPosition,
    /// Whether every position was visited. If not, there may be harder starts.
    pub is_complete: bool,
    /// After an incomplete search, a possible start that is far from the given one.
    pub distant_start: Option<Position>,
}

/// What both surveys are given.
#[derive(Clone, Copy)]
pub struct Surveyor<'a> {
    /// The puzzle, its start and its metric.
    pub request: &'a SearchRequest<'a>,
    /// How far the survey goes.
    pub limits: SurveyLimits,
    /// The tracker that holds the survey to its time and its memory.
    pub tracker: &'a LimitTracker<'a>,
}

/// Finds a shortest solution in whichever space it is given, and counts the positions on the way.
pub struct Measurer<'a>(pub Surveyor<'a>);

/// Finds the hardest start in whichever space it is given.
pub struct HardestStartFinder<'a>(pub Surveyor<'a>);

impl SpaceVisitor for Measurer<'_> {
    type Output = Survey<Measurement>;

    fn visit<const W: usize>(&self, space: &impl Space<W>) -> Result<Self::Output, StopReason> {
        let Self(surveyor) = self;
        let mut exploration = surveyor.begin(space);
        let finding = match surveyor.expand_layers_to_win(&mut exploration)? {
            Finding::Solved(win) => Finding::Solved(measure(space, &exploration, win)),
            Finding::NoSolution => Finding::NoSolution,
            Finding::Unknown => Finding::Unknown,
        };
        surveyor.finish(finding, exploration.work())
    }
}

impl SpaceVisitor for HardestStartFinder<'_> {
    type Output = Survey<HardestStart>;

    fn visit<const W: usize>(&self, space: &impl Space<W>) -> Result<Self::Output, StopReason> {
        let Self(surveyor) = self;
        let mut exploration = surveyor.begin(space);
        while !exploration.is_complete() && exploration.work() < surveyor.work_limit(&exploration) {
            exploration.expand_next()?;
        }
        let finding = if exploration.is_complete() {
            match surveyor.hardest_of_all(space, &exploration) {
                Some(hardest) => Finding::Solved(HardestStart {
                    hardest,
                    is_complete: true,
                    distant_start: None,
                }),
                None => Finding::NoSolution,
            }
        } else {
            let farthest_first = (0..exploration.position_count() as Node).rev();
            match surveyor.hardest_on_solution(space, &exploration) {
                Some(hardest) => Finding::Solved(HardestStart {
                    hardest,
                    is_complete: false,
                    distant_start: surveyor.first_start(space, &exploration, farthest_first),
                }),
                None => Finding::Unknown,
            }
        };
        surveyor.finish(finding, exploration.work())
    }
}

impl<'a> Surveyor<'a> {
    fn begin<S: Space<W>, const W: usize>(&self, space: &'a S) -> Exploration<'a, S, W> {
        Exploration::new(space, self.tracker, self.request)
    }

    fn finish<T>(&self, finding: Finding<T>, work: u64) -> Result<Survey<T>, StopReason> {
        self.tracker.status()?;
        Ok(Survey { finding, work })
    }

    fn work_limit<S: Space<W>, const W: usize>(&self, exploration: &Exploration<S, W>) -> u64 {
        if exploration.wins.is_empty() {
            self.limits.work
        } else {
            self.limits.work.min(self.limits.work_once_solved)
        }
    }

    /// Expands whole layers until one has a move to a win, and returns that win.
    fn expand_layers_to_win<S: Space<W>, const W: usize>(
        &self,
        exploration: &mut Exploration<S, W>,
    ) -> Result<Finding<Node>, StopReason> {
        let mut depth = 0;
        while exploration.wins.is_empty() {
            if exploration.is_complete() || depth == self.limits.max_length {
                return Ok(Finding::NoSolution);
            }
            let layer_end = exploration.position_count();
            while exploration.moves.listed_count() < layer_end {
                if exploration.work() >= self.limits.work {
                    return Ok(Finding::Unknown);
                }
                exploration.expand_next()?;
            }
            depth += 1;
        }
        Ok(Finding::Solved(exploration.wins[0]))
    }

    /// Searches back from the wins of a complete exploration.
    fn hardest_of_all<S: Space<W>, const W: usize>(
        &self,
        space: &S,
        exploration: &Exploration<S, W>,
    ) -> Option<HardestPosition> {
        let wins = exploration.wins.clone();
        let layers = if space.is_reversible() {
            exploration.moves.layers_from(wins)
        } else {
            let reversed = exploration.moves.reversed(exploration.position_count());
            reversed.layers_from(wins)
        };
        self.hardest_in(space, exploration, &layers)
    }

    /// Looks along a shortest solution of the given start. In an incomplete exploration, only those
    /// positions have a known distance from a win.
    fn hardest_on_solution<S: Space<W>, const W: usize>(
        &self,
        space: &S,
        exploration: &Exploration<S, W>,
    ) -> Option<HardestPosition> {
        let path = exploration.path_to(*exploration.wins.first()?);
        let layers: Vec<Vec<Node>> = path.into_iter().rev().map(|node| vec![node]).collect();
        self.hardest_in(space, exploration, &layers)
    }

    /// The hardest possible start in `layers`, whose positions are 0, 1, 2, … moves from a win.
    fn hardest_in<S: Space<W>, const W: usize>(
        &self,
        space: &S,
        exploration: &Exploration<S, W>,
        layers: &[Vec<Node>],
    ) -> Option<HardestPosition> {
        let longest = self
            .limits
            .max_length
            .min(layers.len().checked_sub(1)? as u32);
        (0..=longest).rev().find_map(|solution_length| {
            let layer = layers[solution_length as usize].iter().copied();
            Some(HardestPosition {
                position: self.first_start(space, exploration, layer)?,
                solution_length,
            })
        })
    }

    /// The first of some positions that the script could have as its start, and accepts as one.
    fn first_start<S: Space<W>, const W: usize>(
        &self,
        space: &S,
        exploration: &Exploration<S, W>,
        nodes: impl Iterator<Item = Node>,
    ) -> Option<Position> {
        let SearchRequest { puzzle, start, .. } = self.request;
        let is_accepted = |position: &Position| {
            puzzle.accepts_start(position).unwrap_or_else(|error| {
                self.tracker.stop(error.into());
                true
            })
        };
        // The script's `accept` may be slow and seldom true.
        let most_work = 2 * self.limits.work;
        nodes
            .take_while(|_| exploration.work() <= most_work && self.tracker.check().is_ok())
            .map(|node| space.position(exploration.key(node)))
            .filter(|position| could_be_start(position, start, &puzzle.board))
            .find(is_accepted)
    }
}

/// Describes an exploration that has expanded exactly the positions that are nearer than `win`.
fn measure<S: Space<W>, const W: usize>(
    space: &S,
    exploration: &Exploration<S, W>,
    win: Node,
) -> Measurement {
    let position_count = exploration.position_count();
    let nearer_count = exploration.moves.listed_count();
    let last_layer = Vec::from_iter(nearer_count as Node..position_count as Node);
    let reversed = exploration.moves.reversed(position_count);
    let live_count: usize = reversed.layers_from(last_layer).iter().map(Vec::len).sum();
    let path = exploration.path_to(win).into_iter();
    Measurement {
        path: path
            .map(|node| space.position(exploration.key(node)))
            .collect(),
        positions: nearer_count,
        dead_ends: position_count - live_count,
        wins: exploration.wins.len(),
    }
}
