//! How a script wants its puzzle to be drawn.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{Diagnostic, Payoff, Picture, ScratchBoard};
use crate::board::{PieceId, Placement};
use crate::geometry::{Color, Rect};
use crate::tween::Timing;

/// A rounded rectangle or a small picture that is painted on a piece or a floor.
#[derive(Clone, Debug, PartialEq)]
pub struct Decal {
    /// Where the decal is, in fractions of the piece's width and height.
    pub area: Rect,
    /// The shape of the decal's corners, from 0 for square corners to 1 for round ends.
    pub rounding: f32,
    /// The colour with which the decal is filled.
    pub color: Color,
    /// The picture that is fitted into the decal, if any. It is drawn over the look's own picture.
    pub picture: Option<Picture>,
    /// How far the decal is turned about its own centre, in degrees clockwise.
    pub angle: f32,
    /// Whether the decal also shows outside the outline of its piece.
    pub overhangs: bool,
}

/// A picture on a piece or on a cell's floor, and how it is fitted there.
#[derive(Clone, Debug, PartialEq)]
pub enum Artwork {
    /// A picture that is drawn as large as fits without distortion.
    Emblem(Picture),
    /// A piece's part of a larger picture. It fills the piece's bounds.
    Tile(Picture),
    /// A piece's part of a sheet of ready-drawn pieces. It fills the piece's bounds, and gets no
    /// bevel.
    Flat(Picture),
}

/// A picture that is drawn in place of the tray.
#[derive(Clone, Debug)]
pub struct Backdrop {
    /// The picture to draw behind the pieces.
    pub picture: Picture,
    /// The area that the picture covers, in board units.
    pub area: Rect,
}

/// The look of a piece or of a cell's floor.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// The fill colour. `None` leaves it to the renderer.
    pub color: Option<Color>,
    /// The text that is written on the piece or floor, if any.
    pub label: Option<String>,
    /// The colour of the label. `None` picks one that is readable on the fill colour.
    pub label_color: Option<Color>,
    /// The shapes that are painted over the fill, in order.
    pub decals: Vec<Decal>,
    /// The picture on the piece or floor, if any.
    pub artwork: Option<Artwork>,
    /// The shape of the corners, from 0 for square corners to 1 for round ends. `None` leaves it to
    /// the renderer.
    pub rounding: Option<f32>,
    /// The fraction of a slot's side that is covered. `None` leaves it to the renderer.
    pub size: Option<f32>,
    /// How far the look is turned about its centre, in degrees clockwise.
    pub angle: f32,
    /// Whether a small copy of a floor is drawn over a piece that covers it. `None` means that it
    /// is if the floor has a label.
    pub badge: Option<bool>,
}

impl Look {
    /// Whether the look has a label with any text in it.
    pub fn has_label(&self) -> bool {
        self.label.as_ref().is_some_and(|label| !label.is_empty())
    }
}

/// How every piece and every floor looks in one position. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Appearance {
    /// The look of each piece, indexed by piece.
    pub pieces: Arc<[Arc<Look>]>,
    /// The look of each cell's floor, indexed by cell.
    pub floors: Arc<[Arc<Look>]>,
    /// The first failure of `look` or `floor`, if there was one. A piece or cell for which the hook
    /// failed has the look that it would have without the hook.
    pub error: Option<Diagnostic>,
}

impl Appearance {
    /// The appearance that has these looks, indexed by piece and by cell.
    pub fn new(pieces: Vec<Look>, floors: Vec<Look>) -> Self {
        Self {
            pieces: pieces.into_iter().map(Arc::new).collect(),
            floors: floors.into_iter().map(Arc::new).collect(),
            error: None,
        }
    }
}

/// A script's `look` and `floor` functions, of which it has at least one.
pub struct LookHooks {
    /// Calls the functions for every piece and cell of a position.
    pub call: Box<dyn Fn(ScratchBoard) -> Appearance + Send + Sync>,
    /// The most calls into Lua that one position takes.
    pub calls_per_position: usize,
    /// Whether the script has a `floor` function.
    pub changes_floors: bool,
}

/// An arrangement of pieces on a grid of its own, which is shown as a puzzle's goal.
#[derive(Clone, Debug)]
pub struct GoalPicture {
    /// The width of the grid.
    pub columns: usize,
    /// Whether each cell of the grid is a wall, in reading order.
    pub walls: Vec<bool>,
    /// Pieces of the puzzle, each with cells of the grid. A piece may be shown more than once.
    pub pieces: Vec<(PieceId, Placement)>,
    /// The looks of the pieces that do not look as they do at the start of a game.
    pub looks: HashMap<PieceId, Look>,
}

/// Everything that a script says about the appearance of its puzzle.
#[derive(Default)]
pub struct Looks {
    /// The looks that pieces and floors have of their own, whatever the position.
    pub own: Appearance,
    /// The functions that lay other looks over those. `None` means that no look ever changes.
    pub hooks: Option<LookHooks>,
    /// The cache of `Puzzle::start_appearance`.
    pub at_start: OnceLock<Appearance>,
    /// The colour in which each direction's links are drawn, or `None` for one that is not drawn.
    /// It is empty if the script draws no links.
    pub link_colors: Vec<Option<Color>>,
    /// What is shown as the goal, in place of the board with its targets.
    pub goal_picture: Option<GoalPicture>,
    /// The colour of the tray's rim. `None` means the default colour.
    pub rim: Option<Color>,
    /// The colour of the tray's floor. `None` means the default colour.
    pub floor: Option<Color>,
    /// The picture that replaces the tray, if there is one.
    pub backdrop: Option<Backdrop>,
    /// The picture that is cut up among the pieces, as it would cover the whole board.
    pub whole_picture: Option<Picture>,
    /// What is shown after a win.
    pub payoff: Payoff,
    /// The picture on the puzzle's card in the gallery. With `None`, the card shows the board.
    pub preview: Option<Picture>,
    /// The picture in the info panel, if there is one.
    pub info: Option<Picture>,
    /// Whether a piece that has a picture also shows its label, as a badge.
    pub numbers: bool,
    /// The duration and easing of a move's animation.
    pub tween: Timing,
    /// The variables that the player is shown.
    pub gauges: Vec<Gauge>,
}

impl Looks {
    /// Whether the look of a floor can depend on the position.
    pub fn floors_can_change(&self) -> bool {
        let hooks = self.hooks.as_ref();
        hooks.is_some_and(|hooks| hooks.changes_floors)
    }
}

/// A variable whose value is shown to the player, beside the counter and the clock.
#[derive(Clone, Debug)]
pub struct Gauge {
    /// The variable's index in `Board::variables`.
    pub variable: usize,
    /// The text that is shown with the variable's value.
    pub caption: String,
}
