//! A fast stand-in for a `move` hook that seems only to permute the cells of a full board, in the
//! same way from every position.
//!
//! That is found out by sampling a few positions. So this space proves nothing, and its solutions
//! must be checked on the real rules.

use super::key::{BitField, FieldAllocator, Key};
use super::traits::{MoveTag, NO_TAG, Space};
use crate::board::{Board, Grab, PieceId, Position, Step};
use crate::puzzle::{Random, Rules};
use crate::solver::distances::distances_or_zero;
use crate::solver::limits::StopReason;
use crate::solver::tracker::LimitTracker;

/// How many positions besides the start must have the same permutations.
const SAMPLES: usize = 3;

/// How many random steps lie between one sampled position and the next.
const STEPS_BETWEEN_SAMPLES: usize = 20;

/// One piece going from one cell to another. Cells are given by index.
#[derive(Clone, Copy, PartialEq)]
struct Transfer {
    from: usize,
    to: usize,
}

/// What one step does: a transfer for each piece that it moves.
type Permutation = Vec<Transfer>;

/// The different permutations that the legal steps from one position make.
#[derive(Default)]
struct Sample {
    permutations: Vec<Permutation>,
    /// For each permutation, a step that makes it.
    steps: Vec<Step>,
}

/// A space in which each move is a fixed permutation of the cells.
pub struct PermutationSpace<'a, const W: usize> {
    board: &'a Board,
    /// For each cell, the field that holds the index of its piece's kind, plus 1.
    cell_fields: Vec<BitField>,
    /// The moves, as they are made from the start position.
    moves: Sample,
    is_reversible: bool,
    goal: Position,
    goal_key: Key<W>,
    /// For each kind and each cell, the fewest moves to a cell that holds that kind in the goal.
    distances: Vec<Vec<u32>>,
}

impl<'a, const W: usize> PermutationSpace<'a, W> {
    /// Builds the space by trying the rules out. `None` means that the puzzle is not one of fixed
    /// permutations with a complete goal, or that its keys need more than `W` words.
    pub fn recognise(
        rules: &'a Rules,
        start: &Position,
        tracker: &LimitTracker,
    ) -> Result<Option<Self>, StopReason> {
        let board = rules.board();
        let mut allocator = FieldAllocator::default();
        let cell_fields: Vec<BitField> = board
            .cells()
            .map(|_| allocator.allocate_for(board.pieces().len()))
            .collect();
        if allocator.words() > W {
            return Ok(None);
        }
        let Some(goal) = goal_of_full_board(rules, start) else {
            return Ok(None);
        };
        let Some(moves) = sample(rules, start, tracker)? else {
            return Ok(None);
        };
        if !is_same_elsewhere(rules, start, &moves.permutations, tracker)? {
            return Ok(None);
        }
        Ok(Some(Self {
            board,
            is_reversible: all_have_inverses(&moves.permutations),
            goal_key: encode(board, &cell_fields, &goal),
            distances: distances_by_kind(board, &moves.permutations, &goal),
            cell_fields,
            moves,
            goal,
        }))
    }

    /// The winning position.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// For each move and each cell, the cell that its piece goes to.
    pub fn cell_mappings(&self) -> Vec<Vec<usize>> {
        let mut mappings = Vec::new();
        for permutation in &self.moves.permutations {
            let mut mapping: Vec<usize> = (0..self.cell_fields.len()).collect();
            for transfer in permutation {
                mapping[transfer.from] = transfer.to;
            }
            mappings.push(mapping);
        }
        mappings
    }

    /// The step that makes a move from the start position. `index` is as in `cell_mappings`.
    pub fn step_from_start(&self, index: usize) -> Step {
        self.moves.steps[index]
    }
}

impl<const W: usize> Space<W> for PermutationSpace<'_, W> {
    fn key(&self, position: &Position) -> Key<W> {
        encode(self.board, &self.cell_fields, position)
    }

    fn position(&self, key: &Key<W>) -> Position {
        let mut position = self.goal.clone();
        let mut unplaced: Vec<PieceId> = self.board.pieces().collect();
        for (cell, field) in self.board.cells().zip(&self.cell_fields) {
            let index = unplaced
                .iter()
                .position(|&piece| field_value(self.board, piece) == field.get(key));
            let piece = index.map(|index| unplaced.swap_remove(index));
            position.fill(&[cell], piece);
        }
        position
    }

    fn expand(&self, key: &Key<W>, _: MoveTag, mut emit: impl FnMut(Key<W>, MoveTag)) {
        for permutation in &self.moves.permutations {
            let mut next = *key;
            for transfer in permutation {
                let value = self.cell_fields[transfer.from].get(key);
                self.cell_fields[transfer.to].set(&mut next, value);
            }
            emit(next, NO_TAG);
        }
    }

    fn is_won(&self, key: &Key<W>) -> bool {
        *key == self.goal_key
    }

    /// Adds up the triangular number of each piece's distance, so that far pieces weigh the most.
    fn estimate(&self, key: &Key<W>) -> u32 {
        let mut sum = 0;
        for (cell, field) in self.cell_fields.iter().enumerate() {
            let kind = field.get(key) as usize - 1;
            let distance = self.distances[kind][cell];
            sum += distance * (distance + 1) / 2;
        }
        sum
    }

    fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    fn winning_keys(&self) -> Option<Vec<Key<W>>> {
        Some(vec![self.goal_key])
    }
}

