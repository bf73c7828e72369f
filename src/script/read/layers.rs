//! Reads `layers`, in which plugins and scripts say which grids a level is made of.
//!
//! Several entries may be about one field. Each key is then taken from the first that has it, so a
//! script overrides its plugin, and a plugin overrides the one that it builds on.

use indexmap::IndexMap;
use mlua::Value;

use super::known_fields::DeclaredFields;
use super::look::read_label;
use crate::puzzle::{Brush, Combination, Layer, LayerRole, Layers, Mark, Resize, ShapeKind};
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::field_key::FieldKey;
use crate::script::sandbox::Sandbox;

const MAX_BRUSHES: usize = 256;
const MAX_MARKS: usize = 256;
const MAX_MARK_CHARS: usize = 32;
/// The most marks that the brushes of all the layers may name. They can all share one Lua table, so
/// a short script could otherwise ask for millions.
const MAX_MARKS_IN_ALL: usize = MAX_BRUSHES * MAX_MARKS;

#[rustfmt::skip]
const LAYER_KEYS: &[&str] = &[
    "field", "label", "role", "blank", "spaced", "show_marks", "brushes", "grid", "hidden",
    "vary",
];
const BRUSH_KEYS: &[&str] = &["label", "advice", "mark", "marks", "unique", "wall", "over"];

/// Reads the layers of a description. One that declares none has none, and a fixed size.
pub fn read_layers(
    description: &Field,
    declared: &DeclaredFields,
    sandbox: &Sandbox,
) -> FieldResult<Layers> {
    let table = declared.unless_declared(description, "layers")?;
    let mut layers = Layers::default();
    let mut entries_by_field: IndexMap<String, Vec<Field>> = IndexMap::new();
    for entry in table.entries()? {
        match entry.key_text().as_str() {
            "shape" => layers.shape = read_shape(&entry)?,
            "resize" => layers.resize = read_resize(&entry)?,
            _ if entry.offset().is_some() => {
                entry.allow_only(LAYER_KEYS)?;
                let field = entry.get("field")?.text()?;
                let is_tag = !value_at(description, &format!("tags.{field}")).is_nil();
                if is_tag && !declared.contains(&field) {
                    let message = format!("must be \"tags.{field}\", because that is a tag");
                    return Err(entry.get("field")?.error(message));
                }
                entries_by_field.entry(field).or_default().push(entry);
            }
            _ => return Err(entry.error("has no place in a list of layers")),
        }
    }

    let mut mark_count = 0;
    for (field, entries) in &entries_by_field {
        let reader = LayerReader {
            description,
            entries,
            sandbox,
        };
        if reader.flag("hidden")? {
            continue;
        }
        let layer = reader.read(field)?;
        for brush in &layer.brushes {
            mark_count += brush.marks.len() + brush.combinations.len();
        }
        if mark_count > MAX_MARKS_IN_ALL {
            return Err(table.past_limit(MAX_MARKS_IN_ALL, "marks in all its brushes"));
        }
        layers.list.push(layer);
    }
    layers.list.sort_by_key(|layer| layer.role);
    Ok(layers)
}

fn read_shape(field: &Field) -> FieldResult<ShapeKind> {
    let kinds = [ShapeKind::Rectangle, ShapeKind::Staggered, ShapeKind::List];
    Ok(kinds[field.choice(&["rectangle", "staggered", "list"])?])
}

fn read_resize(field: &Field) -> FieldResult<Resize> {
    let ways = [Resize::Grids, Resize::Fields, Resize::Never];
    Ok(ways[field.choice(&["grids", "fields", "never"])?])
}

fn read_role(field: &Field) -> FieldResult<LayerRole> {
    let roles = [LayerRole::Start, LayerRole::Finish, LayerRole::Floor];
    Ok(roles[field.choice(&["start", "finish", "floor"])?])
}

/// Reads one layer from all the entries that are about its field.
struct LayerReader<'a> {
    description: &'a Field<'a>,
    entries: &'a [Field<'a>],
    sandbox: &'a Sandbox,
}

