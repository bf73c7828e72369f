//! Reads one look table, which says how a piece or a floor is drawn.

use mlua::Value;

use super::picture_cache::PictureCache;
use crate::geometry::{Color, Rect};
use crate::puzzle::{Artwork, Decal, Look};
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::value::as_float;

const MAX_LABEL_CHARS: usize = 24;
const MAX_DECALS: usize = 32;
/// When the decals of several looks are stacked, only this many of the topmost are drawn.
const MAX_STACKED_DECALS: usize = 128;
/// How far a decal may begin outside its piece, as a multiple of the piece's size.
const MAX_OVERHANG: f32 = 1.0;
/// A decal that reaches no farther than this outside its piece is taken to end at the edge.
const OVERHANG_TOLERANCE: f32 = 0.001;
/// The smallest share of its slot's side that a piece may cover.
const MIN_SIZE: f32 = 0.2;

/// What the decals of a look table do to those that a look already has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewDecals {
    /// The table's decals are the only ones.
    Replace,
    /// The table's decals are painted over the others.
    Stack,
}

/// Copies what a look table gives into `look`, and leaves the rest of `look` as it was.
pub fn apply_look(
    look: &mut Look,
    table: &Field,
    new_decals: NewDecals,
    cache: &mut PictureCache,
) -> FieldResult<()> {
    table.allow_only(&[
        "picture",
        "color",
        "label",
        "label_color",
        "decals",
        "rounding",
        "size",
        "angle",
        "badge",
    ])?;
    if table.get("picture")?.value == Value::Boolean(false) {
        look.artwork = None;
    } else if let Some(picture) = cache.get_optional(table, "picture")? {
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
    let read_decals = |list: &Field| list.list_of(MAX_DECALS, |item| read_decal(item, cache));
    if table.get("decals")?.value == Value::Boolean(false) {
        look.decals.clear();
    } else if let Some(decals) = table.optional("decals", read_decals)? {
        if new_decals == NewDecals::Replace {
            look.decals.clear();
        }
        look.decals.extend(decals);
        let excess = look.decals.len().saturating_sub(MAX_STACKED_DECALS);
        look.decals.drain(..excess);
    }
    if let Some(angle) = table.optional("angle", read_angle)? {
        look.angle = angle;
    }
    if let Some(badge) = table.optional("badge", |field| field.boolean())? {
        look.badge = Some(badge);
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

fn read_decal(table: &Field, cache: &mut PictureCache) -> FieldResult<Decal> {
    table.allow_only(&[
        "x", "y", "width", "height", "rounding", "color", "picture", "angle", "overhang",
    ])?;
    let read_offset = |field: &Field| field.number(-MAX_OVERHANG..=1.0 + MAX_OVERHANG);
    let read_side = |field: &Field| field.number(0.0..=1.0 + 2.0 * MAX_OVERHANG);
    let x = table.required("x", read_offset)?;
    let y = table.required("y", read_offset)?;
    let width = table.required("width", read_side)?;
    let height = table.required("height", read_side)?;
    let area = Rect::new(x, y, width, height);

    let whole_piece = Rect::new(0.0, 0.0, 1.0, 1.0).inset(-OVERHANG_TOLERANCE);
    let is_inside = area
        .corners()
        .into_iter()
        .all(|corner| whole_piece.contains(corner));
    let overhang = table.optional("overhang", |field| field.boolean())?;
    let color = if table.has("picture") {
        table.optional("color", read_color)?
    } else {
        Some(table.required("color", read_color)?)
    };
    Ok(Decal {
        area,
        rounding: table.optional("rounding", read_fraction)?.unwrap_or(0.0),
        color: color.unwrap_or(Color::TRANSPARENT),
        picture: cache.get_optional(table, "picture")?,
        angle: table.optional("angle", read_angle)?.unwrap_or(0.0),
        overhangs: overhang.unwrap_or(!is_inside),
    })
}

/// Reads any number of degrees, and returns the same angle from 0 to 360.
fn read_angle(field: &Field) -> FieldResult<f32> {
    match as_float(&field.value) {
        Some(degrees) if degrees.is_finite() => Ok(degrees.rem_euclid(360.0) as f32),
        _ => Err(field.expected("a number of degrees")),
    }
}

fn read_fraction(field: &Field) -> FieldResult<f32> {
    field.number(0.0..=1.0)
}
