//! Adds up the sounds that are playing, for the device's thread to read.

use std::sync::{Arc, Mutex, MutexGuard};

use super::synthesis;
use crate::app::SoundRequest;
use crate::board::Sound;
use crate::lock::lock;

/// The most sounds that play or wait at once. Later ones are dropped.
const MAX_VOICES: usize = 24;

/// One sound that is playing, or waiting to.
struct Voice {
    sound: Sound,
    /// How far the sound has come, in seconds. It is negative while the sound waits.
    seconds: f64,
    gain: f32,
}

/// The sounds that are playing. Its clones share them.
#[derive(Clone, Default)]
pub struct Mixer {
    voices: Arc<Mutex<Vec<Voice>>>,
}

impl Mixer {
    /// Adds a sound.
    pub fn add(&self, request: SoundRequest) {
        let mut voices = self.lock();
        if voices.len() < MAX_VOICES {
            voices.push(Voice {
                sound: request.sound,
                seconds: -request.delay.as_secs_f64(),
                // The ear hears equal steps of the square as roughly equal steps of loudness.
                gain: request.volume.powi(2),
            });
        }
    }

    /// Drops every sound.
    pub fn clear(&self) {
        self.lock().clear();
    }

    /// Makes the next `count` samples of one channel, at `rate` samples a second.
    pub fn next_samples(&self, count: usize, rate: u32) -> Vec<f32> {
        let mut samples = vec![0.0; count];
        let mut voices = self.lock();
        for voice in voices.iter_mut() {
            for sample in &mut samples {
                *sample += voice.gain * synthesis::value_at(voice.sound, voice.seconds as f32);
                voice.seconds += 1.0 / f64::from(rate);
            }
        }
        voices.retain(|voice| (voice.seconds as f32) < synthesis::duration(voice.sound));
        // However many sounds coincide, this keeps their sum from clipping.
        samples.into_iter().map(f32::tanh).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Voice>> {
        lock(&self.voices)
    }
}
