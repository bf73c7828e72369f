//! Saves a game as it is played, resumes it later, and records its wins.

use std::sync::Arc;
use std::time::SystemTime;

use super::codec::{decode, encode};
use super::identity::save_key;
use super::share::Share;
use crate::game::{Game, HistoryBuilder, HistoryEntry, NewWin, ReplayedGame};
use crate::puzzle::Puzzle;
use crate::store::{Journal, JournalLine, SaveKey, Store, StoredJournal, Win};
use crate::tween::Time;

/// Where one puzzle's game and wins are written.
#[derive(Clone)]
struct SaveTarget {
    store: Store,
    key: SaveKey,
    journal: Journal,
}

/// Writes a game's history to its save file, and tracks the puzzle's wins. The default value has no
/// store, and only tracks wins in memory.
#[derive(Clone, Default)]
pub struct Autosave {
    /// `None` if nothing is saved.
    target: Option<SaveTarget>,
    /// Every win of the puzzle, oldest first, including those from earlier runs of the program.
    wins: Vec<Win>,
    /// The index of the attempt that made the last of `wins`, until the player leaves that attempt.
    attempt_of_new_win: Option<usize>,
}

/// The result of opening a puzzle's save.
pub struct OpenedSave {
    /// The autosave with which to continue.
    pub autosave: Autosave,
    /// The saved game, or `None` if there is none.
    pub saved_game: Option<ReplayedGame>,
}

/// A puzzle's wins, as they are compared with a won position.
#[derive(Clone, Copy)]
pub struct WinHistory<'a> {
    /// Every win of the puzzle, oldest first.
    pub all: &'a [Win],
    /// Whether the last of `all` is the win that is on the board, and has just been made.
    is_last_new: bool,
}

impl<'a> WinHistory<'a> {
    /// The win that is on the board, if it has just been made.
    pub fn new_win(self) -> Option<&'a Win> {
        self.all.last().filter(|_| self.is_last_new)
    }

    /// Every win but the one that has just been made.
    pub fn earlier(self) -> &'a [Win] {
        &self.all[..self.all.len() - usize::from(self.is_last_new)]
    }
}

impl Autosave {
    /// Opens the save of `puzzle` and replays it. Without a store, nothing is read or written.
    pub fn open(store: Option<&Store>, puzzle: &Arc<Puzzle>) -> OpenedSave {
        let Some(store) = store else {
            return OpenedSave {
                autosave: Self::default(),
                saved_game: None,
            };
        };

        let key = save_key(puzzle);
        let mut stored = store.read_journals(&key);
        let mut history = HistoryBuilder::default();
        for journal in &mut stored {
            history.merge(read_history(store, journal, puzzle));
        }
        let saved_game = history.into_game(puzzle.clone());
        let journal = Journal::resume(store, &key, stored, || match &saved_game {
            Some(replayed) => snapshot_lines(&replayed.game, Time::ZERO),
            None => Vec::new(),
        });

        let autosave = Self {
            wins: store.wins(&key),
            target: Some(SaveTarget {
                store: store.clone(),
                key,
                journal,
            }),
            attempt_of_new_win: None,
        };
        OpenedSave {
            autosave,
            saved_game,
        }
    }

    /// Goes on saving `game` after a reload, which may have changed its puzzle's params or
    /// variables. This may wait for the writing thread.
    pub fn follow_reload(&mut self, game: &Game, now: Time) {
        self.attempt_of_new_win = None;
        let Some(target) = &mut self.target else {
            return;
        };
        let key = save_key(game.puzzle());
        if key == target.key {
            return;
        }
        if key.choices() != target.key.choices() {
            target.store.save_last(&key);
        }
        target.journal = target.journal.moved_to(&key, snapshot_lines(game, now));
        self.wins = target.store.wins(&key);
        target.key = key;
    }

    /// The wins of the puzzle.
    pub fn wins(&self) -> WinHistory<'_> {
        WinHistory {
            all: &self.wins,
            is_last_new: self.attempt_of_new_win.is_some(),
        }
    }

    /// Saves what has happened to `game` since the last call, and records any win.
    pub fn save(&mut self, game: &mut Game) {
        let entries = game.take_pending_events();
        let Some(last) = entries.last() else {
            return;
        };
        if let Some(new_win) = game.take_new_win() {
            self.record_win(new_win, game.puzzle());
        }
        if self.attempt_of_new_win != Some(last.attempt) {
            self.attempt_of_new_win = None;
        }
        if let Some(target) = &self.target {
            target.journal.add(encode_all(game.puzzle(), entries));
        }
    }

    fn record_win(&mut self, new_win: NewWin, puzzle: &Puzzle) {
        let since_1970 = SystemTime::UNIX_EPOCH.elapsed().ok();
        let mut win = Win {
            moves: new_win.counts.moves,
            slides: new_win.counts.slides,
            steps: new_win.counts.steps,
            ms: new_win.elapsed.as_millis() as u64,
            helped: new_win.is_helped,
            again: new_win.is_practice,
            at: since_1970.map(|time| time.as_secs()),
            replay: None,
        };
        if let Some(target) = &self.target {
            let text = Share::text(puzzle, &new_win.moves);
            win.replay = Some(target.store.add_replay(text));
            let identity = target.key.identity.clone();
            target.store.add_win(identity, win.clone());
        }
        self.wins.push(win);
        self.attempt_of_new_win = Some(new_win.attempt);
    }
}

fn read_history(store: &Store, journal: &mut StoredJournal, puzzle: &Puzzle) -> HistoryBuilder {
    let mut history = HistoryBuilder::default();
    store.replay_journal(journal, |line| match decode(puzzle, line) {
        Some(entry) => history.add(entry).is_ok(),
        None => false,
    });
    history
}

/// The lines of a save that holds the whole of `game`.
fn snapshot_lines(game: &Game, now: Time) -> Vec<JournalLine> {
    encode_all(game.puzzle(), game.snapshot(now))
}

fn encode_all(puzzle: &Puzzle, entries: Vec<HistoryEntry>) -> Vec<JournalLine> {
    entries
        .into_iter()
        .map(|entry| encode(puzzle, entry))
        .collect()
}
