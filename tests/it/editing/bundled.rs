//! Every bundled puzzle in the editor: its verdict, and what random edits to it are saved as.

use slidebox::app::PointerEvent;
use slidebox::board::Metric;
use slidebox::library::Library;
use slidebox::puzzle::{Puzzle, Random};
use slidebox::solver::{Limits, Progress, SearchOutcome, SearchRequest};

use crate::support::{Folder, Player, SEARCH_LIMITS, bundled, drawn, sample_of_bundled_names};

const LIMITS: Limits = Limits {
    positions: 40_000,
    ..SEARCH_LIMITS
};

const EDITS_PER_PUZZLE: usize = 14;

/// Opens the editor, and holds tasks back so that no time goes on thumbnails.
fn editing(folder: &Folder, name: &str) -> Player {
    let mut player = Player::saving_with_limits(folder, name, LIMITS);
    settle(player.hold_tasks().keys("e"));
    player
}

fn settle(player: &mut Player) {
    finish_tasks_except(player, &["thumbnail"]);
}

fn finish_tasks_except(player: &mut Player, left: &[&str]) {
    while let Some(index) = player
        .pending_tasks()
        .iter()
        .position(|name| !left.contains(name))
    {
        player.finish_task_at(index);
    }
}

/// The length that a verdict gives, if it gives one.
fn length_in(verdict: &str) -> Option<u32> {
    let rest = verdict.strip_prefix("solvable in ")?;
    rest.split(' ').find_map(|word| word.parse().ok())
}

/// Asserts that a verdict is what the search of `solve` finds under the same limits. Where that
/// proves nothing, the verdict may only be a solution that is no longer.
#[track_caller]
fn assert_agrees_with_solve(verdict: &str, puzzle: &Puzzle, name: &str) {
    let metric: Metric = puzzle.metadata.metric;
    let start = puzzle.deal(puzzle.seed(None, 0)).unwrap();
    let result = SearchRequest::new(puzzle, &start).solve(LIMITS, &Progress::default());
    let expected = match (&result.outcome, result.length(metric)) {
        (_, Some(0)) => "already solved".to_owned(),
        (SearchOutcome::Solved { optimal: true, .. }, Some(length)) => {
            format!("solvable in {}", metric.phrase(length))
        }
        (SearchOutcome::Unsolvable(_), _) => "unsolvable".to_owned(),
        (_, Some(length)) => {
            assert!(
                length_in(verdict).is_some_and(|found| found <= length),
                "{name}: {verdict}"
            );
            return;
        }
        (_, None) if length_in(verdict).is_some() => "solvable in at most".to_owned(),
        (_, None) => "unknown".to_owned(),
    };
    assert!(
        verdict.starts_with(&expected),
        "{name}: {verdict}, not {expected}"
    );
}

#[test]
fn the_verdict_on_every_bundled_puzzle_is_that_of_solve() {
    let folder = Folder::new();
    let mut proven_count = 0;
    for name in sample_of_bundled_names() {
        let player = editing(&folder, &name);
        let verdict = player.editor().verdict().unwrap();
        assert_eq!(player.editor().problems(), [], "{name}");
        assert_agrees_with_solve(&verdict, &bundled(&name), &name);
        if !verdict.contains("at most") && length_in(&verdict).is_some() {
            let answer = &folder
                .run(&["solve", &name, "--seed", "0", "--json"])
                .json()[0];
            assert_eq!(answer["length"], length_in(&verdict).unwrap(), "{name}");
            proven_count += 1;
        }
    }
    assert!(proven_count > 60, "{proven_count}");
}

/// Resizes the board, or takes a random tool on a random layer and drags with it.
fn edit_at_random(player: &mut Player, random: &mut Random) {
    let mut below = |limit: usize| random.bits() as usize % limit;
    if below(6) == 0 {
        player.keys(["Left", "Right", "Up", "Down"][below(4)]);
        return;
    }
    player.keys(&"Tab ".repeat(below(4)));
    player.keys(["1", "2", "3", "3", "4", "] ] ]"][below(6)]);
    let cell_count = player.editor().model().shown.board.cells().len();
    let from = below(cell_count);
    let to = (from + below(3)).min(cell_count - 1);
    player
        .move_to(player.editor_cell(from))
        .pointer(PointerEvent::Down);
    player.move_to(player.editor_cell(to)).release();
}

/// Everything that can be seen of a puzzle at its start.
fn picture_of(puzzle: &Puzzle) -> String {
    let board = &puzzle.board;
    let cells: Vec<_> = board.cells().map(|cell| &board[cell]).collect();
    let start = drawn(puzzle, &puzzle.start);
    format!(
        "{start} {cells:?} {:?} {:?}",
        puzzle.rules.goal,
        puzzle.start_appearance()
    )
}

#[test]
fn every_bundled_puzzle_plays_as_the_editor_showed_it_after_random_edits() {
    let ids = Library::new(Vec::new()).ids();
    for (seed, id) in ids.iter().enumerate() {
        let folder = Folder::new();
        let name = format!("{id}#1");
        let mut player = editing(&folder, &name);
        let mut random = Random::new(seed as u64);
        let mut edit_count = 0;
        while edit_count < EDITS_PER_PUZZLE || !player.editor().model().is_unsaved() {
            edit_at_random(&mut player, &mut random);
            finish_tasks_except(&mut player, &["thumbnail", "verdict"]);
            let does_not_load = player.editor().verdict().is_none();
            if does_not_load {
                finish_tasks_except(player.keys("ctrl+z"), &["thumbnail", "verdict"]);
            }
            edit_count += 1;
        }
        settle(&mut player);
        let shown = player.editor().model().shown.clone();
        let verdict = player.editor().verdict().unwrap();
        settle(player.keys("ctrl+s"));
        player.assert_shows("Saved");

        let library = Library::new(vec![folder.path("data")]);
        let saved = library
            .load(&slidebox::library::Request::new(&name))
            .puzzle
            .unwrap();
        assert!(!saved.metadata.is_built_in, "{id}");
        assert_eq!(picture_of(&saved), picture_of(&shown), "{id}");
        assert_agrees_with_solve(&verdict, &saved, id);
        let original = bundled(&name);
        if saved.metadata.par != original.metadata.par {
            assert_eq!(
                saved.metadata.par,
                length_in(&verdict).filter(|_| !saved.deals_vary()),
                "{id}"
            );
        }
    }
}
