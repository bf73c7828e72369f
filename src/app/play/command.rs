//! What keys and buttons mean.

use super::Wish;
use crate::app::{Key, Modifiers, View};
use crate::board::{Board, Direction, DirectionKey};
use crate::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Go(Direction),
    /// What a click on the selection would do.
    Send,
    SelectNext,
    SelectPrevious,
    SelectToward(Point),
    Escape,
    Undo,
    Redo,
    Restart,
    Shuffle,
    Reveal,
    /// Set one of the params a notch further on, or back.
    Choose {
        param: usize,
        forward: bool,
    },
    FullScreen,
    Numbers,
    Reload,
    /// To where this many turns are in force, or by this many.
    Seek(usize),
    Skip(isize),
    /// The slider that seeks.
    Scrub,
    /// Watch the game so far.
    Rerun,
    Next,
    Copy,
    Ask(Wish),
    Show(View),
}

impl Command {
    /// A key that the puzzle gives to a direction is the puzzle's.
    pub(super) fn for_key(
        key: Key,
        Modifiers {
            control,
            shift,
            repeat,
        }: Modifiers,
        board: &Board,
    ) -> Option<Self> {
        let (own, arrow) = match key {
            Key::Up => (Some(DirectionKey::Up), Some(Point::new(0.0, -1.0))),
            Key::Down => (Some(DirectionKey::Down), Some(Point::new(0.0, 1.0))),
            Key::Left => (Some(DirectionKey::Left), Some(Point::new(-1.0, 0.0))),
            Key::Right => (Some(DirectionKey::Right), Some(Point::new(1.0, 0.0))),
            Key::Character(letter) if !control => (Some(DirectionKey::Character(letter)), None),
            _ => (None, None),
        };
        if let Some(way) = arrow.filter(|_| shift) {
            return Some(Self::SelectToward(way));
        }
        if let Some(direction) = board
            .directions()
            .find(|&direction| own.is_some() && board[direction].key == own)
        {
            return Some(Self::Go(direction));
        }
        Some(match (key, control) {
            (Key::Tab, false) if shift => Self::SelectPrevious,
            (Key::Tab, false) => Self::SelectNext,
            (Key::Enter | Key::Character(' '), false) => Self::Send,
            (Key::Escape, _) => Self::Escape,
            (Key::Character('z'), true) if shift => Self::Redo,
            (Key::Character('z'), true) => Self::Undo,
            (Key::Character('y'), true) => Self::Redo,
            (Key::Character(sign @ ('-' | '+' | '=')), false) => Self::Choose {
                param: 0,
                forward: sign != '-',
            },
            (Key::Character(sign @ ('[' | ']')), false) => Self::Choose {
                param: 1,
                forward: sign == ']',
            },
            (Key::Home, _) => Self::Seek(0),
            (Key::End, _) => Self::Seek(usize::MAX),
            (Key::PageUp, _) => Self::Skip(-10),
            (Key::PageDown, _) => Self::Skip(10),
            (Key::Character('.'), false) => Self::Ask(Wish::Step),
            (Key::Character(','), false) => Self::Undo,
            _ if repeat => return None,
            (Key::Character('h'), false) => Self::Ask(Wish::Hint),
            (Key::Character('p'), false) => Self::Ask(Wish::Watch),
            (Key::Character('r'), false) => Self::Restart,
            (Key::Character('s'), false) => Self::Shuffle,
            (Key::Character('g'), false) => Self::Reveal,
            (Key::F5, _) | (Key::Character('r'), true) => Self::Reload,
            (Key::Character('c'), true) => Self::Copy,
            (Key::Character('o'), false) => Self::Show(View::Settings),
            (Key::Character('e'), false) => Self::Show(View::Editor),
            (Key::Character('n'), false) => Self::Numbers,
            (Key::Character('l'), false) => Self::Show(View::Gallery),
            (Key::Character('i'), false) => Self::Show(View::Info),
            (Key::Character('f'), false) => Self::FullScreen,
            _ => return None,
        })
    }
}
