//! Between a game and the store: its journal, and the wins that came before.

use std::sync::Arc;
use std::time::Duration;

use crate::board::{Board, Counts, Metric, Position, notation};
use crate::game::{Chronicle, Cut, Deed, Entry, Game, Origin};
use crate::puzzle::{Fault, Puzzle};
use crate::store::{Identity, Journal, Kind, Line, Store, Win, files};

#[derive(Clone, Default)]
pub struct Keeper {
    kept: Option<(Store, Identity, Journal)>,
    /// A first deal that nothing has followed is not worth a file.
    unwritten: Vec<Line>,
    pub wins: Vec<Win>,
    /// The attempt that the last of them was made in.
    pub won_in: Option<usize>,
}

pub fn identity(puzzle: &Puzzle) -> Identity {
    let (board, (ids, values)) = (&puzzle.board, puzzle.start.spelt_out(&puzzle.board));
    let cells = board.cells().zip(ids).map(|(cell, id)| {
        format!(
            "{}={} ",
            board[cell].id,
            if board[cell].wall { "+" } else { id }
        )
    });
    let names = board
        .pieces()
        .map(|it| &board[it].id)
        .chain(board.directions().map(|it| &board[it].name));
    let variables = board
        .variables()
        .iter()
        .zip(values)
        .map(|(variable, value)| format!("{}={value} ", variable.name));
    let layout = files::digest(
        &cells
            .chain(names.map(|name| format!("{name} ")))
            .chain(variables)
            .collect::<String>(),
    );
    let params = puzzle
        .params
        .iter()
        .map(|param| (param.name.clone(), param.value.clone()))
        .collect();
    Identity {
        puzzle: puzzle.about.address.clone(),
        params,
        layout,
    }
}

pub fn count(win: &Win, metric: Metric) -> u32 {
    [win.moves, win.slides, win.steps][metric as usize]
}

pub type Resumed = Result<Option<(Game, Option<Cut>)>, Fault>;

impl Keeper {
    /// With the saved game, if there is one. A save on which the script fails stays as it is, beside a new one.
    pub fn resume(store: Option<&Store>, puzzle: &Arc<Puzzle>) -> (Self, Resumed) {
        let Some(store) = store else {
            return (Self::default(), Ok(None));
        };
        let (identity, mut chronicle) = (identity(puzzle), Chronicle::default());
        let mut won_in = None;
        let journal = store.journal(&identity, |line| {
            let entry = entry(puzzle, line)?;
            won_in = last_won(won_in, &entry);
            chronicle.add(entry)
        });
        let resumed = chronicle.into_game(puzzle.clone());
        let journal = if resumed.is_ok() {
            journal
        } else {
            store.new_journal(&identity)
        };
        (
            Self {
                wins: store.wins(&identity),
                kept: Some((store.clone(), identity, journal)),
                won_in,
                ..Self::default()
            },
            resumed,
        )
    }

    pub fn store(&self) -> Option<&Store> {
        self.kept.as_ref().map(|(store, ..)| store)
    }

    pub fn keep(&mut self, news: Vec<Entry>, game: &Game) {
        if let Some(entry) = news
            .iter()
            .rfind(|entry| entry.won && matches!(entry.deed, Deed::Steps(_)))
        {
            let Counts {
                moves,
                slides,
                steps,
                ..
            } = game.counts();
            let (helped, again) = (
                game.hints() > 0 || game.origin() == Origin::Shared,
                self.won_in == Some(entry.attempt),
            );
            let win = Win {
                moves,
                slides,
                steps,
                ms: entry.elapsed.as_millis() as u64,
                helped,
                again,
            };
            self.kept
                .iter()
                .for_each(|(store, identity, _)| store.add_win(identity.clone(), win.clone()));
            self.wins.push(win);
        }
        self.won_in = news.iter().fold(self.won_in, last_won);
        if let Some((.., journal)) = &self.kept {
            self.unwritten.extend(
                news.into_iter()
                    .map(|entry| line(&game.puzzle().board, entry)),
            );
            if self
                .unwritten
                .iter()
                .any(|line| (line.kind, line.attempt) != (Kind::Deal, 0))
            {
                journal.add(std::mem::take(&mut self.unwritten));
            }
        }
    }
}

/// A deal takes the place of the attempts from its number on.
fn last_won(before: Option<usize>, entry: &Entry) -> Option<usize> {
    let replaced =
        |attempt: &usize| matches!(entry.deed, Deed::Deal(..)) && entry.attempt <= *attempt;
    entry
        .won
        .then_some(entry.attempt)
        .or(before.filter(|attempt| !replaced(attempt)))
}

fn line(
    board: &Board,
    Entry {
        deed,
        attempt,
        turn,
        elapsed,
        won,
    }: Entry,
) -> Line {
    let line = |kind| Line {
        kind,
        attempt,
        turn,
        won,
        ms: elapsed.as_millis() as u64,
        ..Line::default()
    };
    match deed {
        Deed::Deal(origin, start) => {
            let (ids, values) = start.spelt_out(board);
            let kind = match origin {
                Origin::Dealt => Kind::Deal,
                Origin::Revealed => Kind::Reveal,
                Origin::Shared => Kind::Share,
            };
            Line {
                cells: ids.into_iter().map(Into::into).collect(),
                values: values.into(),
                ..line(kind)
            }
        }
        Deed::Steps(steps) => Line {
            moves: notation::write_moves(board, &steps).join(" "),
            ..line(Kind::Steps)
        },
        Deed::Undo => line(Kind::Undo),
        Deed::Redo => line(Kind::Redo),
        Deed::Hint => line(Kind::Hint),
        Deed::Clock => line(Kind::Clock),
    }
}

fn entry(
    puzzle: &Puzzle,
    Line {
        kind,
        attempt,
        turn,
        ms,
        won,
        moves,
        cells,
        values,
    }: Line,
) -> Option<Entry> {
    let board = &puzzle.board;
    let deal = |origin| {
        Some(Deed::Deal(
            origin,
            Position::read(board, &cells, values).filter(|it| puzzle.could_deal(it))?,
        ))
    };
    let deed = match kind {
        Kind::Deal => deal(Origin::Dealt)?,
        Kind::Reveal => deal(Origin::Revealed)?,
        Kind::Share => deal(Origin::Shared)?,
        Kind::Steps => Deed::Steps(notation::parse(board, &moves).ok()?.concat()),
        Kind::Undo => Deed::Undo,
        Kind::Redo => Deed::Redo,
        Kind::Hint => Deed::Hint,
        Kind::Clock => Deed::Clock,
    };
    Some(Entry {
        deed,
        attempt,
        turn,
        elapsed: Duration::from_millis(ms),
        won,
    })
}
