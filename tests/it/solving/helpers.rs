//! Limits that do not involve the clock, and independent checks of the solver's answers.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use slidebox::board::{Counts, Metric, Position, Step, notation};
use slidebox::game::Game;
use slidebox::puzzle::{Outcome, Puzzle};
use slidebox::solver::{Limits, Progress, SearchOutcome, SearchRequest, SearchResult};

use crate::support::blocks;

/// Limits with no time limit. The position limit is never reached, but having one makes the search
/// methods take turns by position count, so the clock has no effect at all.
pub fn clockless_limits() -> Limits {
    Limits {
        time: Duration::MAX,
        positions: 10_000_000_000,
        ..Limits::default()
    }
}

/// Limits that stop a search after about `positions`.
pub fn position_limit(positions: u64) -> Limits {
    Limits {
        positions,
        ..clockless_limits()
    }
}

/// Asks for a proven shortest solution from `start`, in the puzzle's own metric.
pub fn solve(puzzle: &Puzzle, start: &Position, limits: Limits) -> SearchResult {
    SearchRequest::new(puzzle, start).solve(limits, &Progress::default())
}

/// A script that is never won and never runs out of positions, because each step adds to a counter.
/// Its hook prints `searching` when the counter is 5.
pub fn endless_script() -> String {
    let rules = "
        variables = { n = 0 },
        won = function() return false end,
        move = function(board)
          if board:variable 'n' == 5 then print 'searching' end
          board:set_variable('n', board:variable 'n' + 1)
        end";
    blocks("A_", "", rules)
}

/// A position that `shortest_by_plain_search` has reached.
struct Node {
    position: Position,
    counts: Counts,
    /// The step that led here, which decides whether the next one starts a new move.
    last_step: Option<Step>,
}

/// The length of the shortest solution of the deal for seed 0, or `None` if there is none.
/// This takes single steps on whole positions, and shares no code with the solver.
pub fn shortest_by_plain_search(puzzle: &Puzzle, metric: Metric) -> Option<u32> {
    let mut queue = VecDeque::from([Node {
        position: puzzle.deal(0).unwrap(),
        counts: Counts::default(),
        last_step: None,
    }]);
    let mut seen = HashSet::new();
    while let Some(node) = queue.pop_front() {
        if !seen.insert((node.position.clone(), node.last_step)) {
            continue;
        }
        match puzzle.rules.outcome(&node.position).unwrap() {
            Outcome::Won => return Some(node.counts.get(metric)),
            Outcome::Lost => continue,
            Outcome::Open => {}
        }
        for step in puzzle.rules.candidates(&node.position) {
            let Some(position) = puzzle.rules.after(&node.position, step).unwrap() else {
                continue;
            };
            let next = Node {
                position,
                counts: node.counts.after(step),
                last_step: Some(step),
            };
            // A step that adds nothing to the length goes first, so the queue stays in order.
            if next.counts.get(metric) == node.counts.get(metric) {
                queue.push_front(next);
            } else {
                queue.push_back(next);
            }
        }
    }
    None
}

/// Asserts that `steps` win the deal for seed 0, when they are written as text and played in a
/// game.
#[track_caller]
pub fn assert_wins(puzzle: &Arc<Puzzle>, steps: &[Step]) {
    let moves = notation::write_moves(&puzzle.board, steps).join(" ");
    let mut game = Game::new(puzzle.clone(), 0).unwrap();
    game.play_text(&moves).unwrap();
    assert_eq!(puzzle.rules.outcome(game.position()), Ok(Outcome::Won));
}

/// Asserts that `result` is a solution that is not proven shortest, and returns its steps.
#[track_caller]
pub fn expect_unproven_solution(result: &SearchResult) -> &[Step] {
    match &result.outcome {
        SearchOutcome::Solved {
            steps,
            optimal: false,
        } => steps,
        other => panic!("expected an unproven solution, but got {other:?}"),
    }
}

/// Whether `result` is a solution that is proven shortest.
pub fn is_proven_solution(result: &SearchResult) -> bool {
    matches!(result.outcome, SearchOutcome::Solved { optimal: true, .. })
}
