//! A quick stand-in for a `move` hook that seems only to permute the cells of a full board, the same way in
//! any position. That is found by trial, so it proves nothing, and a solution must be tried on the real rules.

use crate::board::{Cell, Grab, PieceId, Position, Step};
use crate::puzzle::{Outcome, Random, Rules};
use crate::solver::limits::{Meter, StopReason};
use crate::solver::search::commutators::Turns;
use crate::solver::space::{BitPlan, Bits, Key, NO_TAG, Space, Tag};

const TRIALS: usize = 3;

/// The cells whose pieces a step moves, each with where it sends them.
type Permutation = Vec<(usize, usize)>;

/// With the step that makes each.
type Trial = (Vec<Permutation>, Vec<Step>);

pub struct Cycles<'a, const W: usize> {
    rules: &'a Rules,
    /// Each holds the kind of the piece on that cell, counted from 1.
    cells: Vec<Bits>,
    turns: Vec<Permutation>,
    /// The step that makes each turn from the start.
    steps: Vec<Step>,
    goal: Position,
    won: Key<W>,
    reversible: bool,
    /// For each kind, the turns from each cell to the nearest that wants that kind.
    distances: Vec<Vec<u32>>,
}

/// What each step does, in an order that goes by the cell that is grabbed, or that the grabbed piece is on.
fn turns(rules: &Rules, position: &Position, meter: &Meter) -> Result<Option<Trial>, StopReason> {
    let (board, mut steps) = (rules.board(), rules.candidates(position));
    steps.sort_by_cached_key(|&Step { grab, direction }| match grab {
        Grab::Piece(piece) => (
            position.cells_of(piece).first().copied().map(Grab::Cell),
            direction,
        ),
        grab => (Some(grab), direction),
    });
    let (mut turns, mut makers) = (Vec::new(), Vec::new());
    for step in steps {
        meter.count(0)?;
        let Some(next) = rules.after(position, step)? else {
            continue;
        };
        let placements = next.placements(board);
        let sent = |cell: Cell| {
            Some((
                cell.index(),
                placements[position.at(cell)?.index()].first()?.index(),
            ))
        };
        let Some(mut turn) = board.cells().map(sent).collect::<Option<Permutation>>() else {
            return Ok(None);
        };
        turn.retain(|(from, to)| from != to);
        if !turns.contains(&turn) {
            turns.push(turn);
            makers.push(step);
        }
    }
    Ok(Some((turns, makers)))
}

impl<'a, const W: usize> Cycles<'a, W> {
    pub fn find(
        rules: &'a Rules,
        start: &Position,
        meter: &Meter,
    ) -> Result<Option<Self>, StopReason> {
        let (board, mut plan) = (rules.board(), BitPlan::default());
        let cells: Vec<Bits> = board
            .cells()
            .map(|_| plan.take_for(board.pieces().len()))
            .collect();
        let simple =
            rules.won_hook.is_none() && rules.lost_hook.is_none() && board.variables().is_empty();
        let full = board.pieces().len() == board.cells().len()
            && start.placements(board).iter().all(|it| it.len() == 1);
        let goal = rules
            .goal
            .as_ref()
            .filter(|_| simple && full && plan.words() <= W)
            .and_then(|it| it.whole_position(board, start));
        let Some((goal, Some((found, steps)))) = goal
            .map(|goal| Ok::<_, StopReason>((goal, turns(rules, start, meter)?)))
            .transpose()?
        else {
            return Ok(None);
        };
        let (mut position, mut random) = (start.clone(), Random::new(0));
        for _ in 0..TRIALS {
            for _ in 0..20 {
                let steps = rules.candidates(&position);
                let Some(&step) = steps.get(random.below(steps.len() as u64) as usize) else {
                    return Ok(None);
                };
                position = rules.after(&position, step)?.unwrap_or(position);
            }
            if turns(rules, &position, meter)?.is_none_or(|(turns, _)| turns != found) {
                return Ok(None);
            }
        }
        let mut arrivals = vec![Vec::new(); cells.len()];
        found
            .iter()
            .flatten()
            .for_each(|&(from, to)| arrivals[to].push(from));
        let homes = |kind: PieceId| {
            let goal = &goal;
            board.cells().filter(move |&cell| {
                goal.at(cell)
                    .is_some_and(|it| board[it].kind.index() == kind.index())
            })
        };
        let distances = board
            .pieces()
            .map(|kind| crate::solver::distances(&arrivals, homes(kind).map(Cell::index)))
            .collect();
        let undoes = |turn: &Permutation, back: &Permutation| {
            turn.len() == back.len() && turn.iter().all(|&(from, to)| back.contains(&(to, from)))
        };
        let reversible = found
            .iter()
            .all(|turn| found.iter().any(|back| undoes(turn, back)));
        let space = Self {
            reversible,
            rules,
            cells,
            turns: found,
            steps,
            goal,
            won: [0; W],
            distances,
        };
        Ok(Some(Self {
            won: space.key(&space.goal),
            ..space
        }))
    }

