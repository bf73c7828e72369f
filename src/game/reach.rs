//! Finds what can move in a position, and where it can go. Clicks and arrow keys rely on this.

use std::collections::HashSet;

use super::Gesture;
use crate::board::{Direction, Grab, PieceId, Placement, Position, Step};
use crate::puzzle::{Diagnostic, Rules};

/// A place to which a grabbed thing can be moved, and the steps that take it there.
#[derive(Clone, Debug)]
pub struct Route {
    /// The steps to take, including those of any pieces that are pushed out of the way.
    pub steps: Vec<Step>,
    /// The cells on which a grabbed piece ends up. It is empty if a cell or the board is grabbed.
    pub cells: Placement,
}

/// Everything that can take one step in `direction`, without pushing anything else.
pub fn movers(
    rules: &Rules,
    position: &Position,
    direction: Direction,
) -> Result<Vec<Grab>, Diagnostic> {
    let mut movers = Vec::new();
    for step in rules.candidates(position) {
        if step.direction == direction && rules.judge(position, step)?.is_ok() {
            movers.push(step.grab);
        }
    }
    Ok(movers)
}

/// The routes to every place that a grabbed piece can slide to by itself. If there are none, or if
/// the script has a `move` hook, the routes are those of a single step or push.
pub fn routes(rules: &Rules, position: &Position, grab: Grab) -> Result<Vec<Route>, Diagnostic> {
    if let Grab::Piece(piece) = grab
        && rules.is_plain()
        && rules.can_grab(position, grab)
    {
        let routes = sliding_routes(rules, position, piece)?;
        if !routes.is_empty() {
            return Ok(routes);
        }
    }
    single_step_routes(rules, position, grab)
}

/// One route for each direction in which `grab` can take a step, pushing if the rules allow it.
fn single_step_routes(
    rules: &Rules,
    position: &Position,
    grab: Grab,
) -> Result<Vec<Route>, Diagnostic> {
    let mut routes = Vec::new();
    for direction in rules.board().directions() {
        let Ok(gesture) = Gesture::pushing(rules, position, Step { grab, direction })? else {
            continue;
        };
        let cells = match grab {
            Grab::Piece(piece) => gesture.position().cells_of(piece),
            Grab::Cell(_) | Grab::Board => Placement::new(),
        };
        let steps = gesture.step_log().steps().collect();
        routes.push(Route { steps, cells });
    }
    Ok(routes)
}

/// The routes that `piece` can take by plain steps while all other pieces stay still. The search is
/// breadth-first, so each route is a shortest one and the nearest places come first.
fn sliding_routes(
    rules: &Rules,
    position: &Position,
    piece: PieceId,
) -> Result<Vec<Route>, Diagnostic> {
    let grab = Grab::Piece(piece);
    let start = position.cells_of(piece);
    let mut seen = HashSet::from([start.clone()]);
    let mut routes = vec![Route {
        steps: Vec::new(),
        cells: start,
    }];

    // On a grid, a piece has no more placements than the board has cells. Unusual links could give
    // it millions, so the search stops at that number.
    let max_expanded = rules.board().cells().len();
    let mut expanded = 0;
    while expanded < routes.len() && expanded < max_expanded {
        for direction in rules.board().directions() {
            let route = &routes[expanded];
            let landing = rules
                .stepper
                .step(position, piece, &route.cells, direction)?;
            if let Ok(cells) = landing
                && seen.insert(cells.clone())
            {
                let mut steps = Vec::with_capacity(route.steps.len() + 1);
                steps.extend_from_slice(&route.steps);
                steps.push(Step { grab, direction });
                routes.push(Route { steps, cells });
            }
        }
        expanded += 1;
    }

    // The first route is the empty one with which the search began.
    routes.remove(0);
    Ok(routes)
}
