//! A sketch as a puzzle that can be drawn, whether or not its script would load.

use std::sync::Arc;

use super::Layer;
use super::sketch::{EMPTY, Sketch, WALL, letters};
use crate::board::{Board, Cell, CellInfo, Kind, PieceId, PieceInfo, Placement, Position};
use crate::geometry::Color;
use crate::puzzle::{Artwork, Goal, Look, Looks, Puzzle, Target};
use crate::render::palette;

/// Pieces look as they do in `dressed`, the last version that loaded.
pub fn preview(sketch: &Sketch, layer: Layer, dressed: Option<&Puzzle>) -> Arc<Puzzle> {
    let cell = |(index, slot): (usize, crate::geometry::Rect)| {
        let (row, column, wall) = (
            index / sketch.columns,
            index % sketch.columns,
            sketch.start[index] == WALL,
        );
        CellInfo {
            id: String::new(),
            row,
            column,
            wall,
            slot: slot.into(),
            handle: None,
            links: Vec::new(),
        }
    };
    let marks: Vec<char> = letters()
        .filter(|letter| sketch.start.contains(letter))
        .collect();
    let pieces = marks.iter().enumerate().map(|(index, mark)| PieceInfo {
        id: mark.to_string(),
        kind: Kind::new(index),
    });
    let board = Board::new(
        sketch
            .all_slots()
            .into_iter()
            .enumerate()
            .map(cell)
            .collect(),
        Vec::new(),
        pieces.collect(),
        Vec::new(),
    );
    let cells = |grid: &[char], mark| {
        (0..grid.len())
            .filter(|&cell| grid[cell] == mark)
            .map(Cell::new)
            .collect::<Placement>()
    };

    let shown = if layer == Layer::Finish {
        sketch.finish_in_full()
    } else {
        sketch.start.clone()
    };
    let mut position = Position::empty(shown.len(), Vec::new());
    board
        .pieces()
        .zip(&marks)
        .for_each(|(piece, &mark)| position.fill(&cells(&shown, mark), Some(piece)));
    let target = |(piece, &mark): (PieceId, &char)| Target {
        piece,
        cells: cells(&sketch.finish, mark),
    };
    let targets = board
        .pieces()
        .zip(&marks)
        .map(target)
        .filter(|target| !target.cells.is_empty())
        .collect();
    let goal = Goal {
        targets,
        vacant: cells(&sketch.finish, EMPTY).to_vec(),
    };

    let look = |&mark: &char| {
        let own = dressed.and_then(|it| {
            Some(&it.looks.pieces[it.board.piece_named(&mark.to_string())?.index()])
        });
        let look = own
            .filter(|it| !matches!(it.artwork, Some(Artwork::Flat(_))))
            .cloned()
            .unwrap_or_default();
        match layer == Layer::Finish && !sketch.finish.contains(&mark) {
            true => Look {
                color: Some(palette::FLOOR.mix(Color::WHITE, 0.22)),
                label: Some(mark.into()),
                ..Look::default()
            },
            false => Look {
                label: Some(mark.into()),
                ..look
            },
        }
    };
    let (rim, floor) = dressed
        .map(|it| (it.looks.rim, it.looks.floor))
        .unwrap_or_default();
    let floors = vec![Look::default(); shown.len()];
    let looks = Looks {
        pieces: marks.iter().map(look).collect(),
        floors,
        rim,
        floor,
        numbers: true,
        ..Looks::default()
    };
    Arc::new(Puzzle::for_display(board, position, goal, looks))
}
