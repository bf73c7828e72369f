//! The fewest steps that a position can be from a win, by how far the pieces are from their targets.
//!
//! A piece's distance is measured in the [`StepGraph`], so no step lowers it by more than 1. Each
//! target needs a piece of its own. The bound is the least total distance of such an assignment,
//! divided by the most pieces that one step moves.

use super::context::Context;
use super::placements::PlacementId;
use super::step_graph::StepGraph;
use crate::board::Kind;
use crate::solver::assignment::{AssignmentSolver, IMPOSSIBLE};
use crate::solver::distances::distances_to;

/// The distance of each placement of one class from each target of its kind.
struct ClassDistances {
    class: usize,
    /// There is a row for each placement, with a column for each target.
    rows: Vec<u32>,
}

/// The targets of one kind, and the classes whose pieces can meet them.
struct TargetGroup {
    target_count: usize,
    classes: Vec<ClassDistances>,
}

/// A consistent lower bound on the number of steps to a win.
pub struct LowerBound<'a> {
    context: &'a Context<'a>,
    groups: Vec<TargetGroup>,
    /// The most by which one step can lower the total distance.
    most_per_step: u32,
    /// The distances of the pieces that are being assigned. Its memory is reused.
    costs: Vec<u32>,
    solver: AssignmentSolver,
}

impl<'a> LowerBound<'a> {
    /// Measures the distances to the targets of `context` in `graph`.
    pub fn new(context: &'a Context<'a>, graph: &StepGraph) -> Self {
        let mut kinds: Vec<Kind> = context.targets.iter().map(|target| target.kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let groups = kinds.into_iter();
        Self {
            context,
            groups: groups
                .map(|kind| TargetGroup::new(context, graph, kind))
                .collect(),
            most_per_step: graph.most_targeted_shifts.max(1) as u32,
            costs: Vec::new(),
            solver: AssignmentSolver::default(),
        }
    }

    /// The bound for a position with this placement in each slot. `None` means that the position can
    /// never be won.
    #[inline]
    pub fn of(&mut self, placements: &[PlacementId]) -> Option<u32> {
        let mut total = 0;
        for group in &self.groups {
            self.costs.clear();
            for distances in &group.classes {
                for placement in &placements[self.context.classes.slots(distances.class)] {
                    let row_start = placement.index() * group.target_count;
                    let row = distances
                        .rows
                        .get(row_start..row_start + group.target_count)?;
                    self.costs.extend_from_slice(row);
                }
            }
            total += self.solver.least_total(&self.costs, group.target_count)?;
        }
        Some(total.div_ceil(self.most_per_step))
    }
}

impl TargetGroup {
    fn new(context: &Context, graph: &StepGraph, kind: Kind) -> Self {
        let mut targets = Vec::new();
        for target in context.targets.iter().filter(|target| target.kind == kind) {
            targets.push(target.placement);
        }
        let mut classes = Vec::new();
        for class in context.classes.indices() {
            if context.kind_of(class) == kind {
                classes.push(ClassDistances::new(context, graph, class, &targets));
            }
        }
        Self {
            target_count: targets.len(),
            classes,
        }
    }
}

impl ClassDistances {
    fn new(context: &Context, graph: &StepGraph, class: usize, targets: &[PlacementId]) -> Self {
        let placement_count = context.placements.len();
        let mut predecessors = vec![Vec::new(); placement_count];
        for shift in graph.shifts.iter().filter(|shift| shift.class == class) {
            predecessors[shift.to.index()].push(shift.from.index());
        }
        let mut rows = vec![IMPOSSIBLE; placement_count * targets.len()];
        for (column, target) in targets.iter().enumerate() {
            let distances = distances_to(&predecessors, [target.index()]);
            for (placement, distance) in distances.into_iter().enumerate() {
                rows[placement * targets.len() + column] = distance.unwrap_or(IMPOSSIBLE);
            }
        }
        Self { class, rows }
    }
}
