//! Lists the moves in which a piece goes in a straight line.

use super::bit_set::overlap;
use super::placement_graph::PlacementId;
use super::tables::Tables;
use super::unpacked::Unpacked;
use crate::solver::space::key::Key;
use crate::solver::space::traits::{MoveTag, NO_TAG};

impl<const W: usize, const N: usize> Tables<W, N> {
    /// Calls `emit` with each position that one of `pieces` reaches in a straight line from `start`.
    /// The tag is the placement at which it stops, unless some piece can turn.
    ///
    /// Inlining this would make the loop for other moves slower.
    #[inline(never)]
    pub(super) fn for_each_slide(
        &self,
        start: Unpacked<W, N>,
        pieces: &[PlacementId],
        mut emit: impl FnMut(Key<W>, MoveTag),
    ) {
        for &placement in pieces {
            self.slide(&start, placement.into(), &mut emit);
        }
    }

    #[inline(always)]
    fn slide(&self, start: &Unpacked<W, N>, from: usize, emit: &mut impl FnMut(Key<W>, MoveTag)) {
        let entry = &self.placements[from];
        let remainder = start.without(entry);
        for first_step in &self.steps[entry.steps.clone()] {
            let mut step = first_step;
            for _ in 0..first_step.line_len {
                if overlap(&step.entered_cells, &remainder.occupied_cells) {
                    break;
                }
                let to = entry.group_start + usize::from(step.destination);
                let (key, tag) = self.put_down(&remainder, to);
                emit(key, if self.can_turn { NO_TAG } else { tag });
                step = &self.steps[step.next_in_line as usize];
            }
        }
    }
}
