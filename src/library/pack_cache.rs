//! Holds the pack that was opened last, so that it is read once for all of its puzzles.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, Mutex};

use crate::lock::lock;

/// A cache of one pack. Its clones share that pack.
pub struct PackCache<T> {
    last_pack: Arc<Mutex<Option<CachedPack<T>>>>,
}

struct CachedPack<T> {
    key_hash: u64,
    pack: Arc<T>,
}

impl<T> Default for PackCache<T> {
    fn default() -> Self {
        Self {
            last_pack: Arc::default(),
        }
    }
}

impl<T> Clone for PackCache<T> {
    fn clone(&self) -> Self {
        Self {
            last_pack: self.last_pack.clone(),
        }
    }
}

impl<T> PackCache<T> {
    /// Returns the pack that `read` gives, without calling it if the cache has the pack for `key`.
    /// The key must hold everything that the pack depends on.
    pub fn get_or_read<E>(
        &self,
        key: impl Hash,
        read: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let key_hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(key);
        // The lock is held while reading, so that several threads do not each read the same pack.
        let mut last_pack = lock(&self.last_pack);
        if let Some(cached) = last_pack.as_ref()
            && cached.key_hash == key_hash
        {
            return Ok(cached.pack.clone());
        }

        // Free the old pack before reading the new one.
        *last_pack = None;
        let pack = Arc::new(read()?);
        *last_pack = Some(CachedPack {
            key_hash,
            pack: pack.clone(),
        });
        Ok(pack)
    }
}
