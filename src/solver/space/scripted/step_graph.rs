//! Every way in which a step can move a piece, from which lower bounds are worked out.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::placements::PlacementId;
use super::step_result::ClassShift;
use crate::board::Cell;
use crate::solver::distances::distances_to;

/// The ways in which steps move pieces, in every position that can be reached from the start. It
/// may have steps that no such position allows, but it lacks none.
pub struct StepGraph {
    /// The placements that each class can have.
    pub placements_by_class: Vec<IndexSet<PlacementId, FxBuildHasher>>,
    /// Every placement in the graph has an index below this.
    pub placement_count: usize,
    /// Every shift that some step makes.
    pub shifts: IndexSet<ClassShift, FxBuildHasher>,
    /// The most pieces that one step moves, among the pieces whose kind has a target.
    pub most_targeted_shifts: usize,
    /// For each class, whether grabbing one of its pieces can move a piece whose kind has a target.
    pub can_move_targeted: Vec<bool>,
    /// Every case in which a step of the walker is legal. `None` means that there is no walker, or
    /// that the cases are too many to keep.
    pub walker_cases: Option<Vec<StepCase>>,
}

/// What a step does in all the positions that agree in some cells.
pub struct StepCase {
    /// The cells that the positions agree in. Each is vacant, or has a piece that is in `shifts`.
    pub cells: Vec<Cell>,
    /// What happens to each piece on those cells. One that stays has a shift to where it is.
    pub shifts: Vec<ClassShift>,
}

impl StepGraph {
    /// Makes a graph with no placements and no steps.
    pub fn new(class_count: usize) -> Self {
        Self {
            placements_by_class: vec![IndexSet::default(); class_count],
            placement_count: 0,
            shifts: IndexSet::default(),
            most_targeted_shifts: 0,
            can_move_targeted: vec![false; class_count],
            walker_cases: None,
        }
    }

    /// The placements that a piece of `class` can have.
    pub fn placements_of(&self, class: usize) -> Vec<PlacementId> {
        self.placements_by_class[class].iter().copied().collect()
    }

    /// For each placement, the fewest shifts that take a piece of `class` from there to one of
    /// `targets`. `None` means that none do.
    pub fn distances_to(&self, class: usize, targets: &[PlacementId]) -> Vec<Option<u32>> {
        let mut predecessors = vec![Vec::new(); self.placement_count];
        for shift in self.shifts.iter().filter(|shift| shift.class == class) {
            predecessors[shift.to.index()].push(shift.from.index());
        }
        distances_to(&predecessors, targets.iter().map(|target| target.index()))
    }
}

impl StepCase {
    /// Where a piece of `class` was before the step, if it is on `placement` afterwards. `cells`
    /// are those of that placement. `None` means that no such piece can be there in this case.
    pub fn placement_before(
        &self,
        class: usize,
        placement: PlacementId,
        cells: &[Cell],
    ) -> Option<PlacementId> {
        let mut shifts = self.shifts.iter();
        if let Some(shift) = shifts.find(|shift| shift.class == class && shift.to == placement) {
            return Some(shift.from);
        }
        let is_elsewhere = !cells.iter().any(|cell| self.cells.contains(cell));
        is_elsewhere.then_some(placement)
    }
}
