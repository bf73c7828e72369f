//! What a screen asks of the app around it.

use super::errand::Errand;
use super::widgets::Legend;
use super::{Job, WindowAction};
use crate::library::Request;
use crate::puzzle::Diagnostic;
use crate::render::icon::Icon;

pub enum Order {
    /// Show a line of advice for a few seconds.
    Say(String),
    /// Take that line away.
    Hush,
    /// Put a hook's failure in the console.
    Log(Diagnostic),
    Open(Request),
    Show(View),
    /// Load the script again, though nothing has said that it has changed.
    Reload(Request),
    /// Leave a gallery or the editor for whatever came before it.
    Back,
    Numbers(bool),
    /// Open the puzzle after this one.
    Next(String),
    Copy(String),
    /// Input waits for it.
    Run(Errand),
    /// Nothing waits for it.
    Spawn(Job),
    Window(WindowAction),
}

impl Order {
    pub fn warn(warnings: &[Diagnostic]) -> Option<Self> {
        let more = if warnings.len() > 1 {
            format!(" (and {} more)", warnings.len() - 1)
        } else {
            String::new()
        };
        warnings
            .first()
            .map(|first| Self::Say(format!("⚠ {first}{more}")))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Gallery,
    Info,
    Editor,
    /// The editor, on an empty board.
    Blank,
    Settings,
    Keys,
}

impl View {
    pub(super) fn legend(self) -> Legend {
        let (icon, label, key) = match self {
            Self::Gallery => (Icon::Grid, "Puzzles", "L"),
            Self::Info => (Icon::Info, "", ""),
            Self::Editor => (Icon::Pencil, "", ""),
            Self::Blank => (Icon::Plus, "", ""),
            Self::Settings => (Icon::Sliders, "", ""),
            Self::Keys => (Icon::BoardRead, "", ""),
        };
        Legend { icon, label, key }
    }

    /// For a button with no label.
    pub(super) fn tip(self) -> Option<&'static str> {
        match self {
            Self::Gallery => None,
            Self::Info => Some("About this puzzle (I)"),
            Self::Editor => Some("Edit the layout (E)"),
            Self::Blank => Some("New puzzle (Ctrl+N)"),
            Self::Settings => Some("Settings (O)"),
            Self::Keys => Some("The keys (?)"),
        }
    }
}
