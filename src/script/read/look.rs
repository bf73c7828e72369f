//! Reads one look table, which says how a piece or a floor is drawn.

use super::picture_cache::PictureCache;
use crate::geometry::{Color, Rect};
use crate::puzzle::{Artwork, Decal, Look};
use crate::script::field::Field;
use crate::script::field_error::FieldResult;

const MAX_LABEL_CHARS: usize = 24;
const MAX_DECALS: usize = 32;
/// The smallest share of its slot's side that a piece may cover.
const MIN_SIZE: f32 = 0.2;

/// Copies what a look table gives into `look`, and leaves the rest of `look` as it was.
pub fn apply_look(look: &mut Look, table: &Field, cache: &mut PictureCache) -> FieldResult<()> {
    table.allow_only(&[
        "picture",
        "color",
        "label",
        "label_color",
        "decals",
        "rounding",
        "size",
    ])?;
    if let Some(picture) = cache.get_optional(table, "picture")? {
        look.artwork = Some(Artwork::Emblem(picture));
    }
    if let Some(rounding) = table.optional("rounding", read_fraction)? {
        look.rounding = Some(rounding);
    }
    if let Some(size) = table.optional("size", |field| field.number(MIN_SIZE..=1.0))? {
        look.size = Some(size);
    }
    if let Some(color) = table.optional("color", read_color)? {
        look.color = Some(color);
    }
    if let Some(color) = table.optional("label_color", read_color)? {
        look.label_color = Some(color);
    }
    if let Some(label) = table.optional("label", read_label)? {
        look.label = Some(label);
    }
    if let Some(decals) = table.optional("decals", |list| list.list_of(MAX_DECALS, read_decal))? {
        look.decals = decals;
    }
    Ok(())
}

/// Reads the short text of a label or a caption.
pub fn read_label(field: &Field) -> FieldResult<String> {
    let label = field.text()?;
    if label.chars().count() > MAX_LABEL_CHARS {
        return Err(field.past_limit(MAX_LABEL_CHARS, "characters"));
    }
    Ok(label)
}

/// Reads a colour in any notation that CSS has.
pub fn read_color(field: &Field) -> FieldResult<Color> {
    if let Ok(text) = field.text()
        && let Ok(color) = csscolorparser::parse(&text)
    {
        return Ok(Color(color.to_rgba8()));
    }
    Err(field.expected("a colour such as \"#d9480f\" or \"teal\""))
}

fn read_decal(table: &Field) -> FieldResult<Decal> {
    table.allow_only(&["x", "y", "width", "height", "rounding", "color"])?;
    let x = table.required("x", read_fraction)?;
    let y = table.required("y", read_fraction)?;
    let width = table.required("width", read_fraction)?;
    let height = table.required("height", read_fraction)?;
    Ok(Decal {
        area: Rect::new(x, y, width, height),
        rounding: table.optional("rounding", read_fraction)?.unwrap_or(0.0),
        color: table.required("color", read_color)?,
    })
}

fn read_fraction(field: &Field) -> FieldResult<f32> {
    field.number(0.0..=1.0)
}
