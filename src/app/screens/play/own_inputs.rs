//! Names the letters and clicks that a puzzle gives to its directions.

use crate::app::screen::ExtraKeys;
use crate::board::{Board, DirectionInfo, DirectionKey, MouseButton};
use crate::ui::Key;

/// What the list of keys says about each direction of `board` that has a letter or a click.
pub fn help(board: &Board) -> Vec<ExtraKeys> {
    let mut lines = Vec::new();
    for direction in board.directions() {
        let info = &board[direction];
        if let Some(text) = describe(info) {
            let key = letter_of(info);
            let help = match key {
                Some(Key::Position(_)) => format!("move {}, as on a US keyboard", info.name),
                _ => format!("this puzzle's move {}", info.name),
            };
            lines.push(ExtraKeys { key, text, help });
        }
    }
    lines
}

/// The letter and the click of a direction in words, such as "T or right-click". `None` means that
/// it has neither.
pub fn describe(direction: &DirectionInfo) -> Option<String> {
    let mut names = Vec::new();
    if let Some(key) = letter_of(direction) {
        names.push(key.to_string());
    }
    match direction.click {
        Some(MouseButton::Left) => names.push("click".to_owned()),
        Some(MouseButton::Right) => names.push("right-click".to_owned()),
        None => {}
    }
    (!names.is_empty()).then(|| names.join(" or "))
}

fn letter_of(direction: &DirectionInfo) -> Option<Key> {
    match direction.key? {
        DirectionKey::Character(letter) => Some(Key::Character(letter)),
        DirectionKey::Position(letter) => Some(Key::Position(letter)),
        _ => None,
    }
}
