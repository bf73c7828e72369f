//! Tells whether two levels are near copies of each other.
//!
//! A level is compared as a set of features: its pieces, targets, walls, fences and floors. A
//! feature says which cells it is on, but has no name, so renaming changes nothing.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::arrangement::{Arrangement, ItemKind};
use super::model::Model;
use super::orientation::symmetries;
use crate::board::{Cell, Kind, Position};
use crate::puzzle::{Puzzle, Target};

/// Two starts are near copies if they differ in at most one in so many of their features.
const DIFFERENT_SHARE: usize = 4;

/// One thing about a level. Its cells are indices of marks in the level's grids.
#[derive(Clone, Hash)]
struct Feature {
    kind: FeatureKind,
    cells: Vec<usize>,
    /// Where a piece must end up, if no other piece can take its place there.
    own_target: Vec<usize>,
}

#[derive(Clone, Copy, Hash)]
enum FeatureKind {
    Piece,
    SharedTarget,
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
        let reader = FeatureReader { model, puzzle };
        let fixed = reader.fixed_features(arrangement);
        let features_at = |position| [fixed.clone(), reader.pieces(position)].concat();
        let symmetries = symmetries(model.background.shape());
        let start = features_at(&path[0]);
        Self {
            starts: symmetries
                .iter()
                .map(|symmetry| hashes(&start, symmetry))
                .collect(),
            opening: path[..path.len().div_ceil(2)]
                .iter()
                .map(|position| hashes(&features_at(position), &symmetries[0]))
                .collect(),
        }
    }

    /// Whether the two levels begin much alike, or one soon comes near the other's start.
    /// That may be so only after one of them has been turned or mirrored.
    pub fn is_near_copy_of(&self, other: &Self) -> bool {
        let other_start = &other.opening[0];
        let size = other_start.len().max(self.opening[0].len());
        let mut starts = self.starts.iter();
        starts.any(|start| difference(start, other_start) <= size / DIFFERENT_SHARE)
            || self.begins_near_opening_of(other)
            || other.begins_near_opening_of(self)
    }

    fn begins_near_opening_of(&self, other: &Self) -> bool {
        self.starts.iter().any(|start| {
            let mut positions = other.opening.iter();
            positions.any(|position| difference(start, position) <= 1)
        })
    }
}

/// How many features must be moved, added or removed to make one set into the other.
fn difference(first: &FeatureSet, second: &FeatureSet) -> usize {
    let is_shared = |hash: &&u64| second.binary_search(hash).is_ok();
    let shared_count = first.iter().filter(is_shared).count();
    first.len().max(second.len()) - shared_count
}

/// Hashes some features, after moving each cell to the one that `symmetry` has for it.
fn hashes(features: &[Feature], symmetry: &[usize]) -> FeatureSet {
    let moved = |cells: &[usize]| {
        let mut moved: Vec<usize> = cells.iter().map(|&cell| symmetry[cell]).collect();
        moved.sort_unstable();
        moved
    };
    let mut hashes = FeatureSet::new();
    for feature in features {
        hashes.push(FxBuildHasher.hash_one(Feature {
            kind: feature.kind,
            cells: moved(&feature.cells),
            own_target: moved(&feature.own_target),
        }));
    }
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

struct FeatureReader<'a> {
    model: &'a Model,
    puzzle: &'a Puzzle,
}

impl FeatureReader<'_> {
    /// The features that no move changes.
    fn fixed_features(&self, arrangement: &Arrangement) -> Vec<Feature> {
        let board = &self.puzzle.board;
        let mut features = Vec::new();
        for target in self.targets() {
            if self.only_target_of(board[target.piece].kind).is_none() {
                features.push(self.feature(FeatureKind::SharedTarget, &target.cells));
            }
        }
        let mut fenced_cells = Vec::new();
        for cell in board.cells() {
            for &(_, neighbour) in &board[cell].fences {
                let fence = self.feature(FeatureKind::Fence, &[cell, neighbour]);
                fenced_cells.extend_from_slice(&fence.cells);
                features.push(fence);
            }
        }
        for item in &arrangement.items {
            // The mark of a fence is on one side of it, and would be on the other in a mirror.
            let may_be_fence =
                item.kind == ItemKind::Floor && fenced_cells.contains(&item.cells[0]);
            if item.kind != ItemKind::Piece && !may_be_fence {
                features.push(Feature {
                    kind: FeatureKind::Mark(item.grid),
                    cells: item.cells.clone(),
                    own_target: Vec::new(),
                });
            }
        }
        features
    }

    fn pieces(&self, position: &Position) -> Vec<Feature> {
        let board = &self.puzzle.board;
        let mut features = Vec::new();
        for (piece, cells) in board.pieces().zip(position.placements(board)) {
            if cells.is_empty() {
                continue;
            }
            let mut feature = self.feature(FeatureKind::Piece, &cells);
            if let Some(target) = self.only_target_of(board[piece].kind) {
                feature.own_target = self.indices_of(&target.cells);
            }
            features.push(feature);
        }
        features
    }

    /// The target for pieces of a kind, or `None` if there is none or there are several.
    fn only_target_of(&self, kind: Kind) -> Option<&Target> {
        let board = &self.puzzle.board;
        let mut targets = self
            .targets()
            .filter(|target| board[target.piece].kind == kind);
        let first = targets.next();
        first.filter(|_| targets.next().is_none())
    }

    fn targets(&self) -> impl Iterator<Item = &Target> {
        self.puzzle.rules.goal.iter().flat_map(|goal| &goal.targets)
    }

    fn feature(&self, kind: FeatureKind, cells: &[Cell]) -> Feature {
        Feature {
            kind,
            cells: self.indices_of(cells),
            own_target: Vec::new(),
        }
    }

    fn indices_of(&self, cells: &[Cell]) -> Vec<usize> {
        self.model.background.indices_of(self.puzzle, cells)
    }
}
