//! Reads the directions in which pieces can move.

use super::ids::read_unique_ids;
use crate::board::{DirectionInfo, DirectionKey, MouseButton};
use crate::geometry::Point;
use crate::script::field::Field;
use crate::script::field_error::FieldResult;

/// The step tables have one bit of a `u32` for each direction.
const MAX_DIRECTIONS: usize = 32;
/// The largest size of a heading's `x` or `y`, before the heading is scaled to a length of 1.
const MAX_HEADING: f32 = 1e6;

/// Reads the `directions` list of a description.
pub fn read_directions(list: &Field) -> FieldResult<Vec<DirectionInfo>> {
    let mut items = list.list(MAX_DIRECTIONS)?;
    if items.is_empty() {
        return Err(list.error("must list at least one direction"));
    }
    let names = read_unique_ids(&items, "name")?;
    let mut directions = Vec::new();
    for (item, name) in items.iter_mut().zip(names) {
        item.allow_only_and_cache(&["name", "key", "by_position", "click", "x", "y"])?;
        directions.push(DirectionInfo {
            name,
            heading: read_heading(item)?,
            click: item.optional("click", read_button)?,
            key: read_placed_key(item)?,
        });
    }
    Ok(directions)
}

/// Returns the unit vector of a direction on screen, or `None` if it points nowhere.
fn read_heading(direction: &Field) -> FieldResult<Option<Point>> {
    let component = |field: &Field| field.number(-MAX_HEADING..=MAX_HEADING);
    let x = direction.optional("x", component)?.unwrap_or(0.0);
    let y = direction.optional("y", component)?.unwrap_or(0.0);
    let heading = Point::new(x, y);
    if heading.length() > 0.0 {
        Ok(Some(heading.normalized()))
    } else {
        Ok(None)
    }
}

fn read_button(field: &Field) -> FieldResult<MouseButton> {
    let names = ["left", "right"];
    match names[field.choice(&names)?] {
        "left" => Ok(MouseButton::Left),
        _ => Ok(MouseButton::Right),
    }
}

/// Reads a direction's `key` together with `by_position`, which matters only to a character.
fn read_placed_key(direction: &Field) -> FieldResult<Option<DirectionKey>> {
    let key = direction.optional("key", read_key)?;
    let by_position = direction.optional("by_position", |field| field.boolean())?;
    match key {
        Some(DirectionKey::Character(character)) if by_position == Some(true) => {
            if !is_on_us_keyboard(character) {
                return Err(direction.error(format!(
                    "has by_position, so its key must be one that a US keyboard types \
                     without Shift, not '{character}'"
                )));
            }
            Ok(Some(DirectionKey::Position(character)))
        }
        _ => Ok(key),
    }
}

fn is_on_us_keyboard(character: char) -> bool {
    character.is_ascii_alphanumeric() || "`-=[]\\;',./".contains(character)
}

fn read_key(field: &Field) -> FieldResult<DirectionKey> {
    match field.text()?.to_lowercase().as_str() {
        "up" => Ok(DirectionKey::Up),
        "down" => Ok(DirectionKey::Down),
        "left" => Ok(DirectionKey::Left),
        "right" => Ok(DirectionKey::Right),
        other => match other.parse() {
            Ok(character) => Ok(DirectionKey::Character(character)),
            Err(_) => Err(field.expected("up, down, left, right or a single character")),
        },
    }
}
