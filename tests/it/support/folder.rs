//! A temporary folder that stands for a user's home, and running the binary in it.

use std::path::PathBuf;
use std::process::{Command, Output};

use slidebox::library::{Library, Request};

/// An empty folder, for a user who has no files of their own.
pub struct Folder {
    top: PathBuf,
    /// Removes the folder when it is dropped.
    _temporary: Option<tempfile::TempDir>,
}

impl Folder {
    pub fn new() -> Self {
        let temporary = tempfile::tempdir().unwrap();
        Self {
            top: temporary.path().into(),
            _temporary: Some(temporary),
        }
    }

    /// A folder that something else will remove.
    pub fn borrowed(top: PathBuf) -> Self {
        Self {
            top,
            _temporary: None,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.top.join(name)
    }

    /// Writes a file, and any folders that it needs.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn library(&self) -> Library {
        Library::new(vec![self.top.clone()])
    }

    pub fn request(&self, name: &str) -> Request {
        Request::new(self.path(name).to_str().unwrap())
    }

    /// The messages of a load that fails, with this folder's path left out.
    pub fn diagnostics(&self, name: &str) -> String {
        let loaded = self.library().load(&self.request(name));
        let errors = loaded.puzzle.err().expect("the load should fail");
        errors
            .to_string()
            .replace(self.path("").to_str().unwrap(), "")
    }

    /// The binary, set to run in this folder with no display.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_slidebox"));
        command
            .args(args)
            .current_dir(&self.top)
            .env("HOME", &self.top)
            .env("APPDATA", &self.top);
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

    /// The binary, set not to reach the sound server or the desktop portal of whoever runs the tests.
    #[cfg(target_os = "linux")]
    pub fn command_without_services(&self, args: &[&str]) -> Command {
        let mut command = self.command(args);
        command.env("XDG_RUNTIME_DIR", &self.top);
        command.env_remove("PULSE_SERVER");
        command.env_remove("PULSE_RUNTIME_PATH");
        let no_bus = format!("unix:path={}", self.path("no-bus").display());
        command.env("DBUS_SESSION_BUS_ADDRESS", no_bus);
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.command(args).output().unwrap().into()
    }
}

/// What a run of the binary did.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// The lines of a successful run's output, each parsed as JSON.
    pub fn json(&self) -> Vec<serde_json::Value> {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Asserts that the run printed nothing but one line of error, which contains `message`.
    #[track_caller]
    pub fn assert_fails(&self, status: i32, message: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(self.err.contains(message), "{self:?}");
        assert_eq!(self.err.lines().count(), 1, "{self:?}");
        assert!(self.out.is_empty(), "{self:?}");
    }
}
