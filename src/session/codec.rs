//! Converts between a game's history entries and the lines of its save file.
//!
//! This defines a stored format. Any change to the output affects players' existing saves.

use std::time::Duration;

use crate::board::{Position, notation};
use crate::game::{GameEvent, HistoryEntry, Origin};
use crate::puzzle::Puzzle;
use crate::store::{JournalLine, LineKind};

/// What a save has in place of a piece's id for a cell with no piece on it.
const NO_PIECE: &str = "";

/// The line that stores `entry` in a save file.
pub fn encode(puzzle: &Puzzle, entry: HistoryEntry) -> JournalLine {
    let board = &puzzle.board;
    let mut line = JournalLine {
        kind: line_kind(&entry.event),
        attempt: entry.attempt,
        turn: entry.turn,
        won: entry.won,
        ms: entry.elapsed.as_millis() as u64,
        ..JournalLine::default()
    };
    match entry.event {
        GameEvent::Deal(_, start) => {
            for cell in board.cells() {
                let id = start.id_at(board, cell).unwrap_or(NO_PIECE);
                line.cells.push(id.to_owned());
            }
            line.variables = puzzle.dealt_variables(&start);
        }
        GameEvent::Steps(steps) => line.moves = notation::write_moves(board, &steps).join(" "),
        GameEvent::Undo | GameEvent::Redo | GameEvent::Hint | GameEvent::Clock => {}
    }
    line
}

fn line_kind(event: &GameEvent) -> LineKind {
    match event {
        GameEvent::Deal(Origin::Dealt, _) => LineKind::Deal,
        GameEvent::Deal(Origin::Practice, _) => LineKind::Practice,
        GameEvent::Deal(Origin::Revealed, _) => LineKind::Reveal,
        GameEvent::Deal(Origin::Shared, _) => LineKind::Share,
        GameEvent::Steps(_) => LineKind::Steps,
        GameEvent::Undo => LineKind::Undo,
        GameEvent::Redo => LineKind::Redo,
        GameEvent::Hint => LineKind::Hint,
        GameEvent::Clock => LineKind::Clock,
    }
}

/// The history entry that `line` stores, or `None` if its position or moves do not fit `puzzle`.
/// Whether the moves are legal is not checked here.
pub fn decode(puzzle: &Puzzle, line: JournalLine) -> Option<HistoryEntry> {
    let event = match line.kind {
        LineKind::Deal => GameEvent::Deal(Origin::Dealt, decode_position(puzzle, &line)?),
        LineKind::Practice => GameEvent::Deal(Origin::Practice, decode_position(puzzle, &line)?),
        LineKind::Reveal => GameEvent::Deal(Origin::Revealed, decode_position(puzzle, &line)?),
        LineKind::Share => GameEvent::Deal(Origin::Shared, decode_position(puzzle, &line)?),
        LineKind::Steps => {
            let moves = notation::parse(&puzzle.board, &puzzle.rules.grabs, &line.moves).ok()?;
            GameEvent::Steps(moves.concat())
        }
        LineKind::Undo => GameEvent::Undo,
        LineKind::Redo => GameEvent::Redo,
        LineKind::Hint => GameEvent::Hint,
        LineKind::Clock => GameEvent::Clock,
    };
    Some(HistoryEntry {
        event,
        attempt: line.attempt,
        turn: line.turn,
        elapsed: Duration::from_millis(line.ms),
        won: line.won,
    })
}

/// The starting position that `line` stores, or `None` if `puzzle` could not have dealt it.
fn decode_position(puzzle: &Puzzle, line: &JournalLine) -> Option<Position> {
    let mut ids = Vec::with_capacity(line.cells.len());
    for id in &line.cells {
        ids.push(match id.as_str() {
            NO_PIECE => None,
            id => Some(id),
        });
    }
    let values = if line.values.is_empty() {
        puzzle.values_with(&line.variables)
    } else {
        puzzle.complete_values(line.values.clone())
    };
    let position = Position::from_ids(&puzzle.board, &ids, values)?;
    if puzzle.could_deal(&position) {
        Some(position)
    } else {
        None
    }
}
