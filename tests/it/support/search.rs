//! Simple searches through a puzzle's own rules, so that tests can play to a win without relying
//! on the solver.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use slidebox::board::{Cell, Kind, Position, Step};
use slidebox::game::{Gesture, reach};
use slidebox::puzzle::{Outcome, Puzzle};

/// The arrow key for each direction of a tile puzzle, in the order of the board's directions.
const ARROW_KEYS: [&str; 4] = ["Up", "Down", "Left", "Right"];

/// `tile_solution` weighs the distance left this much more than the keys pressed so far, which
/// makes it quick, at some cost in length.
const DISTANCE_WEIGHT: usize = 5;

/// Finds a solution in the fewest moves, and returns the steps of each move.
///
/// Every piece must stay on the board. This panics if there is no solution.
pub fn fewest_moves(puzzle: &Puzzle) -> Vec<Vec<Step>> {
    let mut queue = VecDeque::from([(puzzle.start.clone(), Vec::new())]);
    let mut seen = HashSet::new();
    while let Some((position, moves)) = queue.pop_front() {
        if is_won(puzzle, &position) {
            return moves;
        }
        for &grab in &puzzle.rules.grabs {
            for route in reach::routes(&puzzle.rules, &position, grab).unwrap() {
                let next = after_steps(puzzle, &position, &route.steps).unwrap();
                if seen.insert(kinds_and_cells(puzzle, &next)) {
                    let mut next_moves = moves.clone();
                    next_moves.push(route.steps);
                    queue.push_back((next, next_moves));
                }
            }
        }
    }
    panic!("there is no solution");
}

/// A position that `tile_solution` has reached.
#[derive(Clone)]
struct TileNode {
    position: Position,
    /// The arrow keys that lead to the position.
    keys: Vec<&'static str>,
}

/// Finds some solution of a tile puzzle from `start`, and returns the arrow keys to press.
///
/// The puzzle's own start must be its solved position. This panics if there is no solution.
pub fn tile_solution(puzzle: &Puzzle, start: &Position) -> Vec<&'static str> {
    let mut nodes = vec![TileNode {
        position: start.clone(),
        keys: Vec::new(),
    }];
    let mut seen = HashSet::new();
    // Each entry is a priority and an index into `nodes`.
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, index))) = queue.pop() {
        let node = nodes[index].clone();
        if is_won(puzzle, &node.position) {
            return node.keys;
        }
        for step in puzzle.rules.candidates(&node.position) {
            let Some(position) = after_steps(puzzle, &node.position, &[step]) else {
                continue;
            };
            if !seen.insert(position.clone()) {
                continue;
            }
            let distance = manhattan_distance(puzzle, &position);
            let priority = node.keys.len() + DISTANCE_WEIGHT * distance;
            queue.push(Reverse((priority, nodes.len())));
            let mut keys = node.keys.clone();
            keys.push(ARROW_KEYS[step.direction.index()]);
            nodes.push(TileNode { position, keys });
        }
    }
    panic!("there is no solution");
}

/// The position after `steps` are played as one gesture, or `None` if one of them is illegal.
fn after_steps(puzzle: &Puzzle, position: &Position, steps: &[Step]) -> Option<Position> {
    let mut gesture = Gesture::from(position.clone());
    let followed = gesture.follow(&puzzle.rules, steps.iter().copied());
    match followed.unwrap() {
        Ok(_) => Some(gesture.position().clone()),
        Err(_) => None,
    }
}

fn is_won(puzzle: &Puzzle, position: &Position) -> bool {
    puzzle.rules.outcome(position).unwrap() == Outcome::Won
}

/// The kind and first cell of each piece, sorted, so that swapping pieces of one kind changes
/// nothing.
fn kinds_and_cells(puzzle: &Puzzle, position: &Position) -> Vec<(Kind, Cell)> {
    let board = &puzzle.board;
    let mut pairs = Vec::new();
    for (piece, cells) in board.pieces().zip(position.placements(board)) {
        pairs.push((board[piece].kind, cells[0]));
    }
    pairs.sort();
    pairs
}

/// The sum of the rows and columns between each tile and its cell in the puzzle's start.
fn manhattan_distance(puzzle: &Puzzle, position: &Position) -> usize {
    let board = &puzzle.board;
    let mut sum = 0;
    for cell in board.cells() {
        if let Some(piece) = position.at(cell) {
            let here = &board[cell];
            let goal = &board[puzzle.start.cells_of(piece)[0]];
            sum += goal.row.abs_diff(here.row) + goal.column.abs_diff(here.column);
        }
    }
    sum
}