/// The value of the field of a cell that holds `piece`.
fn field_value(board: &Board, piece: PieceId) -> u64 {
    board[piece].kind.index() as u64 + 1
}

fn encode<const W: usize>(board: &Board, cell_fields: &[BitField], position: &Position) -> Key<W> {
    let mut key = [0; W];
    for (cell, field) in board.cells().zip(cell_fields) {
        if let Some(piece) = position.at(cell) {
            field.xor(&mut key, field_value(board, piece));
        }
    }
    key
}

/// The one winning position. `None` unless every cell holds a one-cell piece with a target, and
/// nothing but the pieces' cells decides the game.
fn goal_of_full_board(rules: &Rules, start: &Position) -> Option<Position> {
    let board = rules.board();
    if rules.won_hook.is_some() || rules.lost_hook.is_some() || !board.variables().is_empty() {
        return None;
    }
    let is_full = board.pieces().len() == board.cells().len()
        && start.placements(board).iter().all(|cells| cells.len() == 1);
    if !is_full {
        return None;
    }
    rules.goal.as_ref()?.whole_position(board, start)
}

/// Tries every step from `position`. `None` means that one of them is not a permutation.
fn sample(
    rules: &Rules,
    position: &Position,
    tracker: &LimitTracker,
) -> Result<Option<Sample>, StopReason> {
    // Steps are ordered by cell and not by piece, so that samples of any positions can be compared.
    let mut steps = rules.candidates(position);
    steps.sort_by_cached_key(|step| (grab_by_cell(position, step.grab), step.direction));
    let mut sample = Sample::default();
    for step in steps {
        tracker.check()?;
        let Some(next) = rules.after(position, step)? else {
            continue;
        };
        let Some(permutation) = permutation_between(rules.board(), position, &next) else {
            return Ok(None);
        };
        if !sample.permutations.contains(&permutation) {
            sample.permutations.push(permutation);
            sample.steps.push(step);
        }
    }
    Ok(Some(sample))
}

/// Replaces a grab of a piece by a grab of its cell. `None` means that it is off the board.
fn grab_by_cell(position: &Position, grab: Grab) -> Option<Grab> {
    match grab {
        Grab::Piece(piece) => position.cells_of(piece).first().copied().map(Grab::Cell),
        other => Some(other),
    }
}

/// Where each piece has gone. `None` means that a cell was vacant, or that a piece has been
/// removed.
fn permutation_between(board: &Board, before: &Position, after: &Position) -> Option<Permutation> {
    let placements = after.placements(board);
    let mut permutation = Permutation::new();
    for from in board.cells() {
        let piece = before.at(from)?;
        let to = *placements[piece.index()].first()?;
        if from != to {
            permutation.push(Transfer {
                from: from.index(),
                to: to.index(),
            });
        }
    }
    Some(permutation)
}

/// Whether a few positions along a random walk from `start` also have the `expected` permutations.
fn is_same_elsewhere(
    rules: &Rules,
    start: &Position,
    expected: &[Permutation],
    tracker: &LimitTracker,
) -> Result<bool, StopReason> {
    let mut position = start.clone();
    let mut random = Random::new(0);
    for _ in 0..SAMPLES {
        for _ in 0..STEPS_BETWEEN_SAMPLES {
            let steps = rules.candidates(&position);
            let choice = random.below(steps.len() as u64) as usize;
            let Some(&step) = steps.get(choice) else {
                return Ok(false);
            };
            if let Some(next) = rules.after(&position, step)? {
                position = next;
            }
        }
        let found = sample(rules, &position, tracker)?;
        if found.is_none_or(|found| found.permutations != expected) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn all_have_inverses(permutations: &[Permutation]) -> bool {
    let has_inverse = |permutation| permutations.iter().any(|other| undoes(other, permutation));
    permutations.iter().all(has_inverse)
}

fn undoes(inverse: &Permutation, permutation: &Permutation) -> bool {
    let is_undone = |transfer: &Transfer| {
        inverse.contains(&Transfer {
            from: transfer.to,
            to: transfer.from,
        })
    };
    inverse.len() == permutation.len() && permutation.iter().all(is_undone)
}

/// For each kind and each cell, the fewest moves that take a piece from there to a cell that holds
/// that kind in `goal`. The distance is 0 if no moves do.
fn distances_by_kind(
    board: &Board,
    permutations: &[Permutation],
    goal: &Position,
) -> Vec<Vec<u32>> {
    let mut predecessors = vec![Vec::new(); board.cells().len()];
    for transfer in permutations.iter().flatten() {
        predecessors[transfer.to].push(transfer.from);
    }
    // A kind has the index of its first piece, so there are as many indices as pieces.
    let mut goal_cells = vec![Vec::new(); board.pieces().len()];
    for cell in board.cells() {
        if let Some(piece) = goal.at(cell) {
            goal_cells[board[piece].kind.index()].push(cell.index());
        }
    }
    goal_cells
        .into_iter()
        .map(|cells| distances_or_zero(&predecessors, cells))
        .collect()
}
