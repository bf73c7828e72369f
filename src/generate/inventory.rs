//! Which items the levels of a model may gain and lose.

use std::collections::BTreeSet;

use super::arrangement::{Arrangement, Item, ItemKind};
use super::background::Background;
use crate::edit::Layout;
use crate::puzzle::{LayerRole, Mark};

/// The sorts of item that a model has, and the rules for adding and removing them.
pub struct Inventory {
    /// The items of which copies may be added. A sort that the model has often is here as often.
    pub samples: Vec<Item>,
    /// The marks of the pieces that every level must have.
    required_marks: BTreeSet<Mark>,
    /// The marks of the model's pieces that its script spells out, and so may depend on.
    named_marks: BTreeSet<Mark>,
    /// The marks that a new piece cannot take, because they mean something in the model.
    reserved_marks: BTreeSet<Mark>,
}

impl Inventory {
    /// Takes stock of a model, whose own items are `own`. `strings` are those of its script.
    pub fn of(
        model: &Layout,
        background: &Background,
        own: &Arrangement,
        strings: &[String],
    ) -> Self {
        let mut inventory = Self {
            samples: floor_samples(model, background),
            required_marks: BTreeSet::new(),
            named_marks: BTreeSet::new(),
            reserved_marks: strings.iter().map(|text| text.as_str().into()).collect(),
        };
        for item in &own.items {
            if item.kind == ItemKind::Piece {
                inventory.add_piece(item, background, own);
            } else {
                inventory.samples.push(item.clone());
            }
        }
        inventory
    }

    fn add_piece(&mut self, piece: &Item, background: &Background, own: &Arrangement) {
        let mark = &piece.mark;
        let Some(brush) = background.brush_of(piece) else {
            self.required_marks.insert(mark.clone());
            return;
        };
        let is_new_mark = self.reserved_marks.insert(mark.clone());
        if !is_new_mark && brush.names_pieces() {
            self.named_marks.insert(mark.clone());
        }

        // Where every piece of a brush has a target, as crates do, the two come and go together.
        let mut same_brush = own
            .items
            .iter()
            .filter(|other| other.kind == ItemKind::Piece && brush.marks.contains(&other.mark));
        let comes_with_target = background.has_varied_finish() && same_brush.all(Item::has_target);
        let is_only_one = brush.is_unique && !brush.takes_unused_mark;
        let is_required = is_only_one || (piece.has_target() && !comes_with_target);
        if is_required {
            self.required_marks.insert(mark.clone());
        }
        if brush.takes_unused_mark || !is_required {
            let mut sample = piece.clone();
            if !comes_with_target {
                sample.target.clear();
            }
            self.samples.push(sample);
        }
    }

    /// Whether every level must have an item.
    pub fn is_required(&self, item: &Item) -> bool {
        item.kind == ItemKind::Piece && self.required_marks.contains(&item.mark)
    }

    /// Whether a random change may remove an item. Without a piece that the script names, its
    /// rules may mean something else.
    pub fn is_optional(&self, item: &Item) -> bool {
        let is_named = item.kind == ItemKind::Piece && self.named_marks.contains(&item.mark);
        !is_named && !self.is_required(item)
    }

    /// The mark for a new copy of `sample`, or `None` if its brush has none left. A piece keeps its
    /// mark from the model if it can, and with that any look or kind that the script gives it.
    pub fn mark_for_copy(
        &self,
        sample: &Item,
        background: &Background,
        arrangement: &Arrangement,
    ) -> Option<Mark> {
        let is_unused = |mark: &Mark| !arrangement.has_mark(sample.grid, mark);
        match background.brush_of(sample) {
            Some(brush) if brush.names_pieces() && !is_unused(&sample.mark) => {
                let mut marks = brush.marks.iter();
                let is_available = |mark: &&Mark| !self.reserved_marks.contains(*mark);
                marks
                    .find(|mark| is_available(mark) && is_unused(mark))
                    .cloned()
            }
            _ => Some(sample.mark.clone()),
        }
    }
}

/// One item for each brush of each varied layer of the floor.
fn floor_samples(model: &Layout, background: &Background) -> Vec<Item> {
    let mut samples = Vec::new();
    for &grid in &background.varied_grids {
        let layer = &model.grids[grid].layer;
        if layer.role != LayerRole::Floor {
            continue;
        }
        for mark in layer.brushes.iter().filter_map(|brush| brush.marks.first()) {
            samples.push(Item {
                kind: ItemKind::Floor,
                grid,
                mark: mark.clone(),
                cells: vec![0],
                target: Vec::new(),
            });
        }
    }
    samples
}
