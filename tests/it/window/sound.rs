//! What the game really plays, as it is recorded from the null sink of a PulseAudio server.

use std::fs::File;
use std::io::IoSliceMut;
use std::mem::MaybeUninit;
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::{Command, Stdio};

use rustix::net::sockopt::set_socket_passcred;
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recv, recvmsg};

use super::await_sleep;
use super::desktop::{Desktop, Running, wait_until};
use crate::support::{Folder, blocks};

const RATE: usize = 48_000;

/// The sound in a recording is judged in blocks of this many samples, which last 10 ms.
const BLOCK: usize = RATE / 100;

/// A sound server of the test's own, which plays into nothing and is being recorded.
struct Speakers<'a> {
    desktop: &'a Desktop,
    /// Holds the recording, which would wake the game if it were in a folder that the game watches.
    folder: Folder,
    _recorder: Running,
    _server: Running,
}

/// One unbroken stretch of sound.
#[derive(Debug)]
struct Burst {
    milliseconds: usize,
    peak: f32,
    hertz: usize,
}

fn pulse_tool(desktop: &Desktop, name: &str) -> Command {
    let mut command = desktop.tool(name);
    command.env("XDG_RUNTIME_DIR", desktop.folder.path(""));
    // The server's cookie is then where the game does not look, as it is for many players.
    command.env("XDG_CONFIG_HOME", desktop.folder.path("elsewhere"));
    command.env_remove("PULSE_SERVER");
    command.env_remove("PULSE_RUNTIME_PATH");
    command
}

impl<'a> Speakers<'a> {
    fn new(desktop: &'a Desktop) -> Self {
        let mut server = pulse_tool(desktop, "pulseaudio");
        server.args([
            "-n",
            "--exit-idle-time=-1",
            "--disable-shm",
            "--use-pid-file=no",
        ]);
        server.args(["-L", "module-native-protocol-unix"]);
        server.args([
            "-L",
            "module-null-sink sink_name=silent channels=1 rate=48000",
        ]);
        let server = Running(server.spawn().expect("pulseaudio"));
        wait_until("the null sink", || {
            list(desktop, "sinks").contains("silent")
        });

        let mut recorder = pulse_tool(desktop, "parec");
        recorder.args([
            "--device=silent.monitor",
            "--format=float32le",
            "--channels=1",
        ]);
        recorder.args(["--rate=48000", "--latency-msec=20"]);
        let folder = Folder::new();
        recorder.stdout(File::create(folder.path("recording")).unwrap());
        let speakers = Self {
            desktop,
            folder,
            _recorder: Running(recorder.spawn().expect("parec")),
            _server: server,
        };
        wait_until("the recording to begin", || !speakers.samples().is_empty());
        speakers
    }

    fn samples(&self) -> Vec<f32> {
        let bytes = std::fs::read(self.folder.path("recording")).unwrap();
        let (samples, _partly_written) = bytes.as_chunks();
        samples.iter().copied().map(f32::from_le_bytes).collect()
    }

    /// Waits until the game has closed its stream, and returns what was heard from `from` on.
    fn await_silence(&self, from: usize) -> Vec<Burst> {
        wait_until("a sound", || peak(&self.samples()[from..]) > 0.0);
        wait_until("the stream to close", || {
            list(self.desktop, "sink-inputs").is_empty()
        });
        let samples = self.samples();
        let blocks: Vec<&[f32]> = samples[from..].chunks(BLOCK).collect();
        let runs = blocks.split(|block| peak(block) == 0.0);
        let sounds = runs.filter(|run| !run.is_empty());
        sounds.map(|run| Burst::new(&run.concat())).collect()
    }
}

impl Burst {
    fn new(samples: &[f32]) -> Self {
        let rises = samples
            .windows(2)
            .filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
        Self {
            milliseconds: 1000 * samples.len() / RATE,
            peak: peak(samples),
            hertz: rises.count() * RATE / samples.len(),
        }
    }
}

fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .map(|sample| sample.abs())
        .fold(0.0, f32::max)
}

fn list(desktop: &Desktop, what: &str) -> String {
    let output = pulse_tool(desktop, "pactl")
        .args(["list", "short", what])
        .output();
    String::from_utf8(output.expect("pactl").stdout).unwrap()
}

/// The total length of some bursts. A busy machine may break one sound into several.
fn milliseconds(bursts: &[Burst]) -> usize {
    bursts.iter().map(|burst| burst.milliseconds).sum()
}

