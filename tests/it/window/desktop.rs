//! An X server of the test's own, with the game in it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use image::RgbaImage;
use slidebox::geometry::Point;

use crate::support::{Folder, wait_for};

/// A process that is ended when the test is over, however that comes about.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Xvfb clears its lock file away if it is asked rather than killed.
        let _ = Command::new("kill")
            .arg(self.0.id().to_string())
            .stderr(Stdio::null())
            .status();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub folder: Folder,
    display: String,
    _server: Running,
}

impl Desktop {
    pub fn new() -> Self {
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-noreset",
            "-screen",
            "0",
            "2400x1600x24",
        ]);
        let mut server = Running(
            command
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("Xvfb"),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        Self {
            folder: Folder::new(),
            display: format!(":{}", number.trim()),
            _server: server,
        }
    }

    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command
            .env("DISPLAY", &self.display)
            .env("HOME", self.folder.path(""))
            .stderr(Stdio::null());
        command
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.folder.command(args);
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command.env("XDG_RUNTIME_DIR", self.folder.path(""));
        command
    }

    pub fn open(&self, renderer: &str, args: &[&str]) -> Window<'_> {
        self.launch(self.command(&[args, &["--renderer", renderer]].concat()))
    }

    pub fn launch(&self, mut command: Command) -> Window<'_> {
        let game = Running(command.spawn().unwrap());
        let id = wait_for("a window", || {
            self.xdo("search --onlyvisible --name Slidebox")
                .lines()
                .next()
                .map(String::from)
        });
        self.xdo(&format!("windowfocus --sync {id}"));
        Window {
            desktop: self,
            id,
            game,
        }
    }

    pub fn xdo(&self, script: &str) -> String {
        let output = self
            .tool("xdotool")
            .args(script.split_whitespace())
            .output()
            .expect("xdotool");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub id: String,
    pub game: Running,
}

impl Window<'_> {
    pub fn keys(&self, keys: &str) {
        self.desktop.xdo(&format!("key --delay 20 {keys}"));
    }

    /// Presses at the first point and releases at the last.
    pub fn drag(&self, points: &[Point]) {
        let moves: Vec<_> = points
            .iter()
            .map(|at| format!("mousemove --window {} {:.0} {:.0}", self.id, at.x, at.y))
            .collect();
        self.desktop.xdo(&format!(
            "{} mousedown 1 {} mouseup 1",
            moves[0],
            moves[1..].join(" ")
        ));
    }

    #[track_caller]
    pub fn await_title(&self, title: &str) {
        wait_for(title, || {
            (self.desktop.xdo(&format!("getwindowname {}", self.id)) == title).then_some(())
        });
    }

    /// `None` if the window changed size while it was being read.
    pub fn screenshot(&self) -> Option<RgbaImage> {
        let output = self
            .desktop
            .tool("import")
            .args(["-silent", "-window", &self.id, "png:-"])
            .output()
            .expect("import");
        Some(image::load_from_memory(&output.stdout).ok()?.into_rgba8())
    }
}
