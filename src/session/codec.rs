//! Converts between a game's history and the lines of its save file.

use std::time::Duration;

use crate::board::{Board, Position, notation};
use crate::game::{GameEvent, HistoryEntry, Origin};
use crate::puzzle::Puzzle;
use crate::store::{JournalLine, LineKind};

pub fn encode(
    board: &Board,
    HistoryEntry {
        event,
        attempt,
        turn,
        elapsed,
        won,
    }: HistoryEntry,
) -> JournalLine {
    let line = |kind| JournalLine {
        kind,
        attempt,
        turn,
        won,
        ms: elapsed.as_millis() as u64,
        ..JournalLine::default()
    };
    match event {
        GameEvent::Deal(origin, start) => {
            let (ids, values) = start.to_ids(board);
            let kind = match origin {
                Origin::Dealt => LineKind::Deal,
                Origin::Revealed => LineKind::Reveal,
                Origin::Shared => LineKind::Share,
            };
            JournalLine {
                cells: ids.into_iter().map(Into::into).collect(),
                values: values.into(),
                ..line(kind)
            }
        }
        GameEvent::Steps(steps) => JournalLine {
            moves: notation::write_moves(board, &steps).join(" "),
            ..line(LineKind::Steps)
        },
        GameEvent::Undo => line(LineKind::Undo),
        GameEvent::Redo => line(LineKind::Redo),
        GameEvent::Hint => line(LineKind::Hint),
        GameEvent::Clock => line(LineKind::Clock),
    }
}

pub fn decode(
    puzzle: &Puzzle,
    JournalLine {
        kind,
        attempt,
        turn,
        ms,
        won,
        moves,
        cells,
        values,
    }: JournalLine,
) -> Option<HistoryEntry> {
    let board = &puzzle.board;
    let deal = |origin| {
        Some(GameEvent::Deal(
            origin,
            Position::read(board, &cells, values).filter(|it| puzzle.could_deal(it))?,
        ))
    };
    let event = match kind {
        LineKind::Deal => deal(Origin::Dealt)?,
        LineKind::Reveal => deal(Origin::Revealed)?,
        LineKind::Share => deal(Origin::Shared)?,
        LineKind::Steps => GameEvent::Steps(notation::parse(board, &moves).ok()?.concat()),
        LineKind::Undo => GameEvent::Undo,
        LineKind::Redo => GameEvent::Redo,
        LineKind::Hint => GameEvent::Hint,
        LineKind::Clock => GameEvent::Clock,
    };
    Some(HistoryEntry {
        event,
        attempt,
        turn,
        elapsed: Duration::from_millis(ms),
        won,
    })
}
