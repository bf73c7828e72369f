//! Reads slots, which are the shapes that cells have on screen. Lengths are in the board's units.

use mlua::{Function, Value};

use crate::board::{Board, CellInfo, Slot};
use crate::geometry::{Point, Rect};
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::field_key::FieldKey;
use crate::script::sandbox::Sandbox;

const MAX_COORDINATE: f32 = 100_000.0;
const MIN_SIDE: f32 = 0.001;
const MIN_AREA: f32 = MIN_SIDE * MIN_SIDE / 2.0;
const MAX_CORNERS: usize = 64;

/// The most that the slots' total area may be, as a multiple of the board's area. Every slot is
/// drawn, so this bounds the cost of a frame.
const MAX_COVERAGE: f32 = 32.0;
/// The least that the slots' total area may be, as a share of the board's area.
const MIN_COVERAGE: f32 = 0.002;

/// Slots are not stretched by less than this share. A pixel more or less is not worth losing the
/// sharp edges of square slots.
const MIN_STRETCH: f32 = 0.01;

/// Returns what the description's `slots` field gives for each cell, or `None` where it gives
/// nothing. The field is either a list, or a function that is called with each cell.
pub fn slot_overrides<'a>(
    slots: &'a Field,
    cells: &[Field],
    sandbox: &Sandbox,
) -> FieldResult<Vec<Option<Field<'a>>>> {
    match &slots.value {
        Value::Function(function) => overrides_from_function(slots, function, cells, sandbox),
        Value::Nil | Value::Table(_) => overrides_from_list(slots, cells.len()),
        _ => Err(slots.expected("a list or a function")),
    }
}

fn overrides_from_function<'a>(
    slots: &'a Field,
    function: &Function,
    cells: &[Field],
    sandbox: &Sandbox,
) -> FieldResult<Vec<Option<Field<'a>>>> {
    let mut overrides = vec![None; cells.len()];
    for (offset, cell) in cells.iter().enumerate() {
        let returned: Value = sandbox.call(function, &cell.value)?;
        if !returned.is_nil() {
            overrides[offset] = Some(slots.child(FieldKey::for_offset(offset), returned));
        }
    }
    Ok(overrides)
}

fn overrides_from_list<'a>(
    slots: &'a Field,
    cell_count: usize,
) -> FieldResult<Vec<Option<Field<'a>>>> {
    let mut overrides = vec![None; cell_count];
    for entry in slots.entries()? {
        match entry.offset() {
            Some(offset) if offset < cell_count => overrides[offset] = Some(entry),
            _ => {
                let complaint = format!("is for no cell: they are numbered 1 to {cell_count}");
                return Err(entry.error(complaint));
            }
        }
    }
    Ok(overrides)
}

/// Reads one slot, which is a polygon or a rectangle. Whatever is left out is taken from the unit
/// square whose top left corner is `corner`.
pub fn read_slot(field: &Field, corner: Point) -> FieldResult<Slot> {
    if !field.is_given() {
        return Ok(Rect::new(corner.x, corner.y, 1.0, 1.0).into());
    }
    let points = field.get("points")?;
    let slot = if points.is_given() {
        field.allow_only(&["points"])?;
        Slot::polygon(points.list_of(MAX_CORNERS, read_point)?)
    } else {
        read_rectangle(field, corner)?.into()
    };
    if slot.area() > MIN_AREA {
        Ok(slot)
    } else {
        Err(field.error("encloses no area"))
    }
}

fn read_rectangle(field: &Field, corner: Point) -> FieldResult<Rect> {
    // `points` is listed so that it is suggested for a misspelling.
    field.allow_only(&["x", "y", "width", "height", "points"])?;
    let x = field.optional("x", read_coordinate)?.unwrap_or(corner.x);
    let y = field.optional("y", read_coordinate)?.unwrap_or(corner.y);
    let width = field.optional("width", read_side)?.unwrap_or(1.0);
    let height = field.optional("height", read_side)?.unwrap_or(1.0);
    Ok(Rect::new(x, y, width, height))
}

fn read_point(field: &Field) -> FieldResult<Point> {
    match field.list(2)?.as_slice() {
        [x, y] => Ok(Point::new(read_coordinate(x)?, read_coordinate(y)?)),
        _ => Err(field.error("must be a pair { x, y }")),
    }
}

fn read_coordinate(field: &Field) -> FieldResult<f32> {
    field.number(-MAX_COORDINATE..=MAX_COORDINATE)
}

fn read_side(field: &Field) -> FieldResult<f32> {
    field.number(MIN_SIDE..=MAX_COORDINATE)
}

/// Returns the smallest rectangle around the slots of `cells`.
pub fn bounds_of_slots(cells: &[CellInfo]) -> Rect {
    Rect::around(cells.iter().flat_map(|cell| cell.slot.bounds().corners()))
}

/// Scales every slot vertically, so that the board's width divided by its height is `aspect`.
pub fn stretch_slots(cells: &mut [CellInfo], aspect: f32) {
    let from = bounds_of_slots(cells);
    let stretch = (from.aspect() / aspect - 1.0).abs();
    if stretch > MIN_STRETCH {
        let to = Rect {
            height: from.width / aspect,
            ..from
        };
        for cell in cells {
            map_cell(cell, from, to);
        }
    }
}

/// Moves a cell's slot and handle by the transform that takes `from` to `to`.
fn map_cell(cell: &mut CellInfo, from: Rect, to: Rect) {
    let map_point = |&point| Rect::centred(point, 0.0, 0.0).mapped(from, to).origin();
    cell.slot = Slot::polygon(cell.slot.points().iter().map(map_point).collect());
    cell.handle = cell.handle.map(|handle| handle.mapped(from, to));
}

/// Fails if a board's slots overlap too much to be drawn quickly, or are too sparse to be seen.
pub fn check_slot_coverage(slots: &Field, board: &Board) -> FieldResult<()> {
    let areas = board.cells().map(|cell| board[cell].slot.bounds().area());
    let coverage = areas.sum::<f32>() / board.bounds().area();
    if coverage > MAX_COVERAGE {
        return Err(slots.error(format!(
            "are piled up past the limit of {MAX_COVERAGE} layers"
        )));
    }
    if coverage < MIN_COVERAGE {
        return Err(slots.error(
            "are too small for the distances between them: give each a width and a height",
        ));
    }
    Ok(())
}
