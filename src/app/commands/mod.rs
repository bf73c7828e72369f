//! The table of commands: every key and every button, and the screens on which it applies.
//!
//! To add a screen, write its module and add one entry to `screen_entries`.

mod browsing;
mod editing;
mod generating;
mod playing;
mod rows;

use std::sync::LazyLock;

use self::browsing::GALLERY;
use self::playing::{PLAY, PLAYING};
use self::rows::{control, row, shift};
use super::command::{Command, CommandSpec, CommandTable, ScreenId};
use super::screen::{Context, Screen};
use super::screens::{editor, gallery, goal, help, info, new_puzzle, play, records, settings};
use crate::render::icon::Icon;
use crate::ui::{Arrow, Key};

const EVERYWHERE: &[ScreenId] = &[ScreenId::EVERYWHERE];

/// Opens a screen. It is given the screen that it is opened from, and that screen's context.
pub type Opener = fn(&dyn Screen, &mut Context);

/// A command that opens a screen.
struct ScreenEntry {
    open: Opener,
    spec: CommandSpec,
}

/// The table of commands, with the keys that it has unless the player changes them.
pub fn command_table() -> &'static CommandTable {
    static TABLE: LazyLock<CommandTable> = LazyLock::new(default_table);
    &TABLE
}

/// A new copy of [`command_table`], whose keys can be changed.
pub fn default_table() -> CommandTable {
    let mut rows = playing::commands();
    rows.extend(browsing::commands());
    rows.extend(editing::commands());
    rows.extend(generating::commands());
    rows.extend(settings_commands());
    rows.extend(screen_entries().into_iter().map(|entry| entry.spec));
    rows.extend(global_commands());
    CommandTable { rows }
}

/// The function behind a row of the table, if that row opens a screen.
pub fn opener(row: &CommandSpec) -> Option<Opener> {
    let entry = screen_entries()
        .into_iter()
        .find(|entry| entry.spec.name == row.name)?;
    Some(entry.open)
}

fn screen_entries() -> Vec<ScreenEntry> {
    vec![
        ScreenEntry {
            open: gallery::open,
            spec: row("open.gallery", Command::Open(gallery::ID), PLAY)
                .key(Key::Character('l'))
                .button(Icon::Grid, "Puzzles")
                .in_toolbar()
                .help("the list of puzzles"),
        },
        ScreenEntry {
            open: info::open,
            spec: row("open.info", Command::Open(info::ID), PLAYING)
                .key(Key::Character('i'))
                .button(Icon::Info, "About this puzzle")
                .in_toolbar()
                .help("about this puzzle"),
        },
        ScreenEntry {
            open: records::open,
            spec: row("open.records", Command::Open(records::ID), PLAY)
                .key(Key::Character('t'))
                .button(Icon::Trophy, "Your records")
                .in_toolbar()
                .help("your times and records"),
        },
        ScreenEntry {
            open: goal::open,
            spec: row("open.goal", Command::Open(play::GOAL_ID), PLAYING)
                .key(Key::Character('v'))
                .button(Icon::Search, "Enlarge the goal")
                .help("view the goal larger"),
        },
        ScreenEntry {
            open: editor::open,
            spec: row("open.editor", Command::Open(editor::ID), PLAY)
                .key(Key::Character('e'))
                .button(Icon::Pencil, "Edit this puzzle")
                .in_toolbar()
                .help("edit this puzzle"),
        },
        ScreenEntry {
            open: new_puzzle::open,
            spec: row("open.new_puzzle", Command::Open(new_puzzle::ID), GALLERY)
                .key(control('n'))
                .button(Icon::Plus, "New puzzle")
                .in_toolbar()
                .help("a new puzzle"),
        },
        ScreenEntry {
            open: settings::open,
            spec: row("open.settings", Command::Open(settings::ID), PLAYING)
                .key(Key::Character('o'))
                .button(Icon::Sliders, "Settings")
                .in_toolbar()
                .help("settings"),
        },
        ScreenEntry {
            open: settings::open,
            spec: row(
                "open.settings_from_gallery",
                Command::Open(settings::ID),
                GALLERY,
            )
            .button(Icon::Sliders, "Settings")
            .in_toolbar(),
        },
        ScreenEntry {
            open: help::open,
            spec: row(
                "open.help",
                Command::Open(help::ID),
                &[ScreenId::ANY_FULL_SCREEN],
            )
            .key(Key::Character('?'))
            .button(Icon::Question, "The keys")
            .in_toolbar(),
        },
    ]
}

fn settings_commands() -> Vec<CommandSpec> {
    vec![
        row(
            "settings.next",
            Command::MoveFocus { forward: true },
            &[settings::ID],
        )
        .key(Key::Arrow(Arrow::Down))
        .key(Key::Tab)
        .repeating(),
        row(
            "settings.previous",
            Command::MoveFocus { forward: false },
            &[settings::ID],
        )
        .key(Key::Arrow(Arrow::Up))
        .key(shift(Key::Tab))
        .repeating(),
    ]
}

fn global_commands() -> Vec<CommandSpec> {
    vec![
        row(
            "app.close_dialog",
            Command::CloseDialog,
            &[ScreenId::ANY_DIALOG],
        )
        .button(Icon::Cross, "Close"),
        row("app.paste", Command::Paste, EVERYWHERE)
            .key(control('v'))
            .help("open a copied game or picture"),
        row("app.screenshot", Command::Screenshot, EVERYWHERE)
            .key(Key::Function(2))
            .help("save a screenshot"),
        row("app.full_screen", Command::FullScreen, EVERYWHERE)
            .key(Key::Function(11))
            .help("full screen"),
        row("app.console", Command::Console, EVERYWHERE)
            .key(Key::Function(12))
            .help("the console"),
        row("app.quit", Command::Quit, EVERYWHERE)
            .key(control('q'))
            .help("quit"),
    ]
}
