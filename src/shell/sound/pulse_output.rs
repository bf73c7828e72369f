//! Plays through a PulseAudio server, or through PipeWire, which speaks the same protocol.

use std::fs;
use std::os::unix::net::UnixStream;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

use super::mixer::Mixer;

const SAMPLE_RATE: u32 = 48_000;
const SAMPLE_BYTES: usize = size_of::<f32>();

/// The length of the secret with which a client shows that it may connect.
const COOKIE_BYTES: usize = 256;

/// How far ahead of the speakers the samples are made, which is how late a sound can be.
const LATENCY_MILLISECONDS: u32 = 40;

/// The value with which a buffer's size is left to the server.
const LEFT_TO_SERVER: u32 = u32::MAX;

/// The connection to the server. It is made for the first sound, and again if it has been lost.
#[derive(Default)]
pub struct Output {
    client: Option<Client>,
}

impl Output {
    /// Starts playing what `mixer` makes. `None` means that there is nothing to play it on.
    pub fn open_stream(&mut self, mixer: Mixer) -> Option<PlaybackStream> {
        let client = self.client.take().or_else(connect)?;
        let fill = move |buffer: &mut [u8]| {
            let samples = mixer.next_samples(buffer.len() / SAMPLE_BYTES, SAMPLE_RATE);
            for (bytes, sample) in buffer.chunks_exact_mut(SAMPLE_BYTES).zip(&samples) {
                bytes.copy_from_slice(&sample.to_le_bytes());
            }
            samples.len() * SAMPLE_BYTES
        };
        let creating = client.create_playback_stream(stream_params(), fill.as_playback_source());
        let stream = pollster::block_on(creating).ok()?;
        self.client = Some(client);
        Some(stream)
    }
}

fn connect() -> Option<Client> {
    let socket = UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?;
    // A server knows its own user by the credentials on the first message. Without this option,
    // Linux leaves them off a message that arrives just as the server accepts the connection.
    #[cfg(target_os = "linux")]
    rustix::net::sockopt::set_socket_passcred(&socket, true).ok()?;
    // A server lets its own user in with any cookie, but drops a client that sends none.
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
    let cookie = cookie.unwrap_or_else(|| vec![0; COOKIE_BYTES]);
    Client::new_unix(c"Slidebox", socket, Some(cookie)).ok()
}

fn stream_params() -> PlaybackStreamParams {
    PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::Float32Le,
            channels: 1,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: ChannelMap::mono(),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        buffer_attr: BufferAttr {
            max_length: LEFT_TO_SERVER,
            target_length: SAMPLE_RATE / 1000 * LATENCY_MILLISECONDS * SAMPLE_BYTES as u32,
            pre_buffering: LEFT_TO_SERVER,
            minimum_request_length: LEFT_TO_SERVER,
            fragment_size: LEFT_TO_SERVER,
        },
        flags: StreamFlags {
            adjust_latency: true,
            ..StreamFlags::default()
        },
        ..PlaybackStreamParams::default()
    }
}
