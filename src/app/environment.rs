//! What all screens share: the library, the store, the settings and the way to the shell.

use std::time::Duration;

use super::command::CommandTable;
use super::effect::Effect;
use super::input_queue::InputQueue;
use super::task::Task;
use crate::generate::RunLimits;
use crate::geometry::{Point, Size};
use crate::library::Library;
use crate::puzzle::Random;
use crate::session::Seeds;
use crate::solver::Limits;
use crate::store::{RecentPuzzle, Setting, Settings, Store};
use crate::ui::{Viewport, theme};

/// A search in the game uses one thread, which leaves a core for the window.
const SEARCH_LIMITS: Limits = Limits {
    time: Duration::from_secs(30),
    memory: 1 << 30,
    threads: 1,
    ..Limits::DEFAULT
};

/// The puzzle of the game that is open, as far as a gallery needs to know it.
#[derive(Clone)]
pub struct PuzzleInPlay {
    /// The name that opened the puzzle's file or pack.
    pub source_name: String,
    /// The puzzle's index in its pack, or `None` if it is in none. A level from Endless counts as
    /// coming after the last one.
    pub index_in_pack: Option<usize>,
    /// The puzzle as the list of recent ones has it.
    pub recent: RecentPuzzle,
}

/// The state and services that belong to no one screen.
pub struct Environment {
    /// Where puzzles are found.
    pub library: Library,
    /// Where games and settings are saved. Without one, nothing is saved.
    pub store: Option<Store>,
    /// The player's settings.
    pub settings: Settings,
    /// The puzzle of the game that is open, if one is.
    pub puzzle_in_play: Option<PuzzleInPlay>,
    /// The table of commands, with the player's keys.
    pub commands: &'static CommandTable,
    /// The part of the window that screens may use.
    pub viewport: Viewport,
    /// Where the pointer is, in pixels. `None` when it is outside the window.
    pub pointer: Option<Point>,
    /// The limits on a search for a hint or for the editor.
    pub search_limits: Limits,
    /// The input that has yet to be handled.
    pub input: InputQueue,
    /// What the shell will be asked to do when the present event has been handled.
    pub effects: Vec<Effect>,
    /// The seed of the next puzzle to be opened, unless the player or the script chooses one.
    entropy: u64,
}

impl Environment {
    /// An environment with no store, for a window whose size is not known yet.
    pub fn new(library: Library, commands: &'static CommandTable, entropy: u64) -> Self {
        Self {
            library,
            store: None,
            settings: Settings::default(),
            puzzle_in_play: None,
            commands,
            viewport: Viewport {
                size: Size::default(),
                scale: 1.0,
                theme: &theme::DARK,
            },
            pointer: None,
            search_limits: SEARCH_LIMITS,
            input: InputQueue::default(),
            effects: Vec::new(),
            entropy,
        }
    }

    /// Starts `work` on a worker thread. `name` says what the work is, for tests.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        name: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        let (task, job) = Task::new(name, work);
        self.effects.push(Effect::Run(job));
        task
    }

    /// The seeds for the next puzzle to be opened. `chosen` is the player's own seed, if any.
    pub fn seeds(&self, chosen: Option<u64>) -> Seeds {
        Seeds::new(chosen, self.entropy)
    }

    /// The limits on making levels, which are those on a search.
    pub fn generator_limits(&self) -> RunLimits {
        RunLimits {
            time: self.search_limits.time,
            memory: self.search_limits.memory,
            threads: self.search_limits.threads,
        }
    }

    /// A seed for the generator of levels, which differs each time.
    pub fn take_seed(&mut self) -> u64 {
        self.advance_seeds();
        self.entropy
    }

    /// Makes the next puzzle that is opened get other seeds than the last.
    pub fn advance_seeds(&mut self) {
        self.entropy = Random::new(!self.entropy).bits();
    }

    /// Ignores the pointer until it next moves, so that the second half of a double click does not
    /// land on a screen that the first half has opened.
    pub fn forget_pointer(&mut self) {
        self.pointer = None;
    }

    /// Writes the present value of one setting to the settings file.
    pub fn save_setting(&self, setting: Setting) {
        if let Some(store) = &self.store {
            store.save_setting(self.settings, setting);
        }
    }
}
