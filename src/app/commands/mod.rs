//! The table of commands: every key and every button, and the screens on which it applies.
//!
//! To add a screen, write its module and add one entry to `screen_entries`.

mod editing;
mod generating;
mod rows;

use std::sync::LazyLock;

use self::rows::{control, row, shift};
use super::command::{Command, CommandSpec, CommandTable, ScreenId};
use super::screen::{Context, Screen};
use super::screens::{editor, gallery, help, info, new_puzzle, play, settings};
use crate::render::icon::Icon;
use crate::ui::{Arrow, Key};

const PLAY: &[ScreenId] = &[play::ID];
/// The usual play screen, and the editor's test play.
const PLAYING: &[ScreenId] = &[play::ID, play::TEST_ID];
const WIN_PANELS: &[ScreenId] = &[play::WIN_PANEL_ID, play::TEST_WIN_PANEL_ID];
const GALLERY: &[ScreenId] = &[gallery::ID];
const EVERYWHERE: &[ScreenId] = &[ScreenId::EVERYWHERE];

/// Opens a screen. It is given the screen that it is opened from, and that screen's context.
pub type Opener = fn(&dyn Screen, &mut Context);

/// A command that opens a screen.
struct ScreenEntry {
    open: Opener,
    spec: CommandSpec,
}

/// The one table of commands.
pub fn command_table() -> &'static CommandTable {
    static TABLE: LazyLock<CommandTable> = LazyLock::new(|| {
        let mut rows = play_commands();
        rows.extend(win_panel_commands());
        rows.extend(gallery_commands());
        rows.extend(editing::commands());
        rows.extend(generating::commands());
        rows.extend(settings_commands());
        rows.extend(screen_entries().into_iter().map(|entry| entry.spec));
        rows.extend(global_commands());
        CommandTable { rows }
    });
    &TABLE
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

fn play_commands() -> Vec<CommandSpec> {
    let decrease = |index| Command::ChangeParam {
        index,
        forward: false,
    };
    let increase = |index| Command::ChangeParam {
        index,
        forward: true,
    };
    vec![
        row("play.move_up", Command::Arrow(Arrow::Up), PLAYING)
            .key(Key::Arrow(Arrow::Up))
            .repeating()
            .help("move a piece"),
        row("play.move_down", Command::Arrow(Arrow::Down), PLAYING)
            .key(Key::Arrow(Arrow::Down))
            .repeating()
            .help("move a piece"),
        row("play.move_left", Command::Arrow(Arrow::Left), PLAYING)
            .key(Key::Arrow(Arrow::Left))
            .repeating()
            .help("move a piece"),
        row("play.move_right", Command::Arrow(Arrow::Right), PLAYING)
            .key(Key::Arrow(Arrow::Right))
            .repeating()
            .help("move a piece"),
        row(
            "play.select_next",
            Command::SelectNext { forward: true },
            PLAYING,
        )
        .key(Key::Tab)
        .repeating()
        .help("select the next piece"),
        row(
            "play.select_previous",
            Command::SelectNext { forward: false },
            PLAYING,
        )
        .key(shift(Key::Tab))
        .repeating(),
        row("play.select_up", Command::SelectToward(Arrow::Up), PLAYING)
            .key(shift(Key::Arrow(Arrow::Up)))
            .repeating()
            .help("select a neighbour"),
        row(
            "play.select_down",
            Command::SelectToward(Arrow::Down),
            PLAYING,
        )
        .key(shift(Key::Arrow(Arrow::Down)))
        .repeating()
        .help("select a neighbour"),
        row(
            "play.select_left",
            Command::SelectToward(Arrow::Left),
            PLAYING,
        )
        .key(shift(Key::Arrow(Arrow::Left)))
        .repeating()
        .help("select a neighbour"),
        row(
            "play.select_right",
            Command::SelectToward(Arrow::Right),
            PLAYING,
        )
        .key(shift(Key::Arrow(Arrow::Right)))
        .repeating()
        .help("select a neighbour"),
        row("play.send", Command::Activate, PLAYING)
            .key(Key::Enter)
            .key(Key::Character(' '))
            .repeating()
            .help("send the selection"),
        row("play.cancel", Command::Cancel, PLAYING)
            .key(Key::Escape)
            .repeating()
            .help("let go, or stop"),
        row("play.undo", Command::Undo, PLAYING)
            .key(control('z'))
            .repeating()
            .button(Icon::Undo, "Undo")
            .help("undo, redo"),
        row("play.redo", Command::Redo, PLAYING)
            .key(control('y'))
            .key(control('z').with_shift())
            .repeating()
            .button(Icon::Redo, "Redo")
            .help("undo, redo"),
        row("play.hint", Command::Hint, PLAYING)
            .key(Key::Character('h'))
            .button(Icon::Bulb, "Hint")
            .help("a hint; again, make it"),
        row("play.watch", Command::Watch, PLAYING)
            .key(Key::Character('p'))
            .button(Icon::Play, "Watch")
            .alternate_button(Icon::Pause, "Pause")
            .help("watch a solution, or pause"),
        row("play.step_back", Command::StepBack, PLAYING)
            .key(Key::Character(','))
            .repeating()
            .help("step back, step on"),
        row("play.step_solution", Command::StepSolution, PLAYING)
            .key(Key::Character('.'))
            .repeating()
            .help("step back, step on"),
        row("play.restart", Command::Restart, PLAYING)
            .key(Key::Character('r'))
            .button(Icon::Restart, "Restart")
            .help("restart"),
        row("play.shuffle", Command::Shuffle, PLAYING)
            .key(Key::Character('s'))
            .button(Icon::Shuffle, "Shuffle")
            .help("shuffle"),
        row("play.reveal", Command::Reveal, PLAYING)
            .key(Key::Character('g'))
            .button(Icon::Picture, "Solved picture")
            .help("the solved picture"),
        row("play.numbers", Command::Numbers, PLAYING)
            .key(Key::Character('n'))
            .help("numbers on pictures"),
        row("play.first_param_down", decrease(0), PLAY)
            .key(Key::Character('-'))
            .repeating()
            .help("size and other choices"),
        row("play.first_param_up", increase(0), PLAY)
            .key(Key::Character('+'))
            .key(Key::Character('='))
            .repeating()
            .help("size and other choices"),
        row("play.second_param_down", decrease(1), PLAY)
            .key(Key::Character('['))
            .repeating()
            .help("size and other choices"),
        row("play.second_param_up", increase(1), PLAY)
            .key(Key::Character(']'))
            .repeating()
            .help("size and other choices"),
        row("play.first_turn", Command::First, PLAYING)
            .key(Key::Home)
            .repeating()
            .help("to the first or the last move"),
        row("play.last_turn", Command::Last, PLAYING)
            .key(Key::End)
            .repeating()
            .help("to the first or the last move"),
        row("play.page_back", Command::Page { forward: false }, PLAYING)
            .key(Key::PageUp)
            .repeating()
            .help("ten moves back or on"),
        row("play.page_on", Command::Page { forward: true }, PLAYING)
            .key(Key::PageDown)
            .repeating()
            .help("ten moves back or on"),
        row("play.share", Command::Share, PLAYING)
            .key(control('c'))
            .help("copy the game as text"),
        row("play.reload", Command::Reload, PLAY)
            .key(Key::Function(5))
            .key(control('r'))
            .help("reload the script"),
        row("play.full_screen", Command::FullScreen, PLAYING)
            .key(Key::Character('f'))
            .help("full screen"),
        row("test_play.back", Command::Back, &[play::TEST_ID])
            .key(Key::Character('e'))
            .button(Icon::Back, "Editor")
            .in_toolbar()
            .help("back to the editor"),
    ]
}

