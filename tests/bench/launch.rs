//! The time from launch to the first frame, and the memory after it, under an Xvfb of its own.
//!
//! Debian's `sgt-fifteen` is measured beside Slidebox if it is installed.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::harness::{empty_folder, write};
use crate::measure::{report, resident_memory};

const RUNS: usize = 40;
const GIVE_UP_AFTER: Duration = Duration::from_secs(5);

/// A program to launch, with what has been measured of it so far.
struct Program {
    path: &'static str,
    arguments: &'static [&'static str],
    times: Vec<Duration>,
    /// In MiB, after the latest launch.
    memory: f32,
}

struct Desktop<'a> {
    display: String,
    connection: RustConnection,
    home: &'a Path,
}

pub fn measure() {
    let xvfb = Command::new("Xvfb")
        .args([
            "-displayfd",
            "1",
            "-noreset",
            "-screen",
            "0",
            "1600x1200x24",
        ])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let Ok(mut server) = xvfb else {
        println!("launch: no Xvfb");
        return;
    };
    let mut number = String::new();
    BufReader::new(server.stdout.take().unwrap())
        .read_line(&mut number)
        .unwrap();
    let display = format!(":{}", number.trim());
    let (connection, _) = x11rb::connect(Some(&display)).unwrap();
    let home = empty_folder();
    std::fs::create_dir(home.path().join("slidebox")).unwrap();
    write(&home, "slidebox/settings.toml", "window = '1280x800'");
    let desktop = Desktop {
        display,
        connection,
        home: home.path(),
    };

    let mut programs = vec![
        Program::new(
            env!("CARGO_BIN_EXE_slidebox"),
            &["play", "fifteen", "--renderer", "software"],
        ),
        Program::new("/usr/games/sgt-fifteen", &[]),
    ];
    programs.retain(|program| Path::new(program.path).exists());
    // The programs take turns, so that a busy spell slows them alike.
    for _ in 0..RUNS {
        for program in &mut programs {
            desktop.launch(program);
        }
    }
    for program in programs {
        let name = Path::new(program.path).file_name().unwrap().display();
        report(&format!("launch of {name}"), program.times);
        println!("resident: {:.1} MiB", program.memory);
    }
    Command::new("kill")
        .arg(server.id().to_string())
        .status()
        .unwrap();
    server.wait().unwrap();
}

impl Program {
    fn new(path: &'static str, arguments: &'static [&'static str]) -> Self {
        Self {
            path,
            arguments,
            times: Vec::new(),
            memory: 0.0,
        }
    }
}

impl Desktop<'_> {
    /// Runs a program until it shows its tiles, notes the time and the memory, and ends it.
    fn launch(&self, program: &mut Program) {
        let mut command = Command::new(program.path);
        command
            .args(program.arguments)
            .current_dir(self.home)
            .stderr(Stdio::null())
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("NO_AT_BRIDGE", "1")
            .env("XDG_DATA_HOME", self.home)
            .env("XDG_CONFIG_HOME", self.home);
        let began = Instant::now();
        let mut game = command.spawn().unwrap();
        while !self.shows_tiles() && began.elapsed() < GIVE_UP_AFTER {
            std::thread::sleep(Duration::from_millis(1));
        }
        program.times.push(began.elapsed());

        std::thread::sleep(Duration::from_millis(200));
        program.memory = resident_memory(&game.id().to_string()).unwrap();
        game.kill().unwrap();
        game.wait().unwrap();
        while self.shows_tiles() {}
    }

    /// Whether a strip across the board has more colours than an empty window has.
    fn shows_tiles(&self) -> bool {
        let root = self.connection.setup().roots[0].root;
        let request = self
            .connection
            .get_image(ImageFormat::Z_PIXMAP, root, 0, 130, 300, 4, !0);
        let strip = request.unwrap().reply().unwrap().data;
        let colours: HashSet<&[u8]> = strip.chunks(4).collect();
        colours.len() > 3
    }
}