impl LayerReader<'_> {
    fn read(&self, field: &str) -> FieldResult<Layer> {
        let given = value_at(self.description, field);
        let default_text = self.computed("grid", |grid| Ok(grid_text(&grid.value)))?;
        let label = self.optional("label", read_label)?;
        let is_spaced = self.flag("spaced")?;
        let brushes = self.computed("brushes", |list| {
            list.list_of(MAX_BRUSHES, |brush| read_brush(brush, is_spaced))
        })?;
        let role = self.optional("role", read_role)?.unwrap_or_default();
        let varies = self.optional("vary", |field| field.boolean())?;
        Ok(Layer {
            field: field.to_owned(),
            label: label.unwrap_or_else(|| field.to_owned()),
            role,
            varies: varies.unwrap_or(role == LayerRole::Start),
            blank: self.optional("blank", read_mark)?,
            is_spaced,
            shows_marks: self.flag("show_marks")?,
            brushes: brushes.unwrap_or_default(),
            is_given: !given.is_nil(),
            text: default_text.flatten().or_else(|| grid_text(&given)),
        })
    }

    fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Field) -> FieldResult<T>,
    ) -> FieldResult<Option<T>> {
        match self.entries.iter().find(|entry| entry.has(key)) {
            Some(entry) => entry.optional(key, read),
            None => Ok(None),
        }
    }

    fn flag(&self, key: &str) -> FieldResult<bool> {
        Ok(self.optional(key, |field| field.boolean())? == Some(true))
    }

    /// Reads a key whose value may be a function of the finished puzzle that returns the value.
    fn computed<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Field) -> FieldResult<T>,
    ) -> FieldResult<Option<T>> {
        self.optional(key, |field| {
            let mut field = field.clone();
            if let Value::Function(function) = &field.value {
                field.value = self.sandbox.call(function, &self.description.value)?;
            }
            read(&field)
        })
    }
}

/// Returns the value of a field such as `tags.gate`, which is `nil` if there is no such field.
fn value_at(description: &Field, field: &str) -> Value {
    let mut value = description.value.clone();
    for key in FieldKey::parse_path(field) {
        let Value::Table(table) = &value else {
            return Value::Nil;
        };
        value = table.raw_get(key.to_string()).unwrap_or_default();
    }
    value
}

fn grid_text(value: &Value) -> Option<String> {
    value.as_string().map(|text| text.to_string_lossy())
}

fn read_brush(brush: &Field, is_spaced: bool) -> FieldResult<Brush> {
    brush.allow_only(BRUSH_KEYS)?;
    let takes_unused_mark = brush.has("marks");
    let marks = if takes_unused_mark {
        read_marks(&brush.get("marks")?)?
    } else {
        vec![brush.required("mark", read_mark)?]
    };
    if !is_spaced && marks.iter().any(|mark| mark.chars().count() > 1) {
        return Err(
            brush.error("has a mark of several characters, so its layer needs spaced = true")
        );
    }
    let mut combinations = Vec::new();
    for entry in brush.get("over")?.entries()? {
        combinations.push(Combination {
            under: entry.key_text().into(),
            result: read_mark(&entry)?,
        });
    }
    let advice = brush.optional("advice", |field| field.text())?;
    Ok(Brush {
        label: brush.required("label", read_label)?,
        advice: advice.unwrap_or_default(),
        marks,
        takes_unused_mark,
        is_unique: brush.optional("unique", |field| field.boolean())? == Some(true),
        is_wall: brush.optional("wall", |field| field.boolean())? == Some(true),
        combinations,
    })
}

/// Reads a list of marks, or a text in which each character is one.
fn read_marks(field: &Field) -> FieldResult<Vec<Mark>> {
    if field.value.is_table() {
        return field.list_of(MAX_MARKS, read_mark);
    }
    let text = field.text()?;
    let characters = text.chars().map(String::from);
    characters.map(|mark| check_mark(mark, field)).collect()
}

fn read_mark(field: &Field) -> FieldResult<Mark> {
    check_mark(field.text()?, field)
}

fn check_mark(text: String, field: &Field) -> FieldResult<Mark> {
    if !is_mark(&text) {
        return Err(field.expected("a character of a grid, other than a space or /"));
    }
    Ok(text.into())
}

/// Whether a text can stand for one cell of a grid.
pub fn is_mark(text: &str) -> bool {
    !text.is_empty() && !text.contains([' ', '/']) && text.chars().count() <= MAX_MARK_CHARS
}
