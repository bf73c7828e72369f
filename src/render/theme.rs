//! The colours that are the host's to choose.

use crate::puzzle::Color;

/// The colours of what stands around the board.
#[derive(Debug, PartialEq)]
pub struct Theme {
    pub ground: [Color; 2],
    pub text: Color,
    pub muted: Color,
    pub faint: Color,
    pub accent: Color,
    pub card: Color,
    /// Laid thinly over what is under it.
    pub button: Color,
}

pub static DARK: Theme = Theme {
    ground: [Color::hex(0x222b3a), Color::hex(0x141923)],
    text: TEXT,
    muted: MUTED,
    faint: Color::hex(0x7d899d),
    accent: GOLD,
    card: Color::hex(0x2a3241),
    button: Color::hex(0xbcd0f0),
};

pub static LIGHT: Theme = Theme {
    ground: [Color::hex(0xf4efe4), Color::hex(0xe4dccb)],
    text: Color::hex(0x26221c),
    muted: Color::hex(0x5f584b),
    faint: Color::hex(0x7d7565),
    accent: Color::hex(0xa8650a),
    card: Color::hex(0xfdfbf6),
    button: Color::hex(0x5a4524),
};

/// On `NOTICE`, which is dark in any theme.
pub const TEXT: Color = Color::hex(0xf3efe6);
pub const MUTED: Color = Color::hex(0xa3aec0);
pub const GOLD: Color = Color::hex(0xffd166);
pub const ALARM: Color = Color::hex(0x9f2d28);
pub const NOTICE: Color = Color::hex(0x0d1117);
pub const SELECTION: Color = Color::WHITE;

pub const RIM: Color = Color::hex(0x8a5a3b);
pub const FLOOR: Color = Color::hex(0x2a1d17);
pub const PIECE: Color = Color::hex(0xf2e4c9);

pub const CONFETTI: [Color; 5] = [
    GOLD,
    TEXT,
    Color::hex(0xf0655a),
    Color::hex(0x5bb4e0),
    Color::hex(0x6fcf97),
];
