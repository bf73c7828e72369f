//! What the arrow keys would move, and how the keyboard chooses it.

use crate::board::{Board, Cell, Grab, Placement, Position};
use crate::game::reach::{self, Route};
use crate::geometry::{Point, Rect};
use crate::puzzle::{Diagnostic, Rules};
use crate::render::{BoardFrame, BoardView, Item};

/// How much worse it is for a neighbour to lie to the side than to lie farther ahead.
const SIDEWAYS_PENALTY: f32 = 1.5;

/// The piece or cell that is selected.
pub struct Selection {
    /// What is selected.
    pub grab: Grab,
    /// Everywhere that it can go. This is worked out in advance, because a frame calls no Lua.
    pub routes: Vec<Route>,
}

impl Selection {
    /// Selects `grab`. `None` if the rules do not let the player take hold of it.
    pub fn new(rules: &Rules, position: &Position, grab: Grab) -> Result<Option<Self>, Diagnostic> {
        if !rules.can_grab(position, grab) {
            return Ok(None);
        }
        let routes = reach::routes(rules, position, grab)?;
        Ok(Some(Self { grab, routes }))
    }

    /// The shortest route that brings the selection onto `cell`, if that is empty and in reach.
    pub fn route_to(&self, position: &Position, cell: Cell) -> Option<&Route> {
        if position.at(cell).is_some() {
            return None;
        }
        self.routes.iter().find(|route| route.cells.contains(&cell))
    }

    /// Draws a ring around the selection, and a dot on each empty cell that it can reach.
    pub fn draw(
        &self,
        board: &Board,
        position: &Position,
        view: &BoardView,
        frame: &BoardFrame,
    ) -> Vec<Item> {
        let mut reachable: Vec<Cell> = self
            .routes
            .iter()
            .flat_map(|route| route.cells.clone())
            .collect();
        reachable.retain(|&cell| position.at(cell).is_none());
        reachable.sort_unstable();
        reachable.dedup();

        let mut items: Vec<Item> = reachable.into_iter().map(|cell| view.dot(cell)).collect();
        match self.grab {
            Grab::Piece(piece) => {
                if let Some(sprite) = frame.sprite_of(piece) {
                    items.extend(view.ring_around(sprite));
                }
            }
            Grab::Cell(cell) => match board[cell].handle {
                Some(handle) => items.push(view.ring_at(handle)),
                None => items.push(view.ring_on(cell)),
            },
            Grab::Board => {}
        }
        items
    }
}

/// The next thing in reading order that can move, or the previous one, going round.
///
/// Skipping what cannot move keeps any move on a crowded board a key or two away.
pub fn next_movable(
    rules: &Rules,
    position: &Position,
    from: Option<Grab>,
    forward: bool,
) -> Result<Option<Grab>, Diagnostic> {
    let mut movable = Vec::new();
    for direction in rules.board().directions() {
        movable.extend(reach::movers(rules, position, direction)?);
    }
    let reading_order = |grab: Grab| {
        (
            cells_of(rules.board(), position, grab).first().copied(),
            grab,
        )
    };
    movable.sort_by_cached_key(|&grab| reading_order(grab));
    if !forward {
        movable.reverse();
    }
    let comes_after_from = |grab: Grab| match from {
        Some(from) if forward => reading_order(grab) > reading_order(from),
        Some(from) => reading_order(grab) < reading_order(from),
        None => false,
    };
    let following = movable.iter().find(|&&grab| comes_after_from(grab));
    Ok(following.or(movable.first()).copied())
}

/// The nearest thing that lies along `heading` from `from`, whether or not it can move. If there is
/// none, it is `from` itself.
pub fn neighbour(rules: &Rules, position: &Position, from: Grab, heading: Point) -> Grab {
    let bounds = |grab| {
        rules
            .board()
            .bounds_of(&cells_of(rules.board(), position, grab))
    };
    let start = bounds(from);
    let mut nearest = from;
    let mut least_distance = f32::INFINITY;
    for &grab in &rules.grabs {
        if rules.can_grab(position, grab)
            && let Some(distance) = distance_ahead(start, bounds(grab), heading)
            && distance < least_distance
        {
            nearest = grab;
            least_distance = distance;
        }
    }
    nearest
}

/// How far `to` is from `from`, counting sideways distance extra. `None` unless it lies ahead.
fn distance_ahead(from: Rect, to: Rect, heading: Point) -> Option<f32> {
    let offset = to.centre() - from.centre();
    let ahead = offset.dot(heading);
    let sideways = offset.cross(heading).abs();
    let combined_depth = Point::new(from.width + to.width, from.height + to.height)
        .dot(heading)
        .abs();
    // Half the combined depth would be edge to edge. Slots that interlock overlap a little.
    let is_ahead = ahead > 0.3 * combined_depth;
    is_ahead.then_some(ahead - combined_depth / 2.0 + SIDEWAYS_PENALTY * sideways)
}

fn cells_of(board: &Board, position: &Position, grab: Grab) -> Placement {
    match grab {
        Grab::Piece(piece) => position.cells_of(piece),
        Grab::Cell(cell) => Placement::from_slice(&[cell]),
        Grab::Board => board.cells().collect(),
    }
}
