//! Saves a document: merges it with any change on disk, checks its levels, and writes its file.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::document::{Document, error_in};
use super::history::Version;
use super::par::{Par, Pars, with_par, without_solution_field};
use super::text::{PuzzleText, ScriptText};
use crate::game::Game;
use crate::puzzle::Puzzle;
use crate::script::Diagnostics;
use crate::solver::{Limits, Progress, SearchRequest};

/// How long a save searches for the par of each changed level that has not been searched.
const SEARCH_TIME: Duration = Duration::from_millis(200);

/// Everything that a save needs, in a form that can go to a worker thread.
pub struct SaveRequest {
    /// The file to save to.
    pub document: Document,
    /// What to save.
    pub version: Version,
    /// The par that a search has found for each level so far, by its `rules_hash`.
    pub pars: Pars,
    /// The limits on a search for a par.
    pub limits: Limits,
}

/// A document that has just been saved.
pub struct Saved {
    /// The document as it is after the save. Its path may have changed.
    pub document: Document,
    /// Whether the file has taken in changes that were made to it on disk.
    pub is_merged: bool,
    /// A message that tells the designer which file was written.
    pub message: String,
}

/// A save that is under way.
struct Saving {
    document: Document,
    text: PuzzleText,
    pars: Pars,
    limits: Limits,
    /// Sentences to add to the message.
    notes: Vec<&'static str>,
}

/// What has become of a change that the file has had on disk since the edits began.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DiskChange {
    /// There has been none.
    None,
    /// It is in the text that is being saved.
    Merged,
    /// It cannot be combined with the edits.
    Conflict,
}

/// What must be the same for a level to count as unchanged.
#[derive(PartialEq, Eq, Hash)]
struct LevelHashes {
    /// The hash of how the level is played.
    rules: u64,
    /// The hash of what the level says about its solution.
    solution: u64,
}

impl LevelHashes {
    fn of(text: &PuzzleText, level: usize) -> Self {
        Self {
            rules: text.rules_hash(level),
            solution: text.hash_of_fields(level, |name| name == "par" || name == "solution"),
        }
    }
}

impl SaveRequest {
    /// Saves the version as UTF-8. It is refused if a level that has changed would not load.
    ///
    /// If the file has changed on disk, the edits go into its new text. If they conflict with that,
    /// it is left alone and they go into a new file beside it.
    pub fn run(self) -> Result<Saved, Diagnostics> {
        let mut saving = Saving {
            document: self.document,
            text: self.version.text,
            pars: self.pars,
            limits: Limits {
                time: self.limits.time.min(SEARCH_TIME),
                ..self.limits
            },
            notes: Vec::new(),
        };
        let disk = saving.merge_with_disk(&self.version.base);
        if !saving.document.is_original(&saving.text) {
            saving.finish_levels(self.version.level)?;
        }

        let mut document = saving.document;
        let path = document.path.clone();
        document.saved = saving.text;
        let written = match disk {
            DiskChange::None | DiskChange::Merged => document.write(),
            DiskChange::Conflict => document.write_beside(),
        };
        let mut message =
            written.map_err(|error| error_in(&path, format!("cannot be saved: {error}")))?;
        for note in saving.notes {
            message += &format!(". {note}");
        }
        Ok(Saved {
            document,
            is_merged: disk == DiskChange::Merged,
            message,
        })
    }
}

impl Saving {
    /// Takes in any change that the file has had since its text was `base`.
    fn merge_with_disk(&mut self, base: &str) -> DiskChange {
        if self.document.is_new() || !self.document.path.exists() {
            return DiskChange::None;
        }
        let Ok(on_disk) = self.document.clone().read_again() else {
            return DiskChange::Conflict;
        };
        if on_disk.saved.as_str() == base {
            self.document = on_disk;
            return DiskChange::None;
        }
        let Some(merged) = on_disk.merge(base, &self.text, &on_disk.saved) else {
            return DiskChange::Conflict;
        };
        self.text = merged;
        self.document = on_disk;
        // The change may have been to the rules.
        self.pars.clear();
        DiskChange::Merged
    }

    /// Checks each level that has changed or has been searched, and brings its par up to date.
    fn finish_levels(&mut self, open_level: usize) -> Result<(), Diagnostics> {
        let saved = &self.document.saved;
        let saved_levels: HashSet<_> = (0..saved.level_count())
            .map(|level| LevelHashes::of(saved, level))
            .collect();
        for level in 0..self.text.level_count() {
            let has_changed = !saved_levels.contains(&LevelHashes::of(&self.text, level));
            let was_searched = self.pars.contains_key(&self.text.rules_hash(level));
            if has_changed || was_searched || level == open_level {
                self.text = self.document.without_unused_looks(&self.text, level);
                let puzzle = self.load_and_deal(level)?;
                self.update_par(level, &puzzle, has_changed);
            }
        }
        Ok(())
    }

    fn load_and_deal(&self, level: usize) -> Result<Arc<Puzzle>, Diagnostics> {
        let error = match self
            .document
            .open_quietly(self.text.as_str(), level)
            .and_then(|source| source.puzzle(level))
        {
            Ok(puzzle) => match puzzle.deal(puzzle.seed(None, 0)) {
                Ok(_) => return Ok(Arc::new(puzzle)),
                Err(error) => error,
            },
            Err(mut errors) => errors.0.swap_remove(0),
        };
        let subject = match self.text.level_count() {
            1 => "it".to_owned(),
            _ => format!("level {}", level + 1),
        };
        let cause = error.for_designer();
        let message =
            format!("this stays a draft, because {subject} cannot be played yet. {cause}");
        Err(error_in(&self.document.path, message))
    }

    fn update_par(&mut self, level: usize, puzzle: &Arc<Puzzle>, has_changed: bool) {
        let Ok(mut script) = self.text.script().cloned() else {
            return;
        };
        let par = match self.pars.get(&self.text.rules_hash(level)) {
            Some(&par) => par,
            None if has_changed => self.search_briefly(puzzle),
            None => None,
        };
        let metadata = &puzzle.metadata;
        if has_changed || par.is_some_and(|par| par.improves_on(metadata)) {
            match with_par(&script, level, par, metadata) {
                Ok(changed) if self.loads_with_par(&changed, level, par) => script = changed,
                _ if has_changed => {
                    self.add_note("Its par cannot be set here, so check that yourself.")
                }
                _ => {}
            }
        }
        if has_changed
            && Game::with_stored_solution(puzzle).is_err()
            && let Ok(changed) = without_solution_field(&script, level, "solution")
        {
            script = changed;
        }
        self.text = script.into();
    }

    /// Returns whether a level of `script` has this par once it is loaded. It has not if the script
    /// overwrites the par, or if that was written into a table that is not the level's.
    fn loads_with_par(&self, script: &ScriptText, level: usize, par: Option<Par>) -> bool {
        let source = self.document.open_quietly(script.as_str(), level);
        let puzzle = source.and_then(|source| source.puzzle(level));
        puzzle.is_ok_and(|puzzle| puzzle.metadata.par == par.map(|par| par.length))
    }

    fn search_briefly(&mut self, puzzle: &Puzzle) -> Option<Par> {
        let start = puzzle.usual_start()?;
        let result = SearchRequest::new(puzzle, &start).solve(self.limits, &Progress::default());
        let par = Par::of(puzzle, &result);
        if par.is_none() && puzzle.metadata.par.is_some() {
            self.add_note("To give it a par, save again once it is found solvable.");
        }
        par
    }

    fn add_note(&mut self, note: &'static str) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
