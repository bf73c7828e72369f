//! Plain searches through a puzzle's own rules, so that tests can play to a win.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use slidebox::board::{Position, Step};
use slidebox::game::{Gesture, reach};
use slidebox::puzzle::{Outcome, Puzzle};

fn after(puzzle: &Puzzle, position: &Position, steps: &[Step]) -> Option<Position> {
    let mut gesture = Gesture::from(position.clone());
    gesture
        .follow(&puzzle.rules, steps.iter().copied())
        .unwrap()
        .ok()?;
    Some(gesture.position().clone())
}

fn is_won(puzzle: &Puzzle, position: &Position) -> bool {
    puzzle.rules.outcome(position).unwrap() == Outcome::Won
}

/// A solution in the fewest moves, each as its steps.
pub fn fewest_moves(puzzle: &Puzzle) -> Vec<Vec<Step>> {
    let board = &puzzle.board;
    let key = |position: &Position| {
        let placements = board.pieces().zip(position.placements(board));
        let mut key: Vec<_> = placements
            .map(|(piece, cells)| (board[piece].kind, cells[0]))
            .collect();
        key.sort();
        key
    };
    let (mut queue, mut seen) = (
        VecDeque::from([(puzzle.start.clone(), Vec::new())]),
        HashSet::new(),
    );
    while let Some((position, moves)) = queue.pop_front() {
        if is_won(puzzle, &position) {
            return moves;
        }
        for &grab in &puzzle.rules.grabs {
            for route in reach::routes(&puzzle.rules, &position, grab).unwrap() {
                let next = after(puzzle, &position, &route.steps).unwrap();
                if seen.insert(key(&next)) {
                    queue.push_back((next, [moves.clone(), vec![route.steps]].concat()));
                }
            }
        }
    }
    panic!("there is no solution");
}

/// Some solution of a tile puzzle, as the arrow keys to press.
pub fn tile_solution(puzzle: &Puzzle, start: &Position) -> Vec<&'static str> {
    let board = &puzzle.board;
    let disorder = |position: &Position| -> usize {
        let distance = |cell| {
            let home = &board[puzzle.start.cells_of(position.at(cell)?)[0]];
            Some(home.row.abs_diff(board[cell].row) + home.column.abs_diff(board[cell].column))
        };
        board.cells().filter_map(distance).sum()
    };
    let (mut nodes, mut seen) = (vec![(start.clone(), Vec::new())], HashSet::new());
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, node))) = open.pop() {
        let (position, keys) = nodes[node].clone();
        if is_won(puzzle, &position) {
            return keys;
        }
        for step in puzzle.rules.candidates(&position) {
            if let Some(next) =
                after(puzzle, &position, &[step]).filter(|next| seen.insert(next.clone()))
            {
                let key = ["Up", "Down", "Left", "Right"][step.direction.index()];
                open.push(Reverse((keys.len() + 5 * disorder(&next), nodes.len())));
                nodes.push((next, [&keys[..], &[key]].concat()));
            }
        }
    }
    panic!("there is no solution");
}
