//! A headless Wayland compositor of the test's own, sway, with the game in it.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use image::RgbaImage;
use serde_json::Value;
use slidebox::geometry::Point;

use super::desktop::{Running, Screenshots, wait_until};
use super::virtual_pointer::VirtualPointer;
use crate::support::{Folder, wait_for};

/// The name that sway gives its socket, if no other is in its folder.
const SOCKET: &str = "wayland-1";
/// The user that sway is run as if the tests are run by root, which it refuses.
const NOBODY: u32 = 65534;

/// How sway places the game's window.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    /// At the size that the window asks for.
    Floating,
    /// Over the whole screen.
    Tiled,
}

pub struct Compositor {
    pub folder: Folder,
    pub pointer: VirtualPointer,
    scale: u32,
    /// A keyboard that presses nothing. Without one, no window would have the focus.
    _keyboard: Running,
    _sway: Running,
    runtime: Folder,
}

impl Compositor {
    /// Starts sway with a screen of 1600×1000 pixels.
    pub fn new(scale: u32, placement: Placement) -> Self {
        let runtime = Folder::new();
        let mut config = format!(
            "xwayland disable\ndefault_border none\ndefault_floating_border none\n\
                     output * mode 1600x1000 scale {scale}\n"
        );
        if placement == Placement::Floating {
            config += "for_window [app_id=slidebox] floating enable\n";
        }
        let config_file = runtime.write("config", config);
        std::fs::set_permissions(runtime.path(""), Permissions::from_mode(0o777)).unwrap();

        let mut sway = Command::new("sway");
        sway.env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("XDG_RUNTIME_DIR", runtime.path(""))
            .env("WLR_BACKENDS", "headless")
            .env("WLR_RENDERER", "pixman")
            .env("WLR_LIBINPUT_NO_DEVICES", "1")
            .arg("--config")
            .arg(&config_file)
            .stderr(Stdio::null());
        if config_file.metadata().unwrap().uid() == 0 {
            sway.uid(NOBODY).gid(NOBODY);
        }
        let sway = Running(sway.spawn().expect("sway"));
        wait_until("sway to listen", || control_socket(&runtime).is_some());

        let mut keyboard = client(&runtime, "wtype");
        keyboard.args(["-s", "600000"]);
        Self {
            folder: Folder::new(),
            pointer: VirtualPointer::connect(&runtime.path(SOCKET)),
            scale,
            _keyboard: Running(keyboard.spawn().expect("wtype")),
            _sway: sway,
            runtime,
        }
    }

    /// Another program, set to run on this desktop.
    pub fn tool(&self, name: &str) -> Command {
        client(&self.runtime, name)
    }

    /// The game, set to run on this desktop.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.folder.command_without_services(args);
        command.env("WAYLAND_DISPLAY", self.runtime.path(SOCKET));
        command
    }

    pub fn open(&self, renderer: &str, args: &[&str]) -> WaylandWindow<'_> {
        let mut command = self.command(args);
        command.args(["--renderer", renderer]);
        self.launch(command)
    }

    /// Starts the game, and waits for its window.
    pub fn launch(&self, mut command: Command) -> WaylandWindow<'_> {
        let game = Running(command.spawn().unwrap());
        wait_for("a window", || self.game_node());
        WaylandWindow {
            compositor: self,
            game,
        }
    }

    /// Runs swaymsg, and returns its answer.
    pub fn swaymsg(&self, arguments: &str) -> Value {
        let mut swaymsg = self.tool("swaymsg");
        swaymsg.env("SWAYSOCK", control_socket(&self.runtime).unwrap());
        let output = swaymsg.args(arguments.split_whitespace()).output();
        serde_json::from_slice(&output.expect("swaymsg").stdout).unwrap()
    }

    /// What sway knows of the game's window.
    fn game_node(&self) -> Option<Value> {
        let mut nodes = vec![self.swaymsg("--type get_tree")];
        while let Some(node) = nodes.pop() {
            if node["app_id"] == "slidebox" {
                return Some(node);
            }
            for children in ["nodes", "floating_nodes"] {
                nodes.extend(node[children].as_array().unwrap().iter().cloned());
            }
        }
        None
    }
}

fn client(runtime: &Folder, name: &str) -> Command {
    let mut command = Command::new(name);
    command.env("XDG_RUNTIME_DIR", runtime.path(""));
    command.env("WAYLAND_DISPLAY", SOCKET);
    command.stderr(Stdio::null());
    command
}

/// The socket on which sway takes commands. It is made after the one for windows.
fn control_socket(runtime: &Folder) -> Option<PathBuf> {
    let entries = std::fs::read_dir(runtime.path("")).unwrap();
    let mut paths = entries.map(|entry| entry.unwrap().path());
    paths.find(|path| path.extension().is_some_and(|ending| ending == "sock"))
}

pub struct WaylandWindow<'a> {
    compositor: &'a Compositor,
    pub game: Running,
}

impl WaylandWindow<'_> {
    /// Presses keys such as `Down` or `ctrl+z`, which are separated by spaces.
    pub fn keys(&self, keys: &str) {
        let mut wtype = self.compositor.tool("wtype");
        for chord in keys.split_whitespace() {
            match chord.split_once('+') {
                Some((modifier, key)) => wtype.args(["-M", modifier, "-k", key, "-m", modifier]),
                None => wtype.args(["-k", chord]),
            };
        }
        assert!(wtype.status().expect("wtype").success());
    }

    /// Moves the pointer to a pixel of the window.
    pub fn move_to(&self, point: Point) {
        let [left, top, ..] = self.bounds();
        let origin = Point::new(left as f32, top as f32) * self.compositor.scale as f32;
        self.compositor.pointer.move_to(origin + point, 1600, 1000);
    }

    /// Presses at the first point, moves through the others, and releases at the last.
    pub fn drag(&self, points: &[Point]) {
        self.move_to(points[0]);
        self.compositor.pointer.set_button(true);
        for &point in &points[1..] {
            self.move_to(point);
        }
        self.compositor.pointer.set_button(false);
    }

    #[track_caller]
    pub fn await_title(&self, title: &str) {
        wait_until(title, || self.node()["name"] == title);
    }

    /// The window's left, top, width and height, in points.
    pub fn bounds(&self) -> [i64; 4] {
        let node = self.node();
        ["x", "y", "width", "height"].map(|name| node["rect"][name].as_i64().unwrap())
    }

    /// Closes the window as its close button would, and waits for the game to end.
    pub fn close(mut self) {
        self.compositor.swaymsg("kill");
        let status = wait_for("the game to end", || self.game.0.try_wait().unwrap());
        assert!(status.success());
    }

    fn node(&self) -> Value {
        self.compositor.game_node().expect("the window is open")
    }
}

impl Screenshots for WaylandWindow<'_> {
    fn screenshot(&self) -> Option<RgbaImage> {
        let [left, top, width, height] = self.bounds();
        let mut grim = self.compositor.tool("grim");
        let region = format!("{left},{top} {width}x{height}");
        grim.args(["-l", "0", "-g", &region, "-"]);
        let output = grim.output().expect("grim");
        Some(image::load_from_memory(&output.stdout).ok()?.into_rgba8())
    }
}
