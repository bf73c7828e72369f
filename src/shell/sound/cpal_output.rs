//! Plays through the system's default device, on macOS and Windows.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{OutputCallbackInfo, Stream, StreamConfig};

use super::mixer::Mixer;

/// The way to the system's devices.
pub struct Output {
    host: cpal::Host,
}

impl Default for Output {
    fn default() -> Self {
        Self {
            host: cpal::default_host(),
        }
    }
}

impl Output {
    /// Starts playing what `mixer` makes. `None` means that there is nothing to play it on.
    pub fn open_stream(&mut self, mixer: Mixer) -> Option<Stream> {
        let device = self.host.default_output_device()?;
        let config: StreamConfig = device.default_output_config().ok()?.into();
        let channels = usize::from(config.channels).max(1);
        let rate = config.sample_rate;
        let fill = move |buffer: &mut [f32], _: &OutputCallbackInfo| {
            let samples = mixer.next_samples(buffer.len() / channels, rate);
            for (frame, sample) in buffer.chunks_mut(channels).zip(samples) {
                frame.fill(sample);
            }
        };
        // A device that fails, such as by being unplugged, is replaced when the next stream opens.
        let ignore_error = |_| {};
        let stream = device
            .build_output_stream(config, fill, ignore_error, None)
            .ok()?;
        stream.play().ok()?;
        Some(stream)
    }
}
