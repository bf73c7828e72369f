//! An X server of the test's own, with the game in it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use image::RgbaImage;
use slidebox::geometry::Point;

use crate::support::{Folder, wait_for};

/// A process that is ended when the test is over, whether it passes or fails.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Xvfb removes its lock file if it gets SIGTERM, but not if it gets SIGKILL.
        let id = self.0.id().to_string();
        Command::new("kill")
            .arg(id)
            .stderr(Stdio::null())
            .status()
            .ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    pub folder: Folder,
    display: String,
    _server: Running,
}

impl Desktop {
    pub fn new() -> Self {
        let xvfb = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-screen",
                "0",
                "2400x1600x24",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Running(xvfb.expect("Xvfb"));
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

    /// Another program, set to run on this desktop.
    pub fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command.env("HOME", self.folder.path(""));
        command.stderr(Stdio::null());
        command
    }

    /// The game, set to run on this desktop.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.folder.command_without_services(args);
        command.env("DISPLAY", &self.display);
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn open(&self, renderer: &str, args: &[&str]) -> Window<'_> {
        let mut command = self.command(args);
        command.args(["--renderer", renderer]);
        self.launch(command)
    }

    /// Starts the game, waits for its window, and gives that the focus.
    pub fn launch(&self, mut command: Command) -> Window<'_> {
        let game = Running(command.spawn().unwrap());
        let id = wait_for("a window", || {
            let ids = self.xdotool("search --onlyvisible --name Slidebox");
            ids.lines().next().map(String::from)
        });
        self.xdotool(&format!("windowfocus --sync {id}"));
        Window {
            desktop: self,
            id,
            game,
        }
    }

    /// Runs xdotool, and returns what it prints.
    pub fn xdotool(&self, arguments: &str) -> String {
        let mut command = self.tool("xdotool");
        let output = command
            .args(arguments.split_whitespace())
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
        self.desktop.xdotool(&format!("key --delay 20 {keys}"));
    }

    pub fn move_to(&self, point: Point) {
        let Point { x, y } = point;
        self.desktop
            .xdotool(&format!("mousemove --window {} {x:.0} {y:.0}", self.id));
    }

    /// Presses at the first point, moves through the others, and releases at the last.
    pub fn drag(&self, points: &[Point]) {
        let move_to = |point: &Point| {
            format!(
                "mousemove --window {} {:.0} {:.0}",
                self.id, point.x, point.y
            )
        };
        let start = move_to(&points[0]);
        let rest: Vec<String> = points[1..].iter().map(move_to).collect();
        self.desktop
            .xdotool(&format!("{start} mousedown 1 {} mouseup 1", rest.join(" ")));
    }

    #[track_caller]
    pub fn await_title(&self, title: &str) {
        let query = format!("getwindowname {}", self.id);
        wait_until(title, || self.desktop.xdotool(&query) == title);
    }

    /// Ends the game, and waits for its window to go.
    pub fn close(self) {
        drop(self.game);
        wait_until("the window to go", || {
            self.desktop.xdotool("search --name Slidebox").is_empty()
        });
    }
}

/// A window whose pixels can be read.
pub trait Screenshots {
    /// The window's pixels. `None` if it changed size while it was being read.
    fn screenshot(&self) -> Option<RgbaImage>;
}

impl Screenshots for Window<'_> {
    fn screenshot(&self) -> Option<RgbaImage> {
        let mut import = self.desktop.tool("import");
        import.args(["-silent", "-window", &self.id, "png:-"]);
        let output = import.output().expect("import");
        Some(image::load_from_memory(&output.stdout).ok()?.into_rgba8())
    }
}

/// Polls until another process has made `condition` true.
#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for(what, || condition().then_some(()));
}