fn loudest(bursts: &[Burst]) -> &Burst {
    let by_peak = |first: &&Burst, second: &&Burst| first.peak.total_cmp(&second.peak);
    bursts.iter().max_by(by_peak).unwrap()
}

/// The process that sent a client's first message, as a server sees it that asks for credentials
/// only after the message has arrived. It is 0 if the message came without them.
fn sender_of_first_message(client: &UnixStream) -> u32 {
    recv(client, &mut [0], RecvFlags::PEEK).unwrap();
    set_socket_passcred(client, true).unwrap();

    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmCredentials(1))];
    let mut ancillary = RecvAncillaryBuffer::new(&mut space);
    let mut byte = [0];
    let buffers = &mut [IoSliceMut::new(&mut byte)];
    recvmsg(client, buffers, &mut ancillary, RecvFlags::empty()).unwrap();
    match ancillary.drain().next() {
        Some(RecvAncillaryMessage::ScmCredentials(sender)) => sender.pid.as_raw_pid() as u32,
        _ => 0,
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_bump_a_slide_and_a_win_are_heard_and_then_the_game_sleeps() {
    let desktop = Desktop::new();
    let speakers = Speakers::new(&desktop);
    desktop
        .folder
        .write("a.lua", blocks("A___", "...A", "metric = 'steps'"));
    let window = desktop.open("software", &["a.lua"]);
    let hear = |keys: &str| {
        let from = speakers.samples().len();
        window.keys(keys);
        speakers.await_silence(from)
    };
    let bump = hear("Left");
    let slide = hear("Right");
    // The first of these two moves is muted.
    let win = hear("m Right m Right");

    assert!(milliseconds(&slide) < 200, "{slide:?}");
    assert!(
        loudest(&bump).hertz < loudest(&slide).hertz,
        "{bump:?} {slide:?}"
    );
    assert!((900..1400).contains(&milliseconds(&win)), "{win:?}");
    for bursts in [bump, slide, win] {
        assert!((0.02..0.2).contains(&loudest(&bursts).peak), "{bursts:?}");
    }
    await_sleep(&window);
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_sound_server_the_game_prints_nothing_and_sleeps() {
    let desktop = Desktop::new();
    desktop.folder.write("a.lua", blocks("A_", ".A", ""));
    let mut command = desktop.command(&["a.lua", "--renderer", "software"]);
    let output = File::create(desktop.folder.path("output")).unwrap();
    command
        .stdout(output.try_clone().unwrap())
        .stderr(Stdio::from(output));
    let window = desktop.launch(command);
    window.keys("Left Right");
    window.await_title("Test · 1 move · Slidebox · solved");
    await_sleep(&window);
    assert_eq!(desktop.folder.read("output"), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_sound_server_that_never_answers_does_not_hold_up_the_game() {
    let desktop = Desktop::new();
    std::fs::create_dir(desktop.folder.path("pulse")).unwrap();
    let _server = UnixListener::bind(desktop.folder.path("pulse/native")).unwrap();
    desktop.folder.write("a.lua", blocks("A_", ".A", ""));
    let window = desktop.open("software", &["a.lua"]);
    window.keys(&format!("{} Right", "Left ".repeat(40)));
    window.await_title("Test · 1 move · Slidebox · solved");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_sound_server_is_always_told_who_is_connecting() {
    const CONNECTIONS: usize = 40;
    let desktop = Desktop::new();
    std::fs::create_dir(desktop.folder.path("pulse")).unwrap();
    let server = UnixListener::bind(desktop.folder.path("pulse/native")).unwrap();
    server.set_nonblocking(true).unwrap();
    let senders = std::thread::spawn(move || {
        // Linux adds credentials to whatever is sent before `accept`, so this polls with no pause.
        let clients = server.incoming().flatten().take(CONNECTIONS);
        let senders = clients.map(|client| sender_of_first_message(&client));
        senders.collect::<Vec<u32>>()
    });
    desktop.folder.write("a.lua", blocks("A_", ".A", ""));
    let window = desktop.open("software", &["a.lua"]);
    wait_until("the game to connect for each bump", || {
        window.keys("Left");
        senders.is_finished()
    });
    assert_eq!(senders.join().unwrap(), [window.game.0.id(); CONNECTIONS]);
}
