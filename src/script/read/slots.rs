//! Reads where each cell lies on screen.

use mlua::Value;

use crate::board::{Board, CellInfo, Slot};
use crate::geometry::{Point, Rect};
use crate::script::field::{Field, Read};
use crate::script::locator::Key;
use crate::script::sandbox::Sandbox;

const FARTHEST: f32 = 100_000.0;
const SMALLEST: f32 = 0.001;
const MOST_CORNERS: usize = 64;
/// Every slot is drawn, so their total area is what a frame costs.
const MOST_LAYERS: f32 = 32.0;

/// What the `slots` field says for each cell.
pub fn given<'a>(
    slots: &'a Field,
    cells: &[Field],
    sandbox: &Sandbox,
) -> Read<Vec<Option<Field<'a>>>> {
    let mut given = vec![None; cells.len()];
    match &slots.value {
        Value::Function(function) => {
            for ((slot, cell), number) in given.iter_mut().zip(cells).zip(1..) {
                let returned =
                    slots.child(Key::Index(number), sandbox.call(function, &cell.value)?);
                *slot = Some(returned).filter(Field::is_given);
            }
        }
        Value::Nil | Value::Table(_) => {
            for entry in slots.entries()? {
                let index = entry
                    .index()
                    .and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
                let outside = || {
                    entry.problem(format!(
                        "is for no cell: they are numbered 1 to {}",
                        cells.len()
                    ))
                };
                let slot = index
                    .and_then(|index| given.get_mut(index))
                    .ok_or_else(outside)?;
                *slot = Some(entry);
            }
        }
        _ => return Err(slots.expected("a list or a function")),
    }
    Ok(given)
}

/// The slot from `slots`, or else the cell's own, or else the unit square at `corner`.
pub fn read(given: Option<&Field>, cell: &Field, corner: Point) -> Read<Slot> {
    let own = cell.get("slot")?;
    let slot = given.unwrap_or(&own);
    if !slot.is_given() {
        return Ok(Rect::new(corner.x, corner.y, 1.0, 1.0).into());
    }
    let coordinate = |field: &Field| field.number(-FARTHEST..=FARTHEST);
    let points = slot.get("points")?;
    if points.is_given() {
        slot.allow_only(&["points"])?;
        let point = |field: &Field| match &field.list(2)?[..] {
            [x, y] => Ok(Point::new(coordinate(x)?, coordinate(y)?)),
            _ => Err(field.problem("must be a pair { x, y }")),
        };
        return with_area(
            slot,
            Slot::polygon(
                points
                    .list(MOST_CORNERS)?
                    .iter()
                    .map(point)
                    .collect::<Read<_>>()?,
            ),
        );
    }
    slot.allow_only(&["x", "y", "width", "height", "points"])?;
    let side = |name| {
        Read::Ok(
            slot.optional(name, |field| field.number(SMALLEST..=FARTHEST))?
                .unwrap_or(1.0),
        )
    };
    let x = slot.optional("x", coordinate)?.unwrap_or(corner.x);
    let y = slot.optional("y", coordinate)?.unwrap_or(corner.y);
    with_area(
        slot,
        Rect::new(x, y, side("width")?, side("height")?).into(),
    )
}

fn with_area(field: &Field, slot: Slot) -> Read<Slot> {
    if slot.area() > SMALLEST * SMALLEST / 2.0 {
        Ok(slot)
    } else {
        Err(field.problem("encloses no area"))
    }
}

pub fn stretch(cells: &mut [CellInfo], aspect: f32) {
    let from = Rect::around(cells.iter().flat_map(|cell| cell.slot.bounds().corners()));
    // A pixel more or less is not worth the sharpness of square slots.
    if (from.aspect() / aspect - 1.0).abs() > 0.01 {
        let to = Rect {
            height: from.width / aspect,
            ..from
        };
        for cell in cells {
            let moved = |&point| Rect::centred(point, 0.0, 0.0).mapped(from, to).origin();
            cell.slot = Slot::polygon(cell.slot.points().iter().map(moved).collect());
            cell.handle = cell.handle.map(|handle| handle.mapped(from, to));
        }
    }
}

pub fn check_coverage(slots: &Field, board: &Board) -> Read<()> {
    let layers = board
        .cells()
        .map(|cell| board[cell].slot.bounds().area())
        .sum::<f32>()
        / board.bounds().area();
    if layers > MOST_LAYERS {
        Err(slots.problem(format!(
            "are piled up past the limit of {MOST_LAYERS} layers"
        )))
    } else if layers < 0.002 {
        Err(slots.problem(
            "are too small for the distances between them: give each a width and a height",
        ))
    } else {
        Ok(())
    }
}
