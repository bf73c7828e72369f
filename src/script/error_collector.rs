//! Lets reading go on after an error, so that one load reports as many errors as it can.

use mlua::Value;

use super::field::Field;
use super::field_error::{FieldError, FieldResult};

/// Collects the errors of fields that do not depend on one another.
#[derive(Default)]
pub struct ErrorCollector {
    /// The errors, any one of which makes the load fail.
    pub errors: Vec<FieldError>,
    /// The warnings, which do not stop play.
    pub warnings: Vec<FieldError>,
}

impl ErrorCollector {
    /// Returns the value of a result. If the result is an error, it is collected and `None` is
    /// returned.
    pub fn check<T>(&mut self, result: Result<T, impl Into<FieldError>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.errors.push(error.into());
                None
            }
        }
    }

    /// Reads an optional field of `table`. The result is `None` if the field is left out, and also
    /// if it is wrong, in which case the error is collected.
    pub fn optional<T>(
        &mut self,
        table: &Field,
        name: &str,
        read: impl FnOnce(&Field) -> FieldResult<T>,
    ) -> Option<T> {
        self.check(table.optional(name, read))?
    }

    /// Does what [`ErrorCollector::optional`] does, but takes `false` to mean that the field is
    /// left out. That is how a level does without a field that its script has.
    pub fn optional_unless_false<T>(
        &mut self,
        table: &Field,
        name: &str,
        read: impl FnOnce(&Field) -> FieldResult<T>,
    ) -> Option<T> {
        if self.check(table.get(name))?.value == Value::Boolean(false) {
            return None;
        }
        self.optional(table, name, read)
    }
}
