//! The rows of the table of commands that are for the dialogs in which levels are generated.

use super::rows::{row, shift};
use crate::app::command::{Command, CommandSpec, ScreenId};
use crate::app::screens::{editor, endless};
use crate::generate::Grade;
use crate::render::icon::Icon;
use crate::ui::{Arrow, Key};

const ENDLESS: &[ScreenId] = &[endless::ID];
const SUGGESTIONS: &[ScreenId] = &[editor::SUGGESTIONS_ID];
const BOTH: &[ScreenId] = &[endless::ID, editor::SUGGESTIONS_ID];

/// Returns the rows.
pub fn commands() -> Vec<CommandSpec> {
    vec![
        row("endless.easy", Command::NewLevel(Grade::Easy), ENDLESS)
            .key(Key::Character('1'))
            .button(Icon::Play, "Easy"),
        row("endless.medium", Command::NewLevel(Grade::Medium), ENDLESS)
            .key(Key::Character('2'))
            .button(Icon::Play, "Medium"),
        row("endless.hard", Command::NewLevel(Grade::Hard), ENDLESS)
            .key(Key::Character('3'))
            .button(Icon::Play, "Hard"),
        row("endless.resume", Command::Resume, ENDLESS)
            .key(Key::Character('c'))
            .button(Icon::Forward, "Continue"),
        row("suggestions.more", Command::Suggest, SUGGESTIONS)
            .key(Key::Character('g'))
            .button(Icon::Shuffle, "Others"),
        row("choice.next", Command::MoveFocus { forward: true }, BOTH)
            .key(Key::Tab)
            .key(Key::Arrow(Arrow::Right))
            .key(Key::Arrow(Arrow::Down))
            .repeating(),
        row(
            "choice.previous",
            Command::MoveFocus { forward: false },
            BOTH,
        )
        .key(shift(Key::Tab))
        .key(Key::Arrow(Arrow::Left))
        .key(Key::Arrow(Arrow::Up))
        .repeating(),
        row("choice.back", Command::Back, BOTH)
            .key(Key::Escape)
            .button(Icon::Back, "Back"),
    ]
}
