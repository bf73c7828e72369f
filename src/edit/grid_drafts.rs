//! Drafts of version 1, which have only a start, a finish and slots, all of them rectangular.

use super::layout::{GridShape, Layout};
use super::text::{Notation, PuzzleText, WrittenGrid};
use crate::geometry::Rect;
use crate::puzzle::{LayerRole, Mark, ShapeKind};
use crate::store::{GridDraft, files};

/// The number of hexadecimal digits in a digest.
pub const DIGEST_LENGTH: usize = 16;

/// Returns the digest by which such a draft names the layout that it was made to. Returns `None`
/// if no such draft could have been made to this layout.
pub fn digest(layout: &Layout) -> Option<String> {
    let start = layout.grid_text(layout.index_with(LayerRole::Start)?);
    let finish = layout.grid_text(layout.index_with(LayerRole::Finish)?);
    (layout.shape.kind == ShapeKind::Rectangle).then(|| files::digest(&format!("{start}/{finish}")))
}

/// Returns `layout` with the draft's size, grids and slots, or `None` if those cannot be edited.
pub fn apply(draft: &GridDraft, layout: &Layout) -> Option<Layout> {
    let mut layout = layout.clone();
    let shape = GridShape::rectangle(draft.start[0].len(), draft.start.len());
    if shape != layout.shape {
        layout.resize(shape);
    }
    set_rows(&mut layout, LayerRole::Start, &draft.start)?;
    set_rows(&mut layout, LayerRole::Finish, &draft.finish)?;
    if let Some(slots) = &draft.slots
        && layout.slots.is_editable
    {
        let to_rect = |&[x, y, width, height]: &[f32; 4]| Rect::new(x, y, width, height);
        layout.slots.set_all(slots.iter().map(to_rect));
    }
    Some(layout)
}

/// Returns `text` with the draft's grids in place of those that a level spells out. This is for a
/// level whose plugin does not declare them as layers. Returns `None` if it spells out no start.
pub fn write_without_layers(
    draft: &GridDraft,
    text: &PuzzleText,
    level: usize,
) -> Option<PuzzleText> {
    let with_rows = |text: &PuzzleText, field: &str, rows: &[String]| {
        let WrittenGrid::Rows(_) = text.grid(level, field, Notation::default()) else {
            return None;
        };
        let rows: Vec<Vec<Mark>> = rows.iter().map(|row| marks_of(row)).collect();
        let rows: Vec<&[Mark]> = rows.iter().map(Vec::as_slice).collect();
        text.with_grid(level, field, &rows, Notation::default())
            .ok()
    };
    let text = with_rows(text, "start", &draft.start)?;
    Some(with_rows(&text, "finish", &draft.finish).unwrap_or(text))
}

fn marks_of(row: &str) -> Vec<Mark> {
    row.chars().map(|mark| mark.to_string().into()).collect()
}

fn set_rows(layout: &mut Layout, role: LayerRole, rows: &[String]) -> Option<()> {
    let index = layout.index_with(role)?;
    let grid = Some(&mut layout.grids[index]).filter(|grid| grid.is_editable)?;
    for (cell, mark) in marks_of(&rows.concat()).iter().enumerate() {
        grid.set(cell, mark);
    }
    Some(())
}
