//! Between a game and the store: its journal, and the wins that came before.

use std::sync::Arc;

use super::codec::{decode, encode};
use super::identity::identity;
use crate::board::Counts;
use crate::game::{Game, GameEvent, HistoryBuilder, HistoryEntry, IllegalStep, Origin};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::store::{Identity, Journal, JournalLine, LineKind, Store, Win};

#[derive(Clone, Default)]
pub struct Autosave {
    kept: Option<(Store, Identity, Journal)>,
    /// A first deal that nothing has followed is not worth a file.
    unwritten: Vec<JournalLine>,
    pub wins: Vec<Win>,
    /// The attempt that the last of them was made in.
    pub won_in: Option<usize>,
}

pub type Resumed = Result<Option<(Game, Option<IllegalStep>)>, Diagnostic>;

impl Autosave {
    /// With the saved game, if there is one. A save on which the script fails stays as it is, beside a new one.
    pub fn resume(store: Option<&Store>, puzzle: &Arc<Puzzle>) -> (Self, Resumed) {
        let Some(store) = store else {
            return (Self::default(), Ok(None));
        };
        let (identity, mut history) = (identity(puzzle), HistoryBuilder::default());
        let mut won_in = None;
        let journal = store.journal(&identity, |line| {
            let entry = decode(puzzle, line)?;
            won_in = last_won(won_in, &entry);
            history.add(entry)
        });
        let resumed = history.into_game(puzzle.clone());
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

    pub fn keep(&mut self, news: Vec<HistoryEntry>, game: &Game) {
        if let Some(entry) = news
            .iter()
            .rfind(|entry| entry.won && matches!(entry.event, GameEvent::Steps(_)))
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
                    .map(|entry| encode(&game.puzzle().board, entry)),
            );
            if self
                .unwritten
                .iter()
                .any(|line| (line.kind, line.attempt) != (LineKind::Deal, 0))
            {
                journal.add(std::mem::take(&mut self.unwritten));
            }
        }
    }
}

/// A deal takes the place of the attempts from its number on.
fn last_won(before: Option<usize>, entry: &HistoryEntry) -> Option<usize> {
    let replaced =
        |attempt: &usize| matches!(entry.event, GameEvent::Deal(..)) && entry.attempt <= *attempt;
    entry
        .won
        .then_some(entry.attempt)
        .or(before.filter(|attempt| !replaced(attempt)))
}
