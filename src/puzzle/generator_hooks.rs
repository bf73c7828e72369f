//! The hooks by which a script narrows or replaces the generator's changes to a level.

use std::collections::BTreeMap;

use super::{Diagnostic, Mark, TestHook};

/// The rows of marks of some of a level's layers, by the name of each layer's field.
pub type GridsByField = BTreeMap<String, Vec<Vec<Mark>>>;

/// A script's `generator.change`. It is given some grids and a seed, and returns grids of the same
/// size, or `None` to leave the change to the generator.
pub type ChangeHook =
    Box<dyn Fn(&GridsByField, u64) -> Result<Option<GridsByField>, Diagnostic> + Send + Sync>;

/// A script's `generator` table.
#[derive(Default)]
pub struct GeneratorHooks {
    /// Says whether a level may begin in a position. `None` accepts any.
    pub accept: Option<TestHook>,
    /// Makes one random change to a level. `None` leaves every change to the generator.
    pub change: Option<ChangeHook>,
}
