//! Scripts in real files, and short ways to ask about them.

mod player;
mod search;

use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use player::Player;
pub use search::{fewest_moves, tile_solution};
use slidebox::board::{Position, notation};
use slidebox::game::Game;
use slidebox::library::{Library, Request};
use slidebox::puzzle::Puzzle;
use slidebox::script::Diagnostics;
use slidebox::store::{Folders, Store};
use slidebox::tween::Time;

/// An empty folder, for a user who has no files of their own.
pub struct Folder {
    top: PathBuf,
    _owned: Option<tempfile::TempDir>,
}

impl Folder {
    pub fn new() -> Self {
        let owned = tempfile::tempdir().unwrap();
        Self {
            top: owned.path().into(),
            _owned: Some(owned),
        }
    }

    pub fn borrowed(top: PathBuf) -> Self {
        Self { top, _owned: None }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.top.as_path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn library(&self) -> Library {
        Library::new(vec![self.top.as_path().into()])
    }

    pub fn request(&self, name: &str) -> Request {
        Request::new(self.path(name).to_str().unwrap())
    }

    /// The messages of a load that fails, with this folder's path left out.
    pub fn diagnostics(&self, name: &str) -> String {
        let diagnostics = self
            .library()
            .load(&self.request(name))
            .puzzle
            .err()
            .expect("the load should fail");
        diagnostics
            .to_string()
            .replace(self.path("").to_str().unwrap(), "")
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slidebox"));
        command
            .args(args)
            .current_dir(self.top.as_path())
            .env("HOME", self.top.as_path());
        for name in [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "WAYLAND_SOCKET",
            "XDG_DATA_HOME",
            "XDG_CONFIG_HOME",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code(),
            out,
            err,
        }
    }
}

impl Ran {
    pub fn json(&self) -> Vec<serde_json::Value> {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, message: &str) {
        let one_message = self.err.contains(message) && self.err.lines().count() == 1;
        assert!(
            self.status == Some(status) && one_message && self.out.is_empty(),
            "{self:?}"
        );
    }
}

/// A script for the blocks plugin. Rows are parted by `/`, and an empty `finish` is left out.
pub fn blocks(start: &str, finish: &str, fields: &str) -> String {
    let finish = if finish.is_empty() {
        String::new()
    } else {
        format!("finish = '{finish}',")
    };
    format!(
        "return require 'rules.blocks' {{ title = 'Test', start = '{start}', {finish}\n{fields} }}"
    )
}

pub fn tiles(columns: usize, rows: usize, fields: &str) -> String {
    format!(
        "return require 'rules.tiles' {{ title = 'Test', columns = {columns}, rows = {rows},\n{fields} }}"
    )
}

pub fn try_load(script: &str) -> Result<Puzzle, Diagnostics> {
    let folder = Folder::new();
    folder.write("test.lua", script);
    folder.library().load(&folder.request("test.lua")).puzzle
}

pub fn load(script: &str) -> Puzzle {
    try_load(script).unwrap_or_else(|diagnostics| panic!("{diagnostics}"))
}

pub fn diagnostics(script: impl AsRef<[u8]>) -> String {
    let folder = Folder::new();
    folder.write("test.lua", script);
    folder.diagnostics("test.lua")
}

pub fn bundled(id: &str) -> Puzzle {
    Library::new(Vec::new())
        .load(&Request::new(id))
        .puzzle
        .unwrap()
}

/// `AB_/CC+`, with spaces between the cells if any id is longer than a letter.
pub fn drawn(puzzle: &Puzzle, position: &Position) -> String {
    let rows = position.rows(&puzzle.board);
    let space = if rows.iter().flatten().any(|id| id.len() > 1) {
        " "
    } else {
        ""
    };
    rows.iter()
        .map(|row| row.join(space))
        .collect::<Vec<_>>()
        .join("/")
}

/// Plays each move as one gesture. An illegal one gives its reason, and a hook that fails gives its fault.
pub fn replay(script: &str, moves: &str) -> Result<Game, String> {
    let puzzle = Arc::new(load(script));
    let mut game = Game::new(puzzle.clone(), 0).map_err(|diagnostic| diagnostic.to_string())?;
    for steps in notation::parse(&puzzle.board, moves).map_err(|error| error.to_string())? {
        let mut gesture = game.gesture();
        let followed = gesture
            .follow(&puzzle.rules, steps)
            .map_err(|diagnostic| diagnostic.to_string())?;
        followed.map_err(|(_, refusal)| refusal.explain(&puzzle.board))?;
        game.commit(gesture, Time::ZERO)
            .map_err(|diagnostic| diagnostic.to_string())?;
    }
    Ok(game)
}

/// The board after some moves, or else why there is none.
pub fn after(script: &str, moves: &str) -> String {
    replay(script, moves).map_or_else(
        |reason| reason,
        |game| drawn(game.puzzle(), game.position()),
    )
}

/// Polls for something that another process or thread will bring about. The deadline only ends a failure.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(30);
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn png(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let (image, mut bytes) = (
        image::RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into()),
        Vec::new(),
    );
    image
        .write_to(
            &mut std::io::Cursor::new(&mut bytes),
            image::ImageFormat::Png,
        )
        .unwrap();
    bytes
}

/// What opens each bundled puzzle, those of packs included.
pub fn bundled_names() -> Vec<String> {
    let library = Library::new(Vec::new());
    let volumes = library.ids().into_iter().map(|id| {
        library
            .open(&Request::new(id), &Default::default())
            .unwrap()
    });
    volumes
        .flat_map(|it| it.indices().map(move |index| it.name_of(index)))
        .collect()
}

/// The whole app for a user whose own folders are in `folder`.
pub fn app(folder: &Folder) -> (slidebox::app::App, Store) {
    let store = Store::new(Folders {
        data: folder.path("data"),
        config: folder.path("config"),
    });
    let mut library = Library::new(vec![folder.path("data")]);
    library.data = Some(folder.path("data"));
    (
        slidebox::app::App::new(library, 0).with_store(Some(store.clone())),
        store,
    )
}
