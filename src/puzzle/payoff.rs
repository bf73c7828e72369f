//! What a script wants to be shown after a win.

use crate::board::PieceId;
use crate::geometry::Point;

/// What one piece does after a win. It is only shown, and changes no position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PayoffMove {
    /// The piece that moves.
    pub piece: PieceId,
    /// How far the piece travels, in sides of a slot.
    pub travel: Point,
    /// How far the piece turns, in degrees clockwise.
    pub angle: f32,
    /// Whether the piece fades away as it goes.
    pub vanishes: bool,
}

/// The animation that follows a win.
#[derive(Clone, Debug)]
pub struct Payoff {
    /// What the pieces do. With `None`, a piece that lies at the board's exit leaves by it.
    pub moves: Option<Vec<PayoffMove>>,
    /// Whether a picture that was cut up among the pieces is shown whole.
    pub shows_picture: bool,
    /// Whether confetti is thrown, and the pieces hop.
    pub has_confetti: bool,
}

impl Payoff {
    /// The payoff in which nothing happens.
    pub const NONE: Self = Self {
        moves: Some(Vec::new()),
        shows_picture: false,
        has_confetti: false,
    };
}

impl Default for Payoff {
    fn default() -> Self {
        Self {
            moves: None,
            shows_picture: false,
            has_confetti: true,
        }
    }
}
