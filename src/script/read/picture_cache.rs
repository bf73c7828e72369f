//! Loads the pictures that a description names, each of them only once.
//!
//! A picture that cannot be loaded is only a warning, and the puzzle is drawn without it.

use std::collections::HashMap;

use mlua::Value;

use crate::puzzle::Picture;
use crate::script::field::Field;
use crate::script::field_error::{FieldError, FieldResult};
use crate::script::inputs::PictureLoader;

/// Enough for a 20×20 board from `slidebox cut`, which has one picture for each tile.
const MAX_PICTURES: usize = 512;
const MAX_MEGAPIXELS: f32 = 240.0;

/// The pictures of one puzzle, and the warnings about those that could not be used.
pub struct PictureCache {
    load: PictureLoader,
    /// `None` is a picture that could not be loaded.
    by_name: HashMap<String, Option<Picture>>,
    warnings: Vec<FieldError>,
}

impl PictureCache {
    /// Creates an empty cache that gets its pictures from `load`.
    pub fn new(load: PictureLoader) -> Self {
        Self {
            load,
            by_name: HashMap::new(),
            warnings: Vec::new(),
        }
    }

    /// Returns the picture that a field names. If it cannot be loaded, the result is `None` and a
    /// warning is added.
    pub fn get(&mut self, field: &Field) -> FieldResult<Option<Picture>> {
        let name = read_file_name(field)?;
        if let Some(cached) = self.by_name.get(&name) {
            return Ok(cached.clone());
        }
        if self.is_full() {
            let unit = format!("pictures or {MAX_MEGAPIXELS} megapixels");
            return Err(field.past_limit(MAX_PICTURES, &unit));
        }
        let picture = match (self.load)(&name) {
            Ok(picture) => Some(picture),
            Err(cause) => {
                let message = format!("cannot use the picture {name}: {cause}");
                self.warn(field.error_with_message(message));
                None
            }
        };
        self.by_name.insert(name, picture.clone());
        Ok(picture)
    }

    /// Returns the picture that an optional field of `table` names. The result is `None` if the
    /// field is left out, or if the picture cannot be loaded.
    pub fn get_optional(&mut self, table: &Field, name: &str) -> FieldResult<Option<Picture>> {
        Ok(table.optional(name, |field| self.get(field))?.flatten())
    }

    /// Makes the next request for each picture that could not be loaded try again, and warn again.
    pub fn forget_failures(&mut self) {
        self.by_name.retain(|_, picture| picture.is_some());
    }

    /// Adds a warning about a picture.
    pub fn warn(&mut self, warning: FieldError) {
        self.warnings.push(warning);
    }

    /// Removes and returns the warnings about pictures so far.
    pub fn take_warnings(&mut self) -> Vec<FieldError> {
        std::mem::take(&mut self.warnings)
    }

    fn is_full(&self) -> bool {
        let loaded = self.by_name.values().flatten();
        let pixels: f32 = loaded.map(|picture| picture.part.area()).sum();
        self.by_name.len() == MAX_PICTURES || pixels > MAX_MEGAPIXELS * 1e6
    }
}

fn read_file_name(field: &Field) -> FieldResult<String> {
    // This checks the type and the length. Its result is not used, because it tidies up the spaces.
    field.text()?;
    match &field.value {
        Value::String(name) => Ok(name.to_string_lossy()),
        _ => Err(field.expected("the name of a file")),
    }
}
