//! Lists the moves in which a piece goes in a straight line.

use super::bit_set::overlap;
use super::tables::Tables;
use super::unpacked::Unpacked;
use crate::solver::space::key::Key;
use crate::solver::space::traits::MoveTag;

impl<const W: usize, const N: usize> Tables<W, N> {
    /// Calls `emit` with each position that the piece at `from` reaches in a straight line from
    /// `start`. The tag is the placement at which it stops.
    #[inline(always)]
    pub(super) fn slide(
        &self,
        start: &Unpacked<W, N>,
        from: usize,
        emit: &mut impl FnMut(Key<W>, MoveTag),
    ) {
        let entry = &self.placements[from];
        let remainder = start.without(entry);
        for first_step in &self.steps[entry.steps.clone()] {
            let mut step = first_step;
            for _ in 0..first_step.line_len {
                if overlap(&step.entered_cells, &remainder.occupied_cells) {
                    break;
                }
                let (key, tag) = self.put_down(&remainder, entry.group_start + step.destination);
                emit(key, tag);
                step = &self.steps[step.next_in_line as usize];
            }
        }
    }
}