fn win_panel_commands() -> Vec<CommandSpec> {
    vec![
        row("win.restart", Command::Restart, WIN_PANELS)
            .key(Key::Character('r'))
            .button(Icon::Restart, "Again")
            .help("restart"),
        row("win.shuffle", Command::Shuffle, WIN_PANELS)
            .key(Key::Character('s'))
            .button(Icon::Shuffle, "Again")
            .help("shuffle"),
        row("win.watch", Command::Watch, WIN_PANELS)
            .key(Key::Character('p'))
            .button(Icon::Play, "Watch")
            .help("watch your game again"),
        row("win.next", Command::NextPuzzle, &[play::WIN_PANEL_ID])
            .key(Key::Enter)
            .button(Icon::Chevron(Arrow::Right.vector()), "Next")
            .help("the next puzzle"),
        row("test_win.back", Command::Back, &[play::TEST_WIN_PANEL_ID])
            .key(Key::Enter)
            .button(Icon::Back, "Editor")
            .help("back to the editor"),
    ]
}

fn gallery_commands() -> Vec<CommandSpec> {
    vec![
        row("gallery.up", Command::Arrow(Arrow::Up), GALLERY)
            .key(Key::Arrow(Arrow::Up))
            .repeating()
            .help("choose a puzzle"),
        row("gallery.down", Command::Arrow(Arrow::Down), GALLERY)
            .key(Key::Arrow(Arrow::Down))
            .repeating()
            .help("choose a puzzle"),
        row("gallery.left", Command::Arrow(Arrow::Left), GALLERY)
            .key(Key::Arrow(Arrow::Left))
            .repeating()
            .help("choose a puzzle"),
        row("gallery.right", Command::Arrow(Arrow::Right), GALLERY)
            .key(Key::Arrow(Arrow::Right))
            .repeating()
            .help("choose a puzzle"),
        row(
            "gallery.next",
            Command::SelectNext { forward: true },
            GALLERY,
        )
        .key(Key::Tab)
        .repeating()
        .help("choose the next puzzle"),
        row("gallery.page_up", Command::Page { forward: false }, GALLERY)
            .key(Key::PageUp)
            .repeating()
            .help("a page up or down"),
        row(
            "gallery.page_down",
            Command::Page { forward: true },
            GALLERY,
        )
        .key(Key::PageDown)
        .repeating()
        .help("a page up or down"),
        row("gallery.first", Command::First, GALLERY)
            .key(Key::Home)
            .help("the first or the last puzzle"),
        row("gallery.last", Command::Last, GALLERY)
            .key(Key::End)
            .help("the first or the last puzzle"),
        row("gallery.open", Command::Activate, GALLERY)
            .key(Key::Enter)
            .help("open the chosen puzzle"),
        row("gallery.filter", Command::Filter, GALLERY)
            .key(control('f'))
            .help("edit the filter, or just type"),
        row("gallery.copy_text", Command::CopyText, GALLERY).key(control('c')),
        row("gallery.cut_text", Command::CutText, GALLERY).key(control('x')),
        row("gallery.cancel", Command::Cancel, GALLERY)
            .key(Key::Escape)
            .help("clear the filter, or go back"),
        row("gallery.back", Command::Back, GALLERY).button(Icon::Back, "Back"),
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
        row("app.paste", Command::Paste, EVERYWHERE)
            .key(control('v'))
            .help("open a copied game or board"),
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
