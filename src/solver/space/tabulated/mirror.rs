//! Finds out whether a puzzle stays the same when left and right are swapped. If it does, a search
//! needs to visit only one of each position and its mirror image.

use rustc_hash::FxHashMap;

use super::placement_graph::{PieceGroup, PlacementGraph, PlacementId};
use crate::board::{Board, Cell, Placement};
use crate::puzzle::Rules;

/// Whether a space may use a puzzle's left-right symmetry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    /// A position and its mirror image always have different keys.
    Ignore,
    /// A position and its mirror image have the same key, if the puzzle is symmetric.
    MergeMirrorImages,
}

/// Finds the mirror image of each placement. `None` means that the puzzle is not symmetric.
pub fn mirror_images(graph: &PlacementGraph, rules: &Rules) -> Option<Vec<PlacementId>> {
    let cell_mirror = CellMirror::new(rules.board())?;
    let mut images = Vec::new();
    for group in &graph.groups {
        images.extend(group_images(graph, &cell_mirror, group)?);
    }
    let is_symmetric = steps_are_symmetric(graph, &images)
        && goal_is_symmetric(graph, rules, &cell_mirror, &images)
        && is_own_inverse(&images);
    if is_symmetric { Some(images) } else { None }
}

/// Reflects cells between left and right.
struct CellMirror<'a> {
    board: &'a Board,
    /// For each row and column, the cell that appears there in the mirror.
    reflected: FxHashMap<(usize, usize), Cell>,
}

impl<'a> CellMirror<'a> {
    /// `None` means that the board has no cells.
    fn new(board: &'a Board) -> Option<Self> {
        let last_column = board.cells().map(|cell| board[cell].column).max()?;
        let mut reflected = FxHashMap::default();
        for cell in board.cells() {
            reflected.insert((board[cell].row, last_column - board[cell].column), cell);
        }
        Some(Self { board, reflected })
    }

    /// The mirror image of `cells`, or `None` if some of it is off the board.
    fn image(&self, cells: &[Cell]) -> Option<Placement> {
        let mut image = Placement::new();
        for &cell in cells {
            let info = &self.board[cell];
            image.push(*self.reflected.get(&(info.row, info.column))?);
        }
        image.sort_unstable();
        Some(image)
    }
}

/// The images of the placements of `group`. They must all be in one group with as many pieces,
/// which is `group` itself if possible. `None` means that there is no such group.
fn group_images(
    graph: &PlacementGraph,
    cell_mirror: &CellMirror,
    group: &PieceGroup,
) -> Option<Vec<PlacementId>> {
    std::iter::once(group)
        .chain(&graph.groups)
        .filter(|other| other.pieces.len() == group.pieces.len())
        .find_map(|other| images_within(graph, cell_mirror, group, other))
}

/// The images of the placements of `group`, or `None` unless they all belong to `other`.
fn images_within(
    graph: &PlacementGraph,
    cell_mirror: &CellMirror,
    group: &PieceGroup,
    other: &PieceGroup,
) -> Option<Vec<PlacementId>> {
    let mut images = Vec::new();
    for placement in &graph.placements[group.placements.clone()] {
        let cells = cell_mirror.image(&placement.cells)?;
        let image = graph.find(other.kind, &cells)?;
        if !other.placements.contains(&usize::from(image)) {
            return None;
        }
        images.push(image);
    }
    Some(images)
}

/// Whether each direction has a counterpart that does the same in the mirror.
fn steps_are_symmetric(graph: &PlacementGraph, images: &[PlacementId]) -> bool {
    let are_counterparts = |direction: usize, counterpart: usize| {
        images.iter().enumerate().all(|(from, &from_image)| {
            let to = graph.steps_from(from)[direction];
            let to_image = to.map(|to| images[usize::from(to)]);
            to_image == graph.steps_from(from_image.into())[counterpart]
        })
    };
    let directions = || 0..graph.direction_count;
    directions().all(|direction| directions().any(|other| are_counterparts(direction, other)))
}

/// Whether the goal is its own mirror image. This is false if a target cannot be reached.
fn goal_is_symmetric(
    graph: &PlacementGraph,
    rules: &Rules,
    cell_mirror: &CellMirror,
    images: &[PlacementId],
) -> bool {
    let Some(goal) = &rules.goal else {
        return false;
    };
    let mut targets = Vec::new();
    for target in &goal.targets {
        let kind = rules.board()[target.piece].kind;
        let Some(placement) = graph.find(kind, &target.cells) else {
            return false;
        };
        targets.push(placement);
    }
    let targets_are_symmetric = targets
        .iter()
        .all(|&target| targets.contains(&images[usize::from(target)]));
    let vacant_image = cell_mirror.image(&goal.vacant);
    targets_are_symmetric && vacant_image.is_some_and(|image| image[..] == goal.vacant[..])
}

/// Whether reflecting any placement twice gives that placement again.
fn is_own_inverse(images: &[PlacementId]) -> bool {
    images
        .iter()
        .enumerate()
        .all(|(placement, &image)| usize::from(images[usize::from(image)]) == placement)
}
