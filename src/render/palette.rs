//! The colours that are used where a script chooses none.

use crate::geometry::Color;

/// The top and bottom colours behind a board, in the dark theme and in exported pictures.
pub const BACKGROUND: [Color; 2] = [Color::hex(0x222b3a), Color::hex(0x141923)];

/// The colour of text on a dark background, such as [`OVERLAY`].
pub const TEXT: Color = Color::hex(0xf3efe6);

/// The colour of less important text on a dark background.
pub const MUTED: Color = Color::hex(0xa3aec0);

/// The accent colour, which marks goals, hints and handles.
pub const GOLD: Color = Color::hex(0xffd166);

/// The background of an error message.
pub const ERROR: Color = Color::hex(0x9f2d28);

/// The background of things that are laid over a screen. It is dark in every theme.
pub const OVERLAY: Color = Color::hex(0x0d1117);

/// The colour of the ring around a selected piece, and of the dots where it can go.
pub const SELECTION: Color = Color::WHITE;

/// The default colour of a tray's rim.
pub const RIM: Color = Color::hex(0x8a5a3b);

/// The default colour of a tray's floor.
pub const FLOOR: Color = Color::hex(0x2a1d17);

/// The default colour of a piece.
pub const PIECE: Color = Color::hex(0xf2e4c9);

/// The colours of the confetti after a win.
pub const CONFETTI: [Color; 5] = [
    GOLD,
    TEXT,
    Color::hex(0xf0655a),
    Color::hex(0x5bb4e0),
    Color::hex(0x6fcf97),
];
