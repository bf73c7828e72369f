//! The light and dark colour schemes.

use crate::geometry::Color;
use crate::render::palette::{BACKGROUND, GOLD, MUTED, TEXT};

/// The colours of everything around the board.
#[derive(Debug, PartialEq)]
pub struct Theme {
    /// The colours at the top and at the bottom of the window.
    pub background: [Color; 2],
    /// The colour of ordinary text.
    pub text: Color,
    /// The colour of secondary text.
    pub muted: Color,
    /// The colour of the least important text, such as a file's path.
    pub faint: Color,
    /// The colour that marks a selection or a success.
    pub accent: Color,
    /// The colour of text that lies on the accent colour.
    pub on_accent: Color,
    /// The background of cards and dialogs.
    pub card: Color,
    /// The tint of a button, which is drawn mostly transparent.
    pub button: Color,
}

/// Light text on a dark background.
pub static DARK: Theme = Theme {
    background: BACKGROUND,
    text: TEXT,
    muted: MUTED,
    faint: Color::hex(0x7d899d),
    accent: GOLD,
    on_accent: Color::hex(0x26221c),
    card: Color::hex(0x2a3241),
    button: Color::hex(0xbcd0f0),
};

/// Dark text on a light background.
pub static LIGHT: Theme = Theme {
    background: [Color::hex(0xf4efe4), Color::hex(0xe4dccb)],
    text: Color::hex(0x26221c),
    muted: Color::hex(0x5f584b),
    faint: Color::hex(0x7d7565),
    accent: Color::hex(0xa8650a),
    on_accent: Color::WHITE,
    card: Color::hex(0xfdfbf6),
    button: Color::hex(0x5a4524),
};
