//! Shows a move on the board, as an arrow for each piece that it would shift.

use crate::board::{PieceId, Step};
use crate::game::Game;
use crate::geometry::Point;
use crate::puzzle::Diagnostic;

/// A move that sets off more than this is shown by its first stage's first few.
const MOST_ARROWS: usize = 40;

/// Each arrow's points, in the board's units. Worked out once, because drawing a frame asks nothing of the rules.
pub fn arrows(game: &Game, steps: &[Step]) -> Result<Vec<Vec<Point>>, Diagnostic> {
    let (board, mut gesture) = (&game.puzzle().board, game.gesture());
    let _ = gesture.follow(&game.puzzle().rules, steps.iter().copied())?;
    let mut arrows: Vec<(PieceId, Vec<Point>)> = Vec::new();
    for shift in gesture
        .step_log()
        .shifts()
        .filter(|shift| !shift.from.is_empty() && !shift.to.is_empty())
    {
        let [from, to] = [&shift.from, &shift.to].map(|cells| board.bounds_of(cells).centre());
        let travel = board.seams().travel(from, to);
        // Over an edge, it goes only as far as the rim.
        let travel = if travel.dot(to - from) < 0.0 {
            travel * 0.6
        } else {
            travel
        };
        match arrows.iter_mut().find(|(piece, _)| *piece == shift.piece) {
            Some((_, points)) => points.push(points[points.len() - 1] + travel),
            None => arrows.push((shift.piece, vec![from, from + travel])),
        }
    }
    Ok(arrows
        .into_iter()
        .take(MOST_ARROWS)
        .map(|(_, points)| points)
        .collect())
}
