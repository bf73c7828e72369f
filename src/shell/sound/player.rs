//! The thread that opens the device for a sound, and closes it once all is quiet.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(any(windows, target_vendor = "apple"))]
use super::cpal_output::Output;
use super::mixer::Mixer;
#[cfg(all(unix, not(target_vendor = "apple")))]
use super::pulse_output::Output;
use super::synthesis;
use crate::app::SoundRequest;

/// How long the device stays open after the last sound, so that it is ready for the next move.
const LINGER: Duration = Duration::from_secs(3);

/// How many sounds may wait for a device that is slow to open. Later ones are dropped.
const MAX_WAITING: usize = 16;

/// The handle of the thread that plays sounds.
pub struct SoundPlayer(SyncSender<SoundRequest>);

impl SoundPlayer {
    /// Starts the thread.
    pub fn start() -> Self {
        let (sender, requests) = mpsc::sync_channel(MAX_WAITING);
        thread::spawn(move || run(&requests));
        Self(sender)
    }

    /// Asks for a sound, and returns at once.
    pub fn play(&self, request: SoundRequest) {
        self.0.try_send(request).ok();
    }
}

fn run(requests: &Receiver<SoundRequest>) {
    let mixer = Mixer::default();
    let mut output = Output::default();
    for first in requests {
        mixer.add(first);
        // The stream plays until it is dropped.
        if let Some(_stream) = output.open_stream(mixer.clone()) {
            play_until_quiet(first, requests, &mixer);
        }
        mixer.clear();
    }
}

/// Adds each new sound to the mixer, until none has been heard for a while.
fn play_until_quiet(first: SoundRequest, requests: &Receiver<SoundRequest>, mixer: &Mixer) {
    let closing_time = |request: SoundRequest| {
        let duration = Duration::from_secs_f32(synthesis::duration(request.sound));
        Instant::now() + request.delay + duration + LINGER
    };
    let mut close_at = closing_time(first);
    while let Ok(request) =
        requests.recv_timeout(close_at.saturating_duration_since(Instant::now()))
    {
        mixer.add(request);
        close_at = close_at.max(closing_time(request));
    }
}
