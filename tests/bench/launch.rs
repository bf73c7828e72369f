//! Launch to first frame, and memory, under an Xvfb of its own. Debian's `sgt-fifteen` runs beside it if installed.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use super::{folder_with, report, resident};

const RUNS: usize = 40;

pub fn measure() {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args([
        "-displayfd",
        "1",
        "-noreset",
        "-screen",
        "0",
        "1600x1200x24",
    ]);
    let Ok(mut server) = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn() else {
        return println!("launch: no Xvfb");
    };
    let display = format!(
        ":{}",
        BufReader::new(server.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
    );
    let (connection, home) = (x11rb::connect(Some(&display)).unwrap().0, folder_with([]));
    std::fs::create_dir(home.path().join("slidebox")).unwrap();
    std::fs::write(
        home.path().join("slidebox/settings.toml"),
        "window = '1280x800'",
    )
    .unwrap();
    // A strip across the board has this many colours only once tiles are drawn on it.
    let shows_tiles = || {
        let strip = connection.get_image(
            ImageFormat::Z_PIXMAP,
            connection.setup().roots[0].root,
            0,
            130,
            300,
            4,
            !0,
        );
        strip
            .unwrap()
            .reply()
            .unwrap()
            .data
            .chunks(4)
            .collect::<HashSet<_>>()
            .len()
            > 3
    };
    let ours = [
        env!("CARGO_BIN_EXE_slidebox"),
        "play",
        "fifteen",
        "--renderer",
        "software",
    ];
    let launch = |program: &[&str]| {
        let mut command = Command::new(program[0]);
        command
            .args(&program[1..])
            .current_dir(home.path())
            .stderr(Stdio::null());
        command.envs([
            ("DISPLAY", &*display),
            ("WINIT_X11_SCALE_FACTOR", "1"),
            ("NO_AT_BRIDGE", "1"),
        ]);
        command.envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, home.path())));
        let (began, mut game) = (Instant::now(), command.spawn().unwrap());
        while !shows_tiles() && began.elapsed().as_secs() < 5 {
            std::thread::sleep(Duration::from_millis(1));
        }
        let took = began.elapsed();
        std::thread::sleep(Duration::from_millis(200));
        let memory = resident(&game.id().to_string());
        game.kill().and_then(|()| game.wait()).unwrap();
        while shows_tiles() {}
        (took, memory)
    };
    let mut programs = vec![&ours[..], &["/usr/games/sgt-fifteen"]];
    programs.retain(|program| std::path::Path::new(program[0]).exists());
    // In turn, so that a busy spell slows both.
    let runs: Vec<Vec<_>> = (0..RUNS)
        .map(|_| programs.iter().map(|it| launch(it)).collect())
        .collect();
    for (index, program) in programs.iter().enumerate() {
        let name = program[0].rsplit('/').next().unwrap();
        report(
            &format!("launch of {name}"),
            runs.iter().map(|run| run[index].0).collect(),
        );
        println!("resident: {:.1} MiB", runs[RUNS - 1][index].1);
    }
    Command::new("kill")
        .arg(server.id().to_string())
        .status()
        .and_then(|_| server.wait())
        .unwrap();
}
