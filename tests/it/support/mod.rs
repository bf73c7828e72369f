//! What the tests share: scripts in real files, the real binary, and the app without a window.

mod folder;
mod keys;
mod player;
mod scripts;
mod search;
mod shell;

use std::time::{Duration, Instant};

pub use folder::{Folder, Ran};
pub use keys::key_press;
pub use player::{Player, SEARCH_LIMITS, app};
pub use scripts::{
    GENERATED_PACKS, after, blocks, bundled, bundled_names, diagnostics, drawn, load, replay,
    sample_of_bundled_names, script, tiles, try_load,
};
pub use search::{fewest_moves, tile_solution};

/// Polls for something that another process or thread will bring about. The deadline only ends a
/// test that has failed.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The bytes of a PNG file whose pixel at `x`, `y` is `pixel(x, y)`.
pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let image = image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into());
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}
