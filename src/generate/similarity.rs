//! Tells whether two levels are near copies of each other.
//!
//! A level is compared as a set of features: its pieces, targets, walls, fences and floors. A
//! feature says which cells it is on. It has no name, so renaming changes nothing, unless it is a
//! piece that every level has.

use std::hash::BuildHasher;
use std::iter::once;

use rustc_hash::FxBuildHasher;

use super::arrangement::{Arrangement, ItemKind};
use super::model::Model;
use super::orientation::symmetries;
use crate::board::Position;
use crate::puzzle::{Mark, Puzzle};

/// For wide variety, two starts must differ in more than one in so many of their features.
const DIFFERENT_SHARE: usize = 4;

/// How much two levels must differ.
#[derive(Clone, Copy)]
pub enum Variety {
    /// By more than one feature. A small model may have few levels that differ by more.
    Narrow,
    /// By a good share of their features, and neither may soon come near the other's start.
    Wide,
}

/// One thing about a level. Its cells are indices of marks in the level's grids.
#[derive(Clone)]
struct Feature {
    kind: FeatureKind,
    cells: Vec<usize>,
}

#[derive(Clone, Hash)]
enum FeatureKind {
    Piece,
    /// A piece that every level has, with this mark.
    RequiredPiece(Mark),
    Target,
    Fence,
    /// A wall or a floor, in the grid that has this index.
    Mark(usize),
}

/// The hashes of some features, in ascending order.
type FeatureSet = Vec<u64>;

/// What is needed of a level to compare it with others of its model.
#[derive(Clone)]
pub struct Fingerprint {
    /// The features of the start, under each symmetry of the board.
    starts: Vec<FeatureSet>,
    /// The features of the start, and of each position in the first half of a shortest solution.
    opening: Vec<FeatureSet>,
}

impl Fingerprint {
    /// Describes the level that has `arrangement`, and that is solved by `path`.
    pub fn of(
        model: &Model,
        arrangement: &Arrangement,
        puzzle: &Puzzle,
        path: &[Position],
    ) -> Self {
        let background = &model.background;
        let grids = background.grids(arrangement);
        let fences = fences_of(model, puzzle);
        let features_at = |position: &Position| {
            let moved = background.read_at(&grids, puzzle, position)?;
            Some(features_of(model, &moved, &fences))
        };
        let start = features_of(model, arrangement, &fences);
        let later_positions = path[1..path.len().div_ceil(2)].iter();
        let opening = once(start.clone()).chain(later_positions.filter_map(features_at));
        let symmetries = symmetries(background.shape());
        Self {
            starts: symmetries
                .iter()
                .map(|symmetry| hashes(&start, symmetry))
                .collect(),
            opening: opening
                .map(|features| hashes(&features, &symmetries[0]))
                .collect(),
        }
    }

    /// Whether two levels are too alike to be in one pack, as they are or once one of them has been
    /// turned or mirrored.
    pub fn is_near_copy_of(&self, other: &Self, variety: Variety) -> bool {
        let other_start = &other.opening[0];
        let begins_within = |changes: usize| {
            let mut starts = self.starts.iter();
            starts.any(|start| difference(start, other_start) <= changes)
        };
        match variety {
            Variety::Narrow => begins_within(1),
            Variety::Wide => {
                let size = other_start.len().max(self.opening[0].len());
                begins_within(size / DIFFERENT_SHARE)
                    || self.begins_near_opening_of(other)
                    || other.begins_near_opening_of(self)
            }
        }
    }

    fn begins_near_opening_of(&self, other: &Self) -> bool {
        self.starts.iter().any(|start| {
            let mut positions = other.opening.iter();
            positions.any(|position| difference(start, position) <= 1)
        })
    }
}

/// Whether two arrangements have the same things on the same cells, whatever their letters are.
pub fn have_same_features(model: &Model, first: &Arrangement, second: &Arrangement) -> bool {
    let identity = Vec::from_iter(0..model.background.shape().cell_count());
    let hashes_of = |arrangement| hashes(&features_of(model, arrangement, &[]), &identity);
    hashes_of(first) == hashes_of(second)
}

/// How many features must be moved, added or removed to make one set into the other.
fn difference(first: &FeatureSet, second: &FeatureSet) -> usize {
    let is_shared = |hash: &&u64| second.binary_search(hash).is_ok();
    let shared_count = first.iter().filter(is_shared).count();
    first.len().max(second.len()) - shared_count
}

/// Hashes some features, after moving each cell to the one that `symmetry` has for it.
fn hashes(features: &[Feature], symmetry: &[usize]) -> FeatureSet {
    let mut hashes = FeatureSet::new();
    for feature in features {
        let mut cells: Vec<usize> = feature.cells.iter().map(|&cell| symmetry[cell]).collect();
        cells.sort_unstable();
        hashes.push(FxBuildHasher.hash_one((&feature.kind, cells)));
    }
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

/// A feature for each side of each fence on the board.
fn fences_of(model: &Model, puzzle: &Puzzle) -> Vec<Feature> {
    let mut fences = Vec::new();
    for cell in puzzle.board.cells() {
        for &(_, neighbour) in &puzzle.board[cell].fences {
            fences.push(Feature {
                kind: FeatureKind::Fence,
                cells: model.background.indices_of(puzzle, &[cell, neighbour]),
            });
        }
    }
    fences
}

/// The features of the level that has `arrangement` and `fences`.
fn features_of(model: &Model, arrangement: &Arrangement, fences: &[Feature]) -> Vec<Feature> {
    let has_fence = |cell: &usize| fences.iter().any(|fence| fence.cells.contains(cell));
    let mut features = fences.to_vec();
    for item in &arrangement.items {
        let kind = match item.kind {
            _ if model.inventory.is_required(item) => FeatureKind::RequiredPiece(item.mark.clone()),
            ItemKind::Piece => FeatureKind::Piece,
            // The mark of a fence is on one side of it, and would be on the other in a mirror.
            ItemKind::Floor if has_fence(&item.cells[0]) => continue,
            ItemKind::Wall | ItemKind::Floor => FeatureKind::Mark(item.grid),
        };
        features.push(Feature {
            kind,
            cells: item.cells.clone(),
        });
        if item.has_target() && model.background.has_varied_finish() {
            features.push(Feature {
                kind: FeatureKind::Target,
                cells: item.target.clone(),
            });
        }
    }
    features
}
