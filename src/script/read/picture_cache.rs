//! Loads the pictures that a description names, each of them only once.
//!
//! A picture that cannot be loaded is only a warning, and the puzzle is drawn without it.

use std::collections::{HashMap, HashSet};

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
    /// Each picture, or the reason why it could not be loaded.
    by_name: HashMap<String, Result<Picture, String>>,
    /// The pictures that could not be loaded, and that there has been a warning about.
    warned_about: HashSet<String>,
    warnings: Vec<FieldError>,
}

impl PictureCache {
    /// Creates an empty cache that gets its pictures from `load`.
    pub fn new(load: PictureLoader) -> Self {
        Self {
            load,
            by_name: HashMap::new(),
            warned_about: HashSet::new(),
            warnings: Vec::new(),
        }
    }

    /// Returns the picture that a field names. If it cannot be loaded, the result is `None`, and
    /// the first such request adds a warning.
    pub fn get(&mut self, field: &Field) -> FieldResult<Option<Picture>> {
        let name = read_file_name(field)?;
        if !self.by_name.contains_key(&name) {
            if self.is_full() {
                let unit = format!("pictures or {MAX_MEGAPIXELS} megapixels");
                return Err(field.past_limit(MAX_PICTURES, &unit));
            }
            self.by_name.insert(name.clone(), (self.load)(&name));
        }
        match &self.by_name[&name] {
            Ok(picture) => Ok(Some(picture.clone())),
            Err(cause) => {
                let message = format!("cannot use the picture {name}: {cause}");
                if self.warned_about.insert(name) {
                    self.warn(field.error_with_message(message));
                }
                Ok(None)
            }
        }
    }

    /// Returns the picture that an optional field of `table` names. The result is `None` if the
    /// field is left out, or if the picture cannot be loaded.
    pub fn get_optional(&mut self, table: &Field, name: &str) -> FieldResult<Option<Picture>> {
        Ok(table.optional(name, |field| self.get(field))?.flatten())
    }

    /// Makes the next request for each picture that could not be loaded add its warning again.
    pub fn repeat_warnings(&mut self) {
        self.warned_about.clear();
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
