//! Turns a sketch into a puzzle that can be drawn, whether or not its script would load.

use std::sync::Arc;

use super::layer::Layer;
use super::sketch::{EMPTY, Sketch, WALL, cells_with, piece_marks};
use crate::board::{Board, Cell, CellInfo, PieceInfo, Placement, Position};
use crate::geometry::Color;
use crate::puzzle::{Appearance, Artwork, Goal, Look, Looks, Puzzle, Target};
use crate::render::palette;

/// How much white is mixed into the floor's colour, for a piece that has no target in the finish.
const UNTARGETED_WHITENESS: f32 = 0.22;

/// Returns a puzzle that shows one layer of `sketch`, and cannot be played.
///
/// Pieces and the tray look as they do in `last_loaded`, the last version of the puzzle that
/// loaded. They have the default looks if that is `None`.
pub fn preview(sketch: &Sketch, layer: Layer, last_loaded: Option<&Puzzle>) -> Arc<Puzzle> {
    let marks: Vec<char> = piece_marks()
        .filter(|mark| sketch.start.contains(mark))
        .collect();
    let board = board_of(sketch, &marks);
    let shown_grid = match layer {
        Layer::Finish => sketch.finish_in_full(),
        Layer::Start | Layer::Slots => sketch.start.clone(),
    };

    let mut position = Position::empty(shown_grid.len(), Vec::new());
    let mut goal = Goal {
        targets: Vec::new(),
        vacant: placement_of(&sketch.finish, EMPTY).to_vec(),
    };
    let mut piece_looks = Vec::new();
    let mut looks = Looks {
        numbers: true,
        ..Looks::default()
    };
    if let Some(puzzle) = last_loaded {
        looks.rim = puzzle.looks.rim;
        looks.floor = puzzle.looks.floor;
    }

    for (piece, &mark) in board.pieces().zip(&marks) {
        position.fill(&placement_of(&shown_grid, mark), Some(piece));

        let cells = placement_of(&sketch.finish, mark);
        let has_target = !cells.is_empty();
        if has_target {
            goal.targets.push(Target { piece, cells });
        }

        let mut look = if layer == Layer::Finish && !has_target {
            untargeted_look()
        } else {
            loaded_look(last_loaded, mark).unwrap_or_default()
        };
        look.label = Some(mark.into());
        piece_looks.push(look);
    }
    looks.own = Appearance::new(piece_looks, vec![Look::default(); shown_grid.len()]);
    Arc::new(Puzzle::for_display(board, position, goal, looks))
}

/// Returns a board with the sketch's cells, no links between them, and a piece for each of `marks`.
fn board_of(sketch: &Sketch, marks: &[char]) -> Board {
    let mut cells = Vec::new();
    for (index, slot) in sketch.all_slots().into_iter().enumerate() {
        let row = index / sketch.columns;
        let column = index % sketch.columns;
        let wall = sketch.start[index] == WALL;
        cells.push(CellInfo::for_display(row, column, slot.into(), wall));
    }
    let mut pieces = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        pieces.push(PieceInfo::for_display(index, mark.to_string()));
    }
    Board::new(cells, Vec::new(), pieces, Vec::new())
}

fn placement_of(grid: &[char], mark: char) -> Placement {
    cells_with(grid, mark).into_iter().map(Cell::new).collect()
}

fn untargeted_look() -> Look {
    Look {
        color: Some(palette::FLOOR.mix(Color::WHITE, UNTARGETED_WHITENESS)),
        ..Look::default()
    }
}

/// Returns the look that the piece `mark` has in `last_loaded`, if it has one that can be reused.
fn loaded_look(last_loaded: Option<&Puzzle>, mark: char) -> Option<Look> {
    let puzzle = last_loaded?;
    let piece = puzzle.board.piece_named(&mark.to_string())?;
    let look = &puzzle.start_appearance().pieces[piece.index()];
    // A flat picture was cut for the shape that the piece had then, which may have changed.
    if matches!(look.artwork, Some(Artwork::Flat(_))) {
        return None;
    }
    Some(Look::clone(look))
}
