//! The record of every win. Each is a line of one file that is only ever appended to, so that two
//! windows lose none of each other's wins.

use std::path::PathBuf;

use super::handle::Store;
use super::identity::{Identity, SaveKey};
use super::locking::lock;
use super::record_cache::Win;

impl Store {
    /// Returns every win of a game, oldest first.
    pub fn wins(&self, key: &SaveKey) -> Vec<Win> {
        self.flush();
        let mut cache = lock(&self.records);
        cache.read_new_lines(&self.records_path(), &self.warnings);
        cache.wins(key)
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

    fn records_path(&self) -> PathBuf {
        self.folders.data.join("records.jsonl")
    }
}
