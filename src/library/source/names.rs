//! The names by which a source and its puzzles are opened again, saved and shared.

use std::path::Path;

use super::{PuzzleSource, display_name};

/// The names of a source that do not depend on the folder from which it was opened.
pub(super) struct PortableNames {
    /// The name under which its games and records are saved.
    pub address: String,
    /// The name that goes into shared games. It does not give away the user's folders.
    pub public_name: String,
}

impl PortableNames {
    fn both(name: String) -> Self {
        Self {
            address: name.clone(),
            public_name: name,
        }
    }
}

impl PuzzleSource {
    /// Returns the name that opens the puzzle at `index`, such as `pack.txt#7` for index 6.
    pub fn name_of(&self, index: usize) -> String {
        format!("{}{}", self.name, self.number_suffix(index))
    }

    /// Returns the index of the puzzle whose address is that of the source followed by `suffix`.
    pub fn index_with_suffix(&self, suffix: &str) -> Option<usize> {
        let count = self.puzzle_count();
        if count == 1 {
            return suffix.is_empty().then_some(0);
        }
        let number: usize = suffix.strip_prefix('#')?.parse().ok()?;
        (1..=count).contains(&number).then(|| number - 1)
    }

    /// Returns the name under which the games of the whole source are saved, without any suffix.
    pub fn address(&self) -> String {
        self.portable_names().address
    }

    /// Returns the names under which the source's games are saved and shared.
    pub(super) fn portable_names(&self) -> PortableNames {
        let Some(path) = &self.path else {
            return PortableNames::both(self.name.clone());
        };
        let real_path = path.canonicalize().unwrap_or_else(|_| path.clone());
        // The user's copy of a built-in puzzle shares that puzzle's saves and records.
        if let Some(original) = self.library.built_in_original(path)
            && let Some(id) = original.file_stem()
        {
            return PortableNames::both(id.to_string_lossy().into_owned());
        }
        let was_opened_by_id = path != Path::new(&self.name);
        let public_name = if was_opened_by_id {
            self.name.clone()
        } else {
            self.name_without_folder()
        };
        PortableNames {
            address: real_path.display().to_string(),
            public_name,
        }
    }

    /// Returns the last part of the source's name, as a message would show it.
    pub(super) fn name_without_folder(&self) -> String {
        let file_name = Path::new(display_name(&self.name))
            .file_name()
            .unwrap_or_default();
        file_name.to_string_lossy().into_owned()
    }

    /// Returns the suffix that picks the puzzle at `index`. It is empty if there is only one.
    pub(super) fn number_suffix(&self, index: usize) -> String {
        if let Some(level) = &self.generated {
            level.name_in("", index)
        } else if self.puzzle_count() == 1 {
            String::new()
        } else {
            format!("#{}", index + 1)
        }
    }
}
