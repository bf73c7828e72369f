//! What holds for every bundled puzzle, whatever its rules.

use std::sync::Arc;

use slidebox::board::{Position, notation};
use slidebox::game::Game;
use slidebox::puzzle::{Outcome, Puzzle, Random, audit};
use slidebox::tween::Time;

use crate::support::{Folder, bundled, bundled_names};

/// No piece is on a wall, and each has all the cells that it began with, or none.
pub fn is_whole(puzzle: &Puzzle, position: &Position) -> bool {
    let board = &puzzle.board;
    let mut pieces = position
        .placements(board)
        .into_iter()
        .zip(puzzle.start.placements(board));
    pieces.all(|(now, first)| {
        now.iter().all(|&cell| !board[cell].wall) && [0, first.len()].contains(&now.len())
    })
}

#[test]
fn each_deals_repeatably_stays_whole_in_random_play_replays_and_undoes_to_its_start() {
    let (folder, ids) = (Folder::new(), bundled_names());
    assert!(ids.len() >= 45);
    for id in ids {
        let puzzle = Arc::new(bundled(&id));
        assert_eq!([audit(&puzzle), puzzle.warnings.clone()], [[], []], "{id}");
        let metadata = &puzzle.metadata;
        assert!(
            metadata.goal.is_some()
                && metadata.creator.is_some()
                && metadata.difficulty.is_some()
                && !metadata.info.is_empty(),
            "{id}"
        );
        let mut game = Game::new(puzzle.clone(), 7).unwrap();
        let start = game.position().clone();
        assert_eq!(start, bundled(&id).deal(7).unwrap(), "{id}");
        assert_eq!(puzzle.rules.outcome(&start), Ok(Outcome::Open), "{id}");

        let (mut random, mut moves) = (Random::new(1), Vec::new());
        for _ in 0..400 {
            let (steps, mut gesture) = (puzzle.rules.candidates(game.position()), game.gesture());
            let Some(&step) = steps.get(random.below(steps.len() as u64) as usize) else {
                break;
            };
            if gesture.follow(&puzzle.rules, [step]).unwrap().is_ok() {
                game.commit(gesture, Time::ZERO).unwrap();
                moves.push(notation::write(&puzzle.board, step));
                assert!(is_whole(&puzzle, game.position()), "{id} after {moves:?}");
            }
        }
        assert!(!moves.is_empty(), "{id}");
        let replayed = folder
            .run(&[
                "replay",
                &id,
                "--seed",
                "7",
                "--moves",
                &moves.join(" "),
                "--json",
            ])
            .json();
        assert_eq!(
            replayed[0]["board"],
            serde_json::json!(game.position().rows(&puzzle.board)),
            "{id}"
        );
        while game.undo(Time::ZERO).is_some() {}
        assert_eq!(*game.position(), start, "{id}");
    }
}
