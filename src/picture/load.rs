//! From the bytes of a file of any supported format to a [`Picture`].

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use super::bitmap::Bitmap;
use super::decode::decode;
use super::recognise::is_markup;
use super::vector::Vector;
use crate::lock::lock;
use crate::puzzle::{Image, Picture};

/// The images that have been loaded, each for as long as something else holds it.
static CACHE: Mutex<Vec<CacheEntry>> = Mutex::new(Vec::new());

struct CacheEntry {
    /// The hash of the file's bytes.
    hash: u64,
    image: Weak<dyn Image>,
}

/// Loads a picture from the bytes of its file. An error is a clause such as "it is cut short", to
/// which the caller adds the file's name.
///
/// A picture that is still in use is not decoded again, so that reloading a script stays quick.
pub fn load(bytes: &[u8]) -> Result<Picture, String> {
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(bytes);
    if let Some(image) = find_cached(hash) {
        return Ok(Picture::new(image, hash));
    }
    let image: Arc<dyn Image> = if is_markup(bytes) {
        Arc::new(Vector::parse(bytes)?)
    } else {
        Arc::new(Bitmap::new(&decode(bytes)?))
    };
    add_to_cache(hash, &image);
    Ok(Picture::new(image, hash))
}

fn find_cached(hash: u64) -> Option<Arc<dyn Image>> {
    lock_cache()
        .iter()
        .filter(|entry| entry.hash == hash)
        .find_map(|entry| entry.image.upgrade())
}

fn add_to_cache(hash: u64, image: &Arc<dyn Image>) {
    let mut cache = lock_cache();
    cache.retain(|entry| entry.image.strong_count() > 0);
    cache.push(CacheEntry {
        hash,
        image: Arc::downgrade(image),
    });
}

fn lock_cache() -> MutexGuard<'static, Vec<CacheEntry>> {
    lock(&CACHE)
}
