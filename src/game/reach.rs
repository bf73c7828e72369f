//! What can be done from a position: the questions behind clicks and arrow keys.

use std::collections::HashSet;

use super::Gesture;
use crate::board::{Direction, Grab, PieceId, Placement, Position, Step};
use crate::puzzle::{Diagnostic, Rules};

/// Somewhere that a grabbed thing can be sent, and the steps that take it there.
#[derive(Clone, Debug)]
pub struct Route {
    pub steps: Vec<Step>,
    /// Where a grabbed piece ends up. Empty for a cell or the board.
    pub cells: Placement,
}

/// Everything that can take one step in `direction`.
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

/// Everywhere that a piece can slide by itself. Failing that, or under a `move` hook, whatever a single
/// step or push can do.
pub fn routes(rules: &Rules, position: &Position, grab: Grab) -> Result<Vec<Route>, Diagnostic> {
    let mut routes = match grab {
        Grab::Piece(piece) if rules.is_plain() && rules.can_grab(position, grab) => {
            slides(rules, position, piece)?
        }
        _ => Vec::new(),
    };
    if routes.is_empty() {
        for direction in rules.board().directions() {
            if let Ok(gesture) = Gesture::pushing(rules, position, Step { grab, direction })? {
                let cells = match grab {
                    Grab::Piece(piece) => gesture.position().cells_of(piece),
                    Grab::Cell(_) | Grab::Board => Placement::new(),
                };
                routes.push(Route {
                    steps: gesture.step_log().steps().collect(),
                    cells,
                });
            }
        }
    }
    Ok(routes)
}

/// A breadth-first search, so each route is a shortest one and the nearest come first.
fn slides(rules: &Rules, position: &Position, piece: PieceId) -> Result<Vec<Route>, Diagnostic> {
    let mut routes = vec![Route {
        steps: Vec::new(),
        cells: position.cells_of(piece),
    }];
    let mut seen = HashSet::from([routes[0].cells.clone()]);
    let mut next = 0;
    // On a grid a piece has no more placements than there are cells. Stranger links could give it millions.
    while next < routes.len().min(rules.board().cells().len()) {
        for direction in rules.board().directions() {
            if let Ok(cells) =
                rules
                    .stepper
                    .step(position, piece, &routes[next].cells, direction)?
                && seen.insert(cells.clone())
            {
                let steps = [
                    &routes[next].steps[..],
                    &[Step {
                        grab: Grab::Piece(piece),
                        direction,
                    }],
                ]
                .concat();
                routes.push(Route { steps, cells });
            }
        }
        next += 1;
    }
    Ok(routes.split_off(1))
}
