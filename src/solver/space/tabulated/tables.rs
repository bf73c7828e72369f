//! A placement graph in the form that the inner loop needs: flat arrays of codes and bit sets.

use std::ops::Range;

use super::bit_set::{BitSet, difference, set_of, union, xor};
use super::encoding::KeyEncoding;
use super::placement_graph::{PieceGroup, PlacementGraph, PlacementId};
use crate::solver::space::key::Key;

/// What the inner loop needs to know about one placement.
pub struct PlacementEntry<const W: usize, const N: usize> {
    /// The value that the placement XORs into a key.
    pub code: Key<W>,
    /// The code of the placement's mirror image, or zeros if mirror images are not merged.
    pub mirror_code: Key<W>,
    /// The cells that a piece covers here.
    pub cells: BitSet<N>,
    /// The cells that some step from here would enter. A piece is stuck if they are all occupied.
    pub adjacent_cells: BitSet<N>,
    /// The first placement of the same group. Sets of placements are counted from it.
    pub group_start: usize,
    /// The placement's part of [`Tables::steps`]. All placements of a group have the same number
    /// of steps, so that the processor can predict the end of a loop over them.
    pub steps: Range<usize>,
}

/// A step from one placement in one direction. Where there is no such step, the entry enters no
/// cells and leads back to the same placement.
pub struct StepEntry<const N: usize> {
    /// The cells that the piece newly covers, which must be vacant.
    pub entered_cells: BitSet<N>,
    /// The placement that the step leads to, counted from the group's start.
    pub destination: PlacementId,
    /// The index in [`Tables::steps`] of the step from there in the same direction.
    pub next_in_line: u32,
    /// How many other placements a piece reaches on an empty board, if it starts with this step and
    /// keeps to its direction.
    pub line_len: u16,
}

/// The tables of one puzzle. Keys have `W` words. Sets of cells, and sets of the placements of one
/// group, have `N` words.
pub struct Tables<const W: usize, const N: usize> {
    /// The graph that the tables were made from.
    pub graph: PlacementGraph,
    /// How placements are packed into keys.
    pub encoding: KeyEncoding,
    /// One entry for each placement of the graph.
    pub placements: Vec<PlacementEntry<W, N>>,
    /// The steps of all of the placements.
    pub steps: Vec<StepEntry<N>>,
    /// The mirror image of each placement, or `None` if mirror images are not merged.
    pub mirror: Option<Vec<PlacementId>>,
    /// Whether some piece can do anything after a step but go straight on or go back.
    pub can_turn: bool,
}

impl<const W: usize, const N: usize> Tables<W, N> {
    /// About the most memory that the tables for `graph` need, in bytes.
    pub fn bytes_for(graph: &PlacementGraph) -> usize {
        let step_bytes = graph.direction_count * size_of::<StepEntry<N>>();
        graph.placements.len() * (size_of::<PlacementEntry<W, N>>() + step_bytes)
    }

    /// Builds the tables. `mirror` gives each placement's mirror image, if images are to be merged.
    pub fn new(
        graph: PlacementGraph,
        encoding: KeyEncoding,
        mirror: Option<Vec<PlacementId>>,
    ) -> Self {
        let mut placements = Vec::with_capacity(graph.placements.len());
        let mut steps = Vec::new();
        for group in &graph.groups {
            let directions = used_directions(&graph, group);
            let steps_start = steps.len();
            for placement in group.placements.clone() {
                let first_step = steps.len();
                let mut adjacent_cells = [0; N];
                for (offset, &direction) in directions.iter().enumerate() {
                    let to = graph.steps_from(placement)[direction].map_or(placement, usize::from);
                    let destination = to - group.placements.start;
                    let step = StepEntry {
                        entered_cells: difference(
                            &cells_of(&graph, to),
                            &cells_of(&graph, placement),
                        ),
                        destination: destination as PlacementId,
                        next_in_line: (steps_start + destination * directions.len() + offset)
                            as u32,
                        line_len: graph.line_len(placement, direction) as u16,
                    };
                    adjacent_cells = union(&adjacent_cells, &step.entered_cells);
                    steps.push(step);
                }
                let mirror_code = match &mirror {
                    Some(images) => encoding.code(images[placement].into()).value,
                    None => [0; W],
                };
                placements.push(PlacementEntry {
                    code: encoding.code(placement).value,
                    mirror_code,
                    cells: cells_of(&graph, placement),
                    adjacent_cells,
                    group_start: group.placements.start,
                    steps: first_step..steps.len(),
                });
            }
        }
        Self {
            can_turn: graph.can_turn(),
            graph,
            encoding,
            placements,
            steps,
            mirror,
        }
    }

    /// The key of the position in which `placements` are occupied. If mirror images are merged,
    /// the greater of the two keys stands for both.
    pub fn key_of(&self, placements: impl Iterator<Item = usize>) -> Key<W> {
        let mut key = [0; W];
        let mut mirror_key = [0; W];
        for placement in placements {
            let entry = &self.placements[placement];
            key = xor(&key, &entry.code);
            mirror_key = xor(&mirror_key, &entry.mirror_code);
        }
        key.max(mirror_key)
    }
}

/// The directions in which the pieces of `group` can step from at least one placement.
fn used_directions(graph: &PlacementGraph, group: &PieceGroup) -> Vec<usize> {
    let is_used = |&direction: &usize| {
        let mut placements = group.placements.clone();
        placements.any(|placement| graph.steps_from(placement)[direction].is_some())
    };
    (0..graph.direction_count).filter(is_used).collect()
}

fn cells_of<const N: usize>(graph: &PlacementGraph, placement: usize) -> BitSet<N> {
    let cells = &graph.placements[placement].cells;
    set_of(cells.iter().map(|cell| cell.index()))
}
