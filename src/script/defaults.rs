//! Reads the defaults script, which names such things as the puzzle that opens first.

use super::diagnostics::Diagnostics;
use super::field::Field;
use super::inputs::{Source, no_modules, silent_log};
use super::locator::Locator;
use super::sandbox::Sandbox;
use crate::puzzle::BudgetKind;

/// Runs the defaults script, and returns the text of one field of the table that it returns.
pub fn default_name(source: &Source, field: &str) -> Result<String, Diagnostics> {
    let sandbox = Sandbox::new(source, silent_log())?;
    let _budget = sandbox.budget.open(BudgetKind::Load);
    let defaults = Field::root(sandbox.run(no_modules())?);
    match defaults.required(field, |name| name.text()) {
        Ok(name) => Ok(name),
        Err(error) => Err(error.into_diagnostic(&Locator::new(source)).into()),
    }
}
