//! The record of every win. Each is a line of one file that is only ever appended to, so that two
//! windows lose none of each other's wins. The moves of each win are in a file of their own, which
//! is read only to replay it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::MutexGuard;

use super::files;
use super::handle::Store;
use super::identity::{Identity, SaveKey};
use super::record_cache::{RecordCache, Win};
use crate::lock::lock;

impl Store {
    /// Returns every win of a game, oldest first.
    pub fn wins(&self, key: &SaveKey) -> Vec<Win> {
        self.current_records().wins(key)
    }

    /// Returns whether the player has ever won anything.
    pub fn has_any_win(&self) -> bool {
        self.flush();
        self.records_path().exists()
    }

    /// Returns what follows `prefix` in the address of each puzzle that has been won, with any
    /// layout and any params.
    pub fn won_addresses_after(&self, prefix: &str) -> BTreeSet<String> {
        let records = self.current_records();
        let addresses = records.addresses();
        let endings = addresses.filter_map(|address| address.strip_prefix(prefix));
        endings.map(String::from).collect()
    }

    /// Saves the share text of a winning game, in the background. Returns the digest to put in the
    /// win's record.
    pub fn add_replay(&self, text: String) -> String {
        let digest = files::digest(&text);
        let path = self.replay_path(&digest);
        self.queue_write(format!("replay {digest}"), move || {
            files::replace(&path, text.as_bytes())
        });
        digest
    }

    /// Returns the share text of a win. `None` if it has none, or its file cannot be read.
    pub fn replay(&self, win: &Win) -> Option<String> {
        self.flush();
        let digest = win.replay.as_deref()?;
        // Anything but a digest could lead out of the folder.
        if !digest.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return None;
        }
        let bytes = files::read(&self.replay_path(digest), files::LARGEST_STORED_FILE).ok()?;
        String::from_utf8(bytes).ok()
    }

    /// Records a win of a game, in the background.
    pub fn add_win(&self, identity: Identity, win: Win) {
        let path = self.records_path();
        let cache = self.records.clone();
        let mut new_record = Some((identity, win));
        self.queue_write("records".into(), move || {
            let mut cache = lock(&cache);
            // The record is taken so that trying the write again does not add it twice.
            if let Some((identity, win)) = new_record.take() {
                cache.push(identity, win)?;
            }
            cache.write(&path)
        });
    }

    fn current_records(&self) -> MutexGuard<'_, RecordCache> {
        self.flush();
        let mut cache = lock(&self.records);
        cache.read_new_lines(&self.records_path(), &self.warnings);
        cache
    }

    fn replay_path(&self, digest: &str) -> PathBuf {
        self.folders
            .data
            .join("replays")
            .join(format!("{digest}.txt"))
    }

    fn records_path(&self) -> PathBuf {
        self.folders.data.join("records.jsonl")
    }
}
