//! The assignment problem: give each target a piece of its own, at the least total cost.
//!
//! This is the Hungarian method, which adds one target at a time along a shortest augmenting path.
//! A search solves millions of small problems, so no memory is allocated for each.

/// The cost of a piece for a target that it cannot meet.
pub const IMPOSSIBLE: u32 = u32::MAX;

/// What is known about one piece.
#[derive(Clone, Copy)]
struct PieceState {
    /// The target that the piece is assigned to.
    target: Option<usize>,
    potential: i64,
    /// The least reduced cost with which the path so far can go on to this piece.
    slack: i64,
    /// The piece before this one on that path. `None` means that it starts at the new target.
    previous: Option<usize>,
    is_on_path: bool,
}

const UNREACHED: i64 = i64::MAX;

const UNASSIGNED: PieceState = PieceState {
    target: None,
    potential: 0,
    slack: UNREACHED,
    previous: None,
    is_on_path: false,
};

/// Solves one assignment problem after another.
#[derive(Default)]
pub struct AssignmentSolver {
    pieces: Vec<PieceState>,
    target_potentials: Vec<i64>,
}

impl AssignmentSolver {
    /// The least total cost of giving each target a different piece, or `None` if that cannot be
    /// done. `costs` has a row for each piece, with a column for each of `target_count` targets.
    #[inline]
    pub fn least_total(&mut self, costs: &[u32], target_count: usize) -> Option<u32> {
        if target_count == 1 {
            let least = *costs.iter().min()?;
            return (least != IMPOSSIBLE).then_some(least);
        }
        self.pieces.clear();
        self.pieces.resize(costs.len() / target_count, UNASSIGNED);
        self.target_potentials.clear();
        self.target_potentials.resize(target_count, 0);
        for target in 0..target_count {
            self.add_target(costs, target)?;
        }
        let rows = costs.chunks_exact(target_count).zip(&self.pieces);
        let assigned_costs = rows.filter_map(|(row, piece)| Some(row[piece.target?]));
        Some(assigned_costs.sum())
    }

    /// Assigns one more target, and moves others on to make room. `None` means that there is none.
    fn add_target(&mut self, costs: &[u32], new_target: usize) -> Option<()> {
        for piece in &mut self.pieces {
            piece.slack = UNREACHED;
            piece.is_on_path = false;
        }
        let mut last_piece = None;
        let mut next_target = Some(new_target);
        while let Some(target) = next_target {
            let nearest = self.nearest_piece(costs, target, last_piece)?;
            self.raise_potentials(new_target, self.pieces[nearest].slack);
            self.pieces[nearest].is_on_path = true;
            last_piece = Some(nearest);
            next_target = self.pieces[nearest].target;
        }

        // The path has reached a free piece. Each piece on it takes the target of the one before.
        while let Some(index) = last_piece {
            last_piece = self.pieces[index].previous;
            self.pieces[index].target = match last_piece {
                Some(previous) => self.pieces[previous].target,
                None => Some(new_target),
            };
        }
        Some(())
    }

    /// Lets the path go on from `target`, which `holder` has, and returns the piece off the path
    /// that has the least slack. `None` means that no such piece can be reached.
    fn nearest_piece(
        &mut self,
        costs: &[u32],
        target: usize,
        holder: Option<usize>,
    ) -> Option<usize> {
        let target_count = self.target_potentials.len();
        let mut nearest = None;
        let mut least_slack = UNREACHED;
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            if piece.is_on_path {
                continue;
            }
            let cost = costs[index * target_count + target];
            let reduced_cost = i64::from(cost) - self.target_potentials[target] - piece.potential;
            if cost != IMPOSSIBLE && reduced_cost < piece.slack {
                piece.slack = reduced_cost;
                piece.previous = holder;
            }
            if piece.slack < least_slack {
                least_slack = piece.slack;
                nearest = Some(index);
            }
        }
        nearest
    }

    /// Takes `amount` off every slack, and keeps the reduced costs on the path at 0.
    fn raise_potentials(&mut self, new_target: usize, amount: i64) {
        self.target_potentials[new_target] += amount;
        for piece in &mut self.pieces {
            if let (true, Some(target)) = (piece.is_on_path, piece.target) {
                self.target_potentials[target] += amount;
                piece.potential -= amount;
            } else if piece.slack != UNREACHED {
                piece.slack -= amount;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Random;

    /// Tries every piece for the first target, and so on.
    fn least_total_by_trying_all(rows: &[&[u32]], target: usize) -> Option<u32> {
        let mut totals = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            if row[target] == IMPOSSIBLE {
                continue;
            }
            let mut other_rows = rows.to_vec();
            other_rows.remove(index);
            let rest = match target + 1 < row.len() {
                true => least_total_by_trying_all(&other_rows, target + 1),
                false => Some(0),
            };
            totals.extend(rest.map(|rest| rest + row[target]));
        }
        totals.into_iter().min()
    }

    #[test]
    fn the_least_total_is_that_of_trying_every_assignment() {
        let mut random = Random::new(1);
        let mut solver = AssignmentSolver::default();
        let mut impossible_count = 0;
        for _ in 0..3000 {
            let target_count = 1 + random.below(5) as usize;
            let piece_count = 1 + random.below(6) as usize;
            let mut costs = Vec::new();
            for _ in 0..target_count * piece_count {
                let cost = random.below(12) as u32;
                costs.push(if cost < 9 { cost } else { IMPOSSIBLE });
            }
            let rows: Vec<&[u32]> = costs.chunks(target_count).collect();
            let expected = least_total_by_trying_all(&rows, 0);
            assert_eq!(solver.least_total(&costs, target_count), expected);
            impossible_count += usize::from(expected.is_none());
        }
        assert!((500..2500).contains(&impossible_count));
    }
}
