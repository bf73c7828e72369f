//! Writes the changes to a layout into the text of its file.

use super::grids::Layout;
use crate::edit::text::{FieldOwner, PuzzleText, Refusal, ScriptText, Written};
use crate::puzzle::Resize;
use crate::script::FieldKey;

impl Layout {
    /// Returns `text` with this layout in place of `old`, which it has as `level` now. A field that
    /// is the same in both is left exactly as it is.
    pub fn write(
        &self,
        old: &Self,
        text: &PuzzleText,
        level: usize,
    ) -> Result<PuzzleText, Refusal> {
        let owner = FieldOwner::Level(level);
        let is_resized = self.shape != old.shape;
        let mut text = text.clone();
        for (grid, old_grid) in self.grids.iter().zip(&old.grids) {
            let field = &grid.layer.field;
            if grid.is_given && (is_resized || grid.marks != old_grid.marks) {
                let rows = self.shape.split(&grid.marks);
                text = text.with_grid(level, field, &rows, grid.notation(&self.shape))?;
            } else if old_grid.is_given && !grid.is_given {
                text = text
                    .script()?
                    .without(owner, &FieldKey::parse_path(field))?
                    .into();
            }
        }
        if is_resized && self.resize == Resize::Fields {
            let script = self.write_side(text.script()?, owner, "columns", self.shape.columns())?;
            text = self
                .write_side(&script, owner, "rows", self.shape.rows())?
                .into();
        }
        if self.slots != old.slots {
            text = self.slots.write(&old.slots, text.script()?, owner)?.into();
        }
        Ok(text)
    }

    /// Returns the names of the fields in which a level's layout is written.
    pub fn field_names(&self) -> Vec<&str> {
        let mut names = vec!["columns", "rows"];
        for grid in &self.grids {
            names.extend(grid.layer.field.split('.').next());
        }
        names
    }

    /// Sets `columns` or `rows`, unless the script lacks it and its start gives the size.
    fn write_side(
        &self,
        script: &ScriptText,
        owner: FieldOwner,
        field: &str,
        length: usize,
    ) -> Result<ScriptText, Refusal> {
        let path = FieldKey::parse_path(field);
        let has_start = self.start().is_some_and(|start| start.is_given);
        match script.written(owner, &path) {
            Written::Computed => Err(Refusal::Computed),
            Written::Absent if has_start => Ok(script.clone()),
            Written::Absent | Written::Literal(_) => {
                script.with_value(owner, &path, &length.to_string())
            }
        }
    }
}
