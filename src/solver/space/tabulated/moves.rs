//! The solver's innermost loop, which lists every move from one key.
//!
//! It allocates nothing, and it avoids any branch that the processor could not predict. Measure
//! with `cargo bench --bench speed prove` before changing its shape.

use super::bit_set::{
    BitSet, complement, difference, insert_if, overlap, pop_lowest, set_of, union, xor,
};
use super::placement_graph::PlacementId;
use super::tables::{PlacementEntry, Tables};
use super::unpacked::Unpacked;
use crate::board::Metric;
use crate::solver::space::key::Key;
use crate::solver::space::traits::{MoveTag, NO_TAG};

impl<const W: usize, const N: usize> Tables<W, N> {
    /// Calls `emit` with the key and tag of each position that is one move of `metric` from `key`.
    ///
    /// Where a move can follow any path, its tag is the placement at which its piece stopped. That
    /// piece is skipped in the next move, since it could only reach what one move has reached. If
    /// no piece can turn, moves and slides are the same, and both have such tags.
    #[inline]
    pub fn for_each_move(
        &self,
        metric: Metric,
        key: &Key<W>,
        last_move: MoveTag,
        mut emit: impl FnMut(Key<W>, MoveTag),
    ) {
        // Unpack the key. A board has no more pieces than cells, so `64 * N` entries are enough,
        // but stable Rust cannot compute an array's length from `N`.
        let mut buffer: [[PlacementId; 64]; N] = [[0; 64]; N];
        let pieces = buffer.as_flattened_mut();
        let mut piece_count = 0;
        let mut occupied_cells = [0; N];
        let mut mirror_key = [0; W];
        self.encoding.for_each_placement(key, |placement| {
            let entry = &self.placements[placement];
            occupied_cells = xor(&occupied_cells, &entry.cells);
            mirror_key = xor(&mirror_key, &entry.mirror_code);
            pieces[piece_count] = placement as PlacementId;
            piece_count += 1;
        });

        // Move the pieces that are next to a vacant cell to the front. Each piece is copied, and
        // the test only decides whether the next one overwrites it. `&&` would branch, but `&` does
        // not.
        let vacant_cells = complement(&occupied_cells);
        let mut movable_count = 0;
        for index in 0..piece_count {
            let placement = pieces[index];
            let entry = &self.placements[usize::from(placement)];
            let has_room = overlap(&entry.adjacent_cells, &vacant_cells);
            pieces[movable_count] = placement;
            movable_count += usize::from(has_room & (placement != last_move));
        }

        let start = Unpacked {
            key: *key,
            mirror_key,
            occupied_cells,
        };
        let movable = &pieces[..movable_count];
        if metric == Metric::Slides || (metric == Metric::Moves && !self.can_turn) {
            self.for_each_slide(start, movable, emit);
        } else {
            for &placement in movable {
                let from = usize::from(placement);
                let remainder = start.without(&self.placements[from]);
                self.walk(metric, from, &remainder, &mut emit);
            }
        }
    }

    /// Calls `emit` for each placement that the piece at `from` reaches by one step, or by any path
    /// if the metric is `Moves`. This is a flood fill on sets of the group's placements.
    #[inline(always)]
    fn walk(
        &self,
        metric: Metric,
        from: usize,
        remainder: &Unpacked<W, N>,
        emit: &mut impl FnMut(Key<W>, MoveTag),
    ) {
        let occupied_cells = &remainder.occupied_cells;
        let entry = &self.placements[from];
        let origin = set_of([from - entry.group_start]);
        let first_steps = self.one_step_away(entry, occupied_cells);
        let mut pending = difference(&first_steps, &origin);
        let mut seen = union(&first_steps, &origin);
        while let Some(offset) = pop_lowest(&mut pending) {
            let to = entry.group_start + offset;
            let (key, tag) = self.put_down(remainder, to);
            emit(key, if metric == Metric::Moves { tag } else { NO_TAG });
            if metric == Metric::Moves {
                let reached = self.one_step_away(&self.placements[to], occupied_cells);
                let new = difference(&reached, &seen);
                pending = xor(&pending, &new);
                seen = xor(&seen, &new);
            }
        }
    }

    /// The set of placements that one unblocked step from `entry` leads to. It may include the
    /// entry's own placement.
    #[inline]
    fn one_step_away(&self, entry: &PlacementEntry<W, N>, occupied_cells: &BitSet<N>) -> BitSet<N> {
        let mut reached = [0; N];
        for step in &self.steps[entry.steps.clone()] {
            let is_blocked = overlap(&step.entered_cells, occupied_cells);
            insert_if(!is_blocked, &mut reached, step.destination.into());
        }
        reached
    }
}
