//! Checks what must hold for every bundled puzzle, whatever its rules.

use std::sync::Arc;

use serde_json::json;
use slidebox::board::{Position, notation};
use slidebox::game::Game;
use slidebox::puzzle::{Outcome, Puzzle, Random, audit};
use slidebox::tween::Time;

use crate::support::{Folder, bundled, bundled_names, sample_of_bundled_names};

/// The seed with which every puzzle is dealt.
const SEED: u64 = 7;
/// How many random steps are tried in each puzzle. Some of them are illegal.
const RANDOM_STEPS: usize = 400;

/// Whether no piece is on a wall, and each piece has either as many cells as at the start or none.
/// A piece that starts off the board must come onto it as a single cell.
pub fn is_whole(puzzle: &Puzzle, position: &Position) -> bool {
    let board = &puzzle.board;
    let now = position.placements(board);
    let at_start = puzzle.start.placements(board);
    for (cells, start_cells) in now.iter().zip(&at_start) {
        let is_on_a_wall = cells.iter().any(|&cell| board[cell].wall);
        let changed_size = !cells.is_empty() && cells.len() != start_cells.len().max(1);
        if is_on_a_wall || changed_size {
            return false;
        }
    }
    true
}

/// The names of all the bundled puzzles, after checking that they were found.
fn all_ids() -> Vec<String> {
    let ids = bundled_names();
    assert!(ids.len() >= 45);
    ids
}

/// Tries random steps, and checks the pieces after each. Returns the legal steps as moves.
fn play_at_random(game: &mut Game, id: &str) -> Vec<String> {
    let puzzle = game.puzzle().clone();
    let mut random = Random::new(1);
    let mut moves = Vec::new();
    for _ in 0..RANDOM_STEPS {
        let candidates = puzzle.rules.candidates(game.position());
        if candidates.is_empty() {
            break;
        }
        let step = candidates[random.below(candidates.len() as u64) as usize];
        let mut gesture = game.gesture();
        if gesture.follow(&puzzle.rules, [step]).unwrap().is_ok() {
            game.commit(gesture, Time::ZERO).unwrap();
            moves.push(notation::write(&puzzle.board, step));
            assert!(is_whole(&puzzle, game.position()), "{id} after {moves:?}");
        }
    }
    moves
}

#[test]
fn every_puzzle_passes_its_audit_and_describes_itself() {
    for id in all_ids() {
        let puzzle = Arc::new(bundled(&id));
        assert_eq!(audit(&puzzle), [], "{id}");
        assert_eq!(puzzle.warnings, [], "{id}");

        let metadata = &puzzle.metadata;
        assert!(metadata.goal_text.is_some(), "{id}");
        assert!(metadata.creator.is_some(), "{id}");
        assert!(metadata.difficulty.is_some(), "{id}");
        assert!(!metadata.info.is_empty(), "{id}");
    }
}

#[test]
fn every_puzzle_deals_the_same_unfinished_board_for_the_same_seed() {
    for id in all_ids() {
        let game = Game::new(Arc::new(bundled(&id)), SEED).unwrap();
        let start = game.position();
        assert_eq!(*start, bundled(&id).deal(SEED).unwrap(), "{id}");
        let outcome = game.puzzle().rules.outcome(start);
        assert_eq!(outcome, Ok(Outcome::Open), "{id}");
    }
}

#[test]
fn random_play_keeps_pieces_whole_can_be_replayed_and_undoes_to_the_start() {
    let folder = Folder::new();
    for id in sample_of_bundled_names() {
        let puzzle = Arc::new(bundled(&id));
        let mut game = Game::new(puzzle.clone(), SEED).unwrap();
        let start = game.position().clone();
        let moves = play_at_random(&mut game, &id).join(" ");
        assert!(!moves.is_empty(), "{id}");

        let seed = SEED.to_string();
        let ran = folder.run(&["replay", &id, "--seed", &seed, "--moves", &moves, "--json"]);
        let board = json!(game.position().rows(&puzzle.board));
        assert_eq!(ran.json()[0]["board"], board, "{id}");

        while game.undo(Time::ZERO).is_some() {}
        assert_eq!(*game.position(), start, "{id}");
    }
}
