//! The light and dark colour schemes.

use crate::geometry::Color;
use crate::render::palette::{BACKGROUND, GOLD, MUTED, TEXT};

/// The colours of what stands around the board.
#[derive(Debug, PartialEq)]
pub struct Theme {
    pub background: [Color; 2],
    pub text: Color,
    pub muted: Color,
    pub faint: Color,
    pub accent: Color,
    pub card: Color,
    /// Laid thinly over what is under it.
    pub button: Color,
}

pub static DARK: Theme = Theme {
    background: BACKGROUND,
    text: TEXT,
    muted: MUTED,
    faint: Color::hex(0x7d899d),
    accent: GOLD,
    card: Color::hex(0x2a3241),
    button: Color::hex(0xbcd0f0),
};

pub static LIGHT: Theme = Theme {
    background: [Color::hex(0xf4efe4), Color::hex(0xe4dccb)],
    text: Color::hex(0x26221c),
    muted: Color::hex(0x5f584b),
    faint: Color::hex(0x7d7565),
    accent: Color::hex(0xa8650a),
    card: Color::hex(0xfdfbf6),
    button: Color::hex(0x5a4524),
};
