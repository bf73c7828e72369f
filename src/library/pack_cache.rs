//! Holds the large pack that was opened last, so that it is read once for all of its puzzles.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::line_index::LineIndex;
use super::snapshot::Stamp;
use crate::puzzle::CancelToken;

/// A cache of one large pack. Its clones share that pack.
#[derive(Clone, Default)]
pub struct PackCache {
    last_pack: Arc<Mutex<Option<CachedPack>>>,
}

struct CachedPack {
    path: PathBuf,
    stamp: Stamp,
    lines: Arc<LineIndex>,
}

impl PackCache {
    /// Returns the index of the pack at `path`, which is read unless the cache has it with the
    /// same `stamp`. `is_heading` is as for [`LineIndex::new`].
    pub fn get_or_read(
        &self,
        path: &Path,
        stamp: Stamp,
        is_heading: impl Fn(&str) -> bool,
    ) -> io::Result<Arc<LineIndex>> {
        // The lock is held while reading, so that several threads do not each read the same pack.
        let mut last_pack = self
            .last_pack
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(pack) = last_pack.as_ref()
            && pack.path == path
            && pack.stamp == stamp
        {
            return Ok(pack.lines.clone());
        }

        // Free the old pack before reading the new one.
        *last_pack = None;
        let lines = Arc::new(LineIndex::decode(fs::read(path)?, is_heading));
        // `is_heading` runs a script, and so gives a wrong answer once the work is cancelled.
        if CancelToken::is_current_cancelled() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        *last_pack = Some(CachedPack {
            path: path.to_owned(),
            stamp,
            lines: lines.clone(),
        });
        Ok(lines)
    }
}
