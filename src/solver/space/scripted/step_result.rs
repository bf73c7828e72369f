//! What one step does, in terms that hold for every position in which the hook reads the same.

use super::placements::PlacementId;

/// What one step does.
#[derive(Clone, Default)]
pub enum StepResult {
    /// The step is illegal.
    #[default]
    Illegal,
    /// The grabbed piece goes to this placement, and nothing else changes.
    Slide(PlacementId),
    /// The step does anything else.
    Other(Box<StepChanges>),
}

impl StepResult {
    /// The memory that the result holds besides its own size, in bytes.
    pub fn heap_bytes(&self) -> usize {
        let Self::Other(changes) = self else {
            return 0;
        };
        let shift_bytes = changes.shifts.capacity() * size_of::<ClassShift>();
        let value_bytes = changes.new_values.capacity() * size_of::<NewValue>();
        size_of::<StepChanges>() + shift_bytes + value_bytes
    }
}

/// Any number of changes to pieces and variables.
#[derive(Clone)]
pub struct StepChanges {
    /// The pieces that move.
    pub shifts: Vec<ClassShift>,
    /// The variables that change.
    pub new_values: Vec<NewValue>,
    /// Where the grabbed piece ends up. It is off the board if no piece was grabbed.
    pub grabbed_to: PlacementId,
}

/// A piece of some class going from one placement to another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClassShift {
    /// The piece's class.
    pub class: usize,
    /// The placement that the piece leaves.
    pub from: PlacementId,
    /// The placement that the piece goes to.
    pub to: PlacementId,
}

/// The value that a step gives to a variable.
#[derive(Clone, Copy)]
pub struct NewValue {
    /// The variable's index in `Board::variables`.
    pub variable: usize,
    /// The value after the step.
    pub value: i32,
}
