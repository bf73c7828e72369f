//! `slidebox play`: opens the game's window.

use clap::ValueEnum;
use rand::TryRng;
use rand::rngs::SysRng;

use super::puzzle_args::Choices;
use super::{Failure, output};
use crate::app::App;
use crate::app::screens::play::PlayScreen;
use crate::library::Library;
use crate::shell::{self, Renderer};
use crate::store::{Folders, Store};

/// The arguments of `slidebox play`.
#[derive(clap::Args)]
pub struct Args {
    /// An id from `slidebox list`, a file, a folder, FILE#N of a pack, or a board
    puzzle: Option<String>,
    #[command(flatten)]
    choices: Choices,
    /// How frames reach the screen
    #[arg(long, value_enum, default_value = "auto")]
    renderer: RendererName,
}

#[derive(Clone, Copy, ValueEnum)]
enum RendererName {
    /// The GPU if there is a real one, and otherwise software
    Auto,
    /// The GPU, real or emulated
    Pixels,
    /// No GPU
    Software,
}

impl From<RendererName> for Renderer {
    fn from(name: RendererName) -> Self {
        match name {
            RendererName::Auto => Self::Auto,
            RendererName::Pixels => Self::Pixels,
            RendererName::Software => Self::Software,
        }
    }
}

/// Plays the named puzzle, or the last one, until the window is closed.
pub fn run(args: Args) -> Result<(), Failure> {
    let entropy = SysRng
        .try_next_u64()
        .map_err(|error| Failure::Unusable(format!("cannot draw a seed: {error}")))?;
    let store = Folders::standard().map(Store::new);
    let mut app = App::new(Library::standard(), entropy).with_store(store.clone());
    match &args.puzzle {
        Some(name) => app.open(args.choices.request(name), args.choices.seed)?,
        None => app.resume(args.choices.request(""), args.choices.seed)?,
    }
    if let Some(play) = app.screen::<PlayScreen>() {
        output::warn(&play.game().puzzle().warnings);
    }
    let result = shell::run(app, args.renderer.into());
    if let Some(store) = store {
        store.flush();
    }
    Ok(result?)
}
