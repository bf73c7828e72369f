//! Saves a game as it is played, resumes it later, and records its wins.

use std::sync::Arc;

use super::codec::{decode, encode};
use super::identity::identity;
use crate::board::Board;
use crate::game::{Game, GameEvent, HistoryBuilder, HistoryEntry, Origin, ReplayedGame};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::store::{Identity, Journal, JournalLine, LineKind, Store, Win};

/// Where one puzzle's game and wins are written.
#[derive(Clone)]
struct SaveTarget {
    store: Store,
    identity: Identity,
    journal: Journal,
}

/// Writes a game's history to its save file, and tracks the puzzle's wins. The default value has no
/// store, and only tracks wins in memory.
#[derive(Clone, Default)]
pub struct Autosave {
    /// `None` if nothing is saved.
    target: Option<SaveTarget>,
    /// Lines that are held back, because a first deal with nothing after it is not worth a file.
    unwritten: Vec<JournalLine>,
    /// Every win of the puzzle, oldest first, including those from earlier runs of the program.
    pub wins: Vec<Win>,
    /// The index of the attempt that was won last, or `None` if the game has no such attempt.
    last_won_attempt: Option<usize>,
}

/// The result of opening a puzzle's save.
pub struct OpenedSave {
    /// The autosave with which to continue.
    pub autosave: Autosave,
    /// The saved game, or `None` if there is none. It is an error if the script fails while the
    /// game is replayed.
    pub saved_game: Result<Option<ReplayedGame>, Diagnostic>,
}

impl Autosave {
    /// Opens the save of `puzzle` and replays it. If the script fails on the save, that file is
    /// left as it is and a new one is begun. Without a store, nothing is read or written.
    pub fn open(store: Option<&Store>, puzzle: &Arc<Puzzle>) -> OpenedSave {
        let Some(store) = store else {
            return OpenedSave {
                autosave: Self::default(),
                saved_game: Ok(None),
            };
        };

        let identity = identity(puzzle);
        let mut history = HistoryBuilder::default();
        let mut last_won_attempt = None;
        let mut journal = store.resume_journal(&identity, |line| {
            let Some(entry) = decode(puzzle, line) else {
                return false;
            };
            last_won_attempt = last_won_attempt_after(&entry, last_won_attempt);
            history.add(entry).is_ok()
        });
        let saved_game = history.into_game(puzzle.clone());
        if saved_game.is_err() {
            journal = store.new_journal(&identity);
        }

        let autosave = Self {
            wins: store.wins(&identity),
            target: Some(SaveTarget {
                store: store.clone(),
                identity,
                journal,
            }),
            unwritten: Vec::new(),
            last_won_attempt,
        };
        OpenedSave {
            autosave,
            saved_game,
        }
    }

    /// The store to which the game is saved, or `None` if it is not saved.
    pub fn store(&self) -> Option<&Store> {
        self.target.as_ref().map(|target| &target.store)
    }

    /// Saves `entries`, which are the latest events of `game`. If a move among them won the game,
    /// the win is recorded too.
    pub fn record(&mut self, entries: Vec<HistoryEntry>, game: &Game) {
        if let Some(entry) = entries.iter().rfind(|entry| is_winning_move(entry)) {
            self.record_win(entry, game);
        }
        for entry in &entries {
            self.last_won_attempt = last_won_attempt_after(entry, self.last_won_attempt);
        }
        self.append_to_journal(entries, &game.puzzle().board);
    }

    fn record_win(&mut self, entry: &HistoryEntry, game: &Game) {
        let counts = game.counts();
        let win = Win {
            moves: counts.moves,
            slides: counts.slides,
            steps: counts.steps,
            ms: entry.elapsed.as_millis() as u64,
            helped: game.hints() > 0 || game.origin() == Origin::Shared,
            again: self.last_won_attempt == Some(entry.attempt),
        };
        if let Some(target) = &self.target {
            target.store.add_win(target.identity.clone(), win.clone());
        }
        self.wins.push(win);
    }

    fn append_to_journal(&mut self, entries: Vec<HistoryEntry>, board: &Board) {
        let Some(target) = &self.target else {
            return;
        };
        for entry in entries {
            self.unwritten.push(encode(board, entry));
        }
        if !self.unwritten.iter().all(is_first_deal) {
            target.journal.add(std::mem::take(&mut self.unwritten));
        }
    }
}

/// Whether the entry is a move that won. Reaching a won position by undo or redo is not a new win.
fn is_winning_move(entry: &HistoryEntry) -> bool {
    entry.won && matches!(entry.event, GameEvent::Steps(_))
}

fn is_first_deal(line: &JournalLine) -> bool {
    line.kind == LineKind::Deal && line.attempt == 0
}

/// The index of the attempt that was won last, given what it was `before` the entry.
fn last_won_attempt_after(entry: &HistoryEntry, before: Option<usize>) -> Option<usize> {
    if entry.won {
        return Some(entry.attempt);
    }
    let won_attempt = before?;
    // A deal replaces the attempt at its own index, and discards all later ones.
    let is_discarded = matches!(entry.event, GameEvent::Deal(..)) && entry.attempt <= won_attempt;
    if is_discarded {
        None
    } else {
        Some(won_attempt)
    }
}
