//! Where the user's own files are.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The two folders in which Slidebox saves the user's files.
#[derive(Clone, Debug)]
pub struct Folders {
    /// The folder for saved games, records, drafts, screenshots and the user's own puzzles.
    pub data: PathBuf,
    /// The folder for `settings.toml`.
    pub config: PathBuf,
}

impl Folders {
    /// Returns the usual folders for this system, or `None` if the user has no home folder.
    pub fn standard() -> Option<Self> {
        let user = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(Self {
            data: user.data_dir().join("slidebox"),
            config: user.config_dir().join("slidebox"),
        })
    }
}
