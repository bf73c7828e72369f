//! Finds the way on which a puzzle's only piece that can be grabbed walks to a clicked cell.

use std::collections::{HashMap, VecDeque};

use super::Gesture;
use crate::board::{Board, Cell, Grab, Owner, PieceId, Placement, Position, Step};
use crate::puzzle::{BudgetKind, Diagnostic, Rules};

/// A search tries about this many states of its piece at most, unless the board has more cells.
const MAX_STATES: usize = 4096;

/// The most states in which a piece is tried on the same cells. A die has this many.
const MAX_STATES_PER_PLACEMENT: usize = 24;

/// The piece that the player can grab, if nothing else can be grabbed.
pub fn only_grabbable_piece(rules: &Rules, position: &Position) -> Option<PieceId> {
    let grabs = rules.grabs.iter().copied();
    let mut grabbable = grabs.filter(|&grab| rules.can_grab(position, grab));
    match (grabbable.next(), grabbable.next()) {
        (Some(Grab::Piece(piece)), None) => Some(piece),
        _ => None,
    }
}

/// The gesture with the fewest steps that brings `piece` onto `target` and disturbs nothing else, or
/// `None` if there is no such way.
///
/// No step may move another piece. Only the last may change a property of another piece or of a
/// cell, so that a click on a key picks it up. A way on which the board's variables change, as
/// fuel does, is taken only if there is no other.
///
/// The search has a budget of its own, and gives up with an error if it runs past that.
pub fn shortest_walk(
    rules: &Rules,
    position: &Position,
    piece: PieceId,
    target: Cell,
) -> Result<Option<Gesture>, Diagnostic> {
    let _budget = rules.budget.open_separately(BudgetKind::Input);
    let mut search = WalkSearch {
        rules,
        piece,
        target,
        tolerated: Disturbance::Nothing,
        has_skipped_variables: false,
    };
    let mut steps = search.run(position)?;
    if steps.is_none() && search.has_skipped_variables {
        search.tolerated = Disturbance::Variables;
        steps = search.run(position)?;
    }
    let Some(steps) = steps else {
        return Ok(None);
    };
    let mut gesture = Gesture::from(position.clone());
    let is_legal = gesture.follow(rules, steps)?.is_ok();
    Ok(is_legal.then_some(gesture))
}

/// What a step changes apart from the piece that takes it, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Disturbance {
    Nothing,
    Variables,
    Properties,
    OtherPieces,
}

/// A breadth-first search over the places of one piece.
struct WalkSearch<'a> {
    rules: &'a Rules,
    piece: PieceId,
    target: Cell,
    /// The most that a step before the last may disturb.
    tolerated: Disturbance,
    /// Whether a step has been skipped only because it changes variables.
    has_skipped_variables: bool,
}

/// A position that the search has reached, with the steps that lead to it.
struct Reached {
    position: Position,
    steps: Vec<Step>,
}

impl WalkSearch<'_> {
    fn run(&mut self, start: &Position) -> Result<Option<Vec<Step>>, Diagnostic> {
        let board = self.rules.board();
        let grab = Grab::Piece(self.piece);
        let mut seen = SeenStates::new(board, self.piece);
        seen.insert(start);
        let mut queue = VecDeque::from([Reached {
            position: start.clone(),
            steps: Vec::new(),
        }]);
        // A piece that turns or bends can have millions of placements, so the search has a limit.
        let max_placements = board.cells().len() * board.directions().len();
        while let Some(reached) = queue.pop_front()
            && seen.by_placement.len() <= max_placements
        {
            for direction in board.directions() {
                let step = Step { grab, direction };
                let mut gesture = Gesture::from(reached.position.clone());
                if gesture.follow(self.rules, [step])?.is_err() {
                    continue;
                }
                let disturbance = self.disturbance_of(board, &gesture);
                let cells = gesture.position().cells_of(self.piece);
                let steps_with_this = || [&reached.steps[..], &[step]].concat();
                if cells.contains(&self.target) && disturbance < Disturbance::OtherPieces {
                    return Ok(Some(steps_with_this()));
                }
                if disturbance > self.tolerated {
                    self.has_skipped_variables |= disturbance == Disturbance::Variables;
                } else if seen.insert(gesture.position()) {
                    queue.push_back(Reached {
                        position: gesture.position().clone(),
                        steps: steps_with_this(),
                    });
                }
            }
        }
        Ok(None)
    }

    /// The most that a gesture changes, apart from the walking piece.
    fn disturbance_of(&self, board: &Board, gesture: &Gesture) -> Disturbance {
        let log = gesture.step_log();
        if log.shifts().any(|shift| shift.piece != self.piece) {
            return Disturbance::OtherPieces;
        }
        let mut worst = Disturbance::Nothing;
        for assignment in log.changes().flat_map(|change| &change.assignments) {
            let disturbance = match board.variables()[assignment.variable].owner {
                Owner::Piece(owner) if owner == self.piece => Disturbance::Nothing,
                Owner::CellOrder(_) => Disturbance::Nothing,
                Owner::Board | Owner::Chance => Disturbance::Variables,
                Owner::Piece(_) | Owner::Cell(_) => Disturbance::Properties,
            };
            worst = worst.max(disturbance);
        }
        worst
    }
}

/// The states in which a search has met its piece. A state is the piece's cells and its properties,
/// such as the face that a die shows.
struct SeenStates {
    piece: PieceId,
    /// The indices of the piece's properties among the board's variables.
    properties: Vec<usize>,
    /// Without this limit, a property that counts steps would make the search endless.
    max_per_placement: usize,
    /// The values that the properties have had on each placement.
    by_placement: HashMap<Placement, Vec<Vec<i32>>>,
}

impl SeenStates {
    fn new(board: &Board, piece: PieceId) -> Self {
        let variables = board.variables();
        let is_property = |&index: &usize| variables[index].owner == Owner::Piece(piece);
        Self {
            piece,
            properties: (0..variables.len()).filter(is_property).collect(),
            max_per_placement: (MAX_STATES / board.cells().len())
                .clamp(1, MAX_STATES_PER_PLACEMENT),
            by_placement: HashMap::new(),
        }
    }

    /// Adds the piece's state in `position`, and returns whether the search should go on from it.
    fn insert(&mut self, position: &Position) -> bool {
        let properties = self.properties.iter();
        let values: Vec<i32> = properties.map(|&index| position.value(index)).collect();
        let placement = position.cells_of(self.piece);
        let states = self.by_placement.entry(placement).or_default();
        if states.len() == self.max_per_placement || states.contains(&values) {
            return false;
        }
        states.push(values);
        true
    }
}
