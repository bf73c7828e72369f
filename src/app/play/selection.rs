//! What the arrow keys would move, and how the keyboard chooses it.

use crate::board::{Board, Cell, Grab, Placement, Position};
use crate::game::reach::{self, Route};
use crate::geometry::Point;
use crate::puzzle::{Diagnostic, Rules};
use crate::render::{BoardView, Item, PieceSprite};

pub struct Selection {
    pub grab: Grab,
    /// Worked out on selection and after each move, because drawing a frame asks nothing of the rules.
    pub routes: Vec<Route>,
}

impl Selection {
    /// `None` if `grab` cannot be taken hold of.
    pub fn of(rules: &Rules, position: &Position, grab: Grab) -> Result<Option<Self>, Diagnostic> {
        let select = || {
            Ok(Self {
                grab,
                routes: reach::routes(rules, position, grab)?,
            })
        };
        rules.can_grab(position, grab).then(select).transpose()
    }

    /// The shortest route that brings the selection onto an empty cell.
    pub fn route_to(&self, position: &Position, cell: Cell) -> Option<&Route> {
        self.routes
            .iter()
            .find(|route| position.at(cell).is_none() && route.cells.contains(&cell))
    }

    pub fn marks(
        &self,
        board: &Board,
        position: &Position,
        board_view: &BoardView,
        piece_sprites: &[PieceSprite],
    ) -> Vec<Item> {
        let mut reachable: Vec<Cell> = self
            .routes
            .iter()
            .flat_map(|route| route.cells.clone())
            .collect();
        reachable.retain(|&cell| position.at(cell).is_none());
        reachable.sort_unstable();
        reachable.dedup();
        let mut items: Vec<Item> = reachable
            .into_iter()
            .map(|cell| board_view.dot(cell))
            .collect();
        match self.grab {
            Grab::Piece(piece) => {
                items.extend(board_view.ring_around(&piece_sprites[piece.index()]))
            }
            Grab::Cell(cell) => items.push(
                board[cell]
                    .handle
                    .map_or_else(|| board_view.ring_on(cell), |it| board_view.ring_at(it)),
            ),
            Grab::Board => {}
        }
        items
    }
}

fn cells_of(board: &Board, position: &Position, grab: Grab) -> Placement {
    match grab {
        Grab::Piece(piece) => position.cells_of(piece),
        Grab::Cell(cell) => Placement::from_slice(&[cell]),
        Grab::Board => board.cells().collect(),
    }
}

/// The next thing in reading order that can move, or the one before. Skipping those that cannot keeps
/// any move on a crowded board a key or two away.
pub fn next(
    rules: &Rules,
    position: &Position,
    from: Option<Grab>,
    forwards: bool,
) -> Result<Option<Grab>, Diagnostic> {
    let mut movers = Vec::new();
    for direction in rules.board().directions() {
        movers.extend(reach::movers(rules, position, direction)?);
    }
    let rank = |&grab: &Grab| {
        (
            cells_of(rules.board(), position, grab).first().copied(),
            grab,
        )
    };
    movers.sort_by_cached_key(rank);
    if !forwards {
        movers.reverse();
    }
    let beyond = |grab: &&Grab| {
        from.is_some_and(|from| **grab != from && (rank(grab) > rank(&from)) == forwards)
    };
    Ok(movers.iter().find(beyond).or(movers.first()).copied())
}

/// The nearest thing that lies `way` from `from`, whether or not it can move.
pub fn toward(rules: &Rules, position: &Position, from: Grab, way: Point) -> Grab {
    let bounds = |grab| {
        rules
            .board()
            .bounds_of(&cells_of(rules.board(), position, grab))
    };
    let here = bounds(from);
    let remoteness = |grab: Grab| {
        let there = bounds(grab);
        let offset = there.centre() - here.centre();
        let (ahead, aside) = (offset.dot(way), offset.dot(Point::new(way.y, -way.x)).abs());
        // Clear of this one's far edge, give or take the overlap of slots that interlock.
        let depth = Point::new(here.width + there.width, here.height + there.height)
            .dot(way)
            .abs();
        (ahead > 0.3 * depth).then_some((grab, ahead - depth / 2.0 + 1.5 * aside))
    };
    let others = rules
        .grabs
        .iter()
        .copied()
        .filter(|&grab| rules.can_grab(position, grab))
        .filter_map(remoteness);
    others
        .min_by(|first, second| first.1.total_cmp(&second.1))
        .map_or(from, |(grab, _)| grab)
}
