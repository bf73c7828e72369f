//! Synthesises the game's sounds and plays them, on a thread of their own.
//!
//! The device is open only while there is something to hear, so an idle game never wakes for it.
//! With no device, sounds are dropped without a word.

#[cfg(any(windows, target_vendor = "apple"))]
mod cpal_output;
mod mixer;
mod player;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod pulse_output;
mod synthesis;

pub use player::SoundPlayer;
