//! The colours that are the host's to choose.

use crate::geometry::Color;

/// The top and bottom colours behind a board in the dark theme and in exported pictures.
pub const BACKGROUND: [Color; 2] = [Color::hex(0x222b3a), Color::hex(0x141923)];

/// On `OVERLAY`, which is dark in any theme.
pub const TEXT: Color = Color::hex(0xf3efe6);
pub const MUTED: Color = Color::hex(0xa3aec0);
pub const GOLD: Color = Color::hex(0xffd166);
pub const ERROR: Color = Color::hex(0x9f2d28);
pub const OVERLAY: Color = Color::hex(0x0d1117);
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
