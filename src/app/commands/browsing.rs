//! The rows of the table of commands that are for choosing a puzzle, a file or a recorded win.

use super::rows::{control, row, shift};
use crate::app::command::{Command, CommandSpec, ScreenId};
use crate::app::screens::{gallery, play, records};
use crate::render::icon::Icon;
use crate::ui::{Arrow, Key};

/// Every gallery.
pub const GALLERY: &[ScreenId] = &[gallery::ID];
const RECORDS: &[ScreenId] = &[records::ID];

/// Returns the rows.
pub fn commands() -> Vec<CommandSpec> {
    let mut rows = gallery_commands();
    rows.extend(records_commands());
    rows.push(
        row("open.file", Command::ChooseFile, &[gallery::ID, play::ID])
            .key(control('o'))
            .button(Icon::Folder, "Open…")
            .help("open a file or a picture"),
    );
    rows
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
            "gallery.next_button",
            Command::MoveFocus { forward: true },
            GALLERY,
        )
        .key(Key::Tab)
        .repeating()
        .help("go to the next button"),
        row(
            "gallery.previous_button",
            Command::MoveFocus { forward: false },
            GALLERY,
        )
        .key(shift(Key::Tab))
        .repeating(),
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
        row("gallery.continue", Command::Resume, GALLERY).button(Icon::Play, "Continue"),
        row("gallery.back", Command::Back, GALLERY).button(Icon::Back, "Back"),
    ]
}

fn records_commands() -> Vec<CommandSpec> {
    vec![
        row("records.up", Command::Arrow(Arrow::Up), RECORDS)
            .key(Key::Arrow(Arrow::Up))
            .repeating()
            .help("choose a win"),
        row("records.down", Command::Arrow(Arrow::Down), RECORDS)
            .key(Key::Arrow(Arrow::Down))
            .repeating()
            .help("choose a win"),
        row("records.page_up", Command::Page { forward: false }, RECORDS)
            .key(Key::PageUp)
            .repeating()
            .help("a page up or down"),
        row(
            "records.page_down",
            Command::Page { forward: true },
            RECORDS,
        )
        .key(Key::PageDown)
        .repeating()
        .help("a page up or down"),
        row("records.first", Command::First, RECORDS)
            .key(Key::Home)
            .help("the latest or the earliest win"),
        row("records.last", Command::Last, RECORDS)
            .key(Key::End)
            .help("the latest or the earliest win"),
        row("records.replay", Command::Activate, RECORDS)
            .key(Key::Enter)
            .help("replay the chosen win"),
        row("records.back", Command::Back, RECORDS)
            .key(Key::Escape)
            .button(Icon::Back, "Back")
            .help("back to the game"),
    ]
}