    /// A long solution that takes no search, if it wins by the real rules. `start` is the one that was given to `find`.
    pub fn constructed(&self, start: &Position, meter: &Meter) -> Option<Vec<Step>> {
        let (rules, board) = (self.rules, self.rules.board());
        let mapping = |turn: &Permutation| {
            let mut mapping: Vec<usize> = (0..self.cells.len()).collect();
            turn.iter().for_each(|&(from, to)| mapping[from] = to);
            mapping
        };
        let kinds = |position: &Position| -> Vec<_> {
            board
                .cells()
                .map(|cell| position.at(cell).map(|piece| board[piece].kind))
                .collect()
        };
        let (have, want) = (kinds(start), kinds(&self.goal));
        let astray = || (0..have.len()).filter(|&cell| have[cell] != want[cell]);
        let (mut homes, mut free): (Vec<usize>, Vec<usize>) =
            ((0..have.len()).collect(), astray().collect());
        for cell in astray() {
            homes[cell] = free.remove(free.iter().position(|&home| want[home] == have[cell])?);
        }
        let fork = |cell: usize| {
            Some([
                cell,
                have[..cell].iter().position(|&kind| kind == have[cell])?,
            ])
        };
        let turns = Turns::new(self.turns.iter().map(mapping).collect())?;
        let (mut position, mut steps) = (start.clone(), Vec::new());
        for turn in turns.sort(homes, (0..have.len()).find_map(fork), meter)? {
            let mut step = self.steps[turn];
            if let Grab::Piece(piece) = &mut step.grab {
                *piece = position.at(*start.cells_of(*piece).first()?)?;
            }
            meter.count(0).ok()?;
            position = rules.after(&position, step).ok()??;
            steps.push(step);
            if rules.outcome(&position) == Ok(Outcome::Won) {
                return Some(steps);
            }
        }
        None
    }
}

impl<const W: usize> Space<W> for Cycles<'_, W> {
    fn key(&self, position: &Position) -> Key<W> {
        let (board, mut key) = (self.rules.board(), [0; W]);
        for (cell, bits) in board.cells().zip(&self.cells) {
            bits.toggle(
                &mut key,
                position
                    .at(cell)
                    .map_or(0, |piece| board[piece].kind.index() as u64 + 1),
            );
        }
        key
    }

    fn position(&self, key: &Key<W>) -> Position {
        let (board, mut position) = (self.rules.board(), self.goal.clone());
        let mut unplaced: Vec<PieceId> = board.pieces().collect();
        for (cell, bits) in board.cells().zip(&self.cells) {
            let alike = unplaced
                .iter()
                .position(|&piece| board[piece].kind.index() as u64 + 1 == bits.get(key));
            position.fill(&[cell], alike.map(|index| unplaced.swap_remove(index)));
        }
        position
    }

    fn expand(&self, key: &Key<W>, _: Tag, mut emit: impl FnMut(Key<W>, Tag)) {
        for turn in &self.turns {
            let mut next = *key;
            turn.iter().for_each(|&(from, to)| {
                self.cells[to].toggle(
                    &mut next,
                    self.cells[from].get(key) ^ self.cells[to].get(key),
                )
            });
            emit(next, NO_TAG);
        }
    }

    fn is_won(&self, key: &Key<W>) -> bool {
        *key == self.won
    }

    fn estimate(&self, key: &Key<W>) -> u32 {
        let distance =
            |(cell, bits): (usize, &Bits)| self.distances[bits.get(key) as usize - 1][cell];
        self.cells
            .iter()
            .enumerate()
            .map(distance)
            .map(|distance| distance * (distance + 1) / 2)
            .sum()
    }

    fn is_reversible(&self) -> bool {
        self.reversible
    }

    fn goals(&self) -> Option<Vec<Key<W>>> {
        Some(vec![self.won])
    }
}
