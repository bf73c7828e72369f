//! Drafts of version 1, which have only a start, a finish and slots, all of them rectangular.

use super::layout::{GridShape, Layout};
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

fn set_rows(layout: &mut Layout, role: LayerRole, rows: &[String]) -> Option<()> {
    let index = layout.index_with(role)?;
    let grid = Some(&mut layout.grids[index]).filter(|grid| grid.is_editable)?;
    for (cell, mark) in rows.concat().chars().enumerate() {
        grid.set(cell, &Mark::from(mark.to_string()));
    }
    Some(())
}
