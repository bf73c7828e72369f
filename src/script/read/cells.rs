//! Reads a board's cells: their places in the grid, their links and their shapes on screen.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::ids::read_unique_ids;
use super::slots::{read_slot, slot_overrides};
use crate::board::{Cell, CellInfo, Direction, DirectionInfo, MAX_CELLS};
use crate::geometry::Point;
use crate::script::bindings::TableIndex;
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::sandbox::Sandbox;

/// Reads the items of a description's `cells` list. The `slots` field can override their shapes.
pub fn read_cells(
    cells: &[Field],
    cell_tables: &TableIndex,
    directions: &[DirectionInfo],
    slots: &Field,
    sandbox: &Sandbox,
) -> FieldResult<Vec<CellInfo>> {
    let direction_names = names_of(directions);
    let overrides = slot_overrides(slots, cells, sandbox)?;
    let ids = read_unique_ids(cells, "id")?;

    let mut infos = Vec::with_capacity(cells.len());
    let mut grid_places = FxHashSet::with_capacity_and_hasher(cells.len(), FxBuildHasher);
    for (offset, id) in ids.into_iter().enumerate() {
        let cell = &cells[offset];
        let row = cell.optional("row", read_grid_offset)?.unwrap_or(0);
        let column = cell.optional("column", read_grid_offset)?.unwrap_or(offset);
        if !grid_places.insert((row, column)) {
            return Err(cell.error("has the row and column of another cell"));
        }
        let mut links = cell.get("links")?;
        links.allow_only_and_cache(&direction_names)?;
        let wall = cell.optional("wall", |field| field.boolean())?;

        let corner = Point::new(column as f32, row as f32);
        let slot = match &overrides[offset] {
            Some(slot) => read_slot(slot, corner)?,
            None => read_slot(&cell.get("slot")?, corner)?,
        };
        let handle = cell.optional("handle", |field| read_slot(field, corner))?;
        infos.push(CellInfo {
            id,
            row,
            column,
            wall: wall.unwrap_or(false),
            slot,
            handle: handle.map(|shape| shape.bounds()),
            links: read_links(&links, &direction_names, cell_tables)?,
            fences: Vec::new(),
        });
    }
    Ok(infos)
}

/// Reads the `fences` of each item of `cells` into its entry in `infos`.
pub fn read_fences(
    cells: &[Field],
    cell_tables: &TableIndex,
    directions: &[DirectionInfo],
    infos: &mut [CellInfo],
) -> FieldResult<()> {
    let direction_names = names_of(directions);
    for (cell, info) in cells.iter().zip(infos) {
        let mut fences = cell.get("fences")?;
        if !fences.is_given() {
            continue;
        }
        fences.allow_only_and_cache(&direction_names)?;
        let neighbours = read_links(&fences, &direction_names, cell_tables)?;
        for (index, neighbour) in neighbours.into_iter().enumerate() {
            let Some(neighbour) = neighbour else {
                continue;
            };
            if info.links[index].is_some() {
                let fence = fences.get(direction_names[index])?;
                return Err(fence.error("is also in links, but a fence cuts its link"));
            }
            info.fences.push((Direction::new(index), neighbour));
        }
    }
    Ok(())
}

fn names_of(directions: &[DirectionInfo]) -> Vec<&str> {
    let names = directions.iter().map(|direction| direction.name.as_str());
    names.collect()
}

/// Reads a field whose value must be one of the tables in the `cells` list.
pub fn read_cell_reference(field: &Field, cell_tables: &TableIndex) -> FieldResult<Cell> {
    match cell_tables.offset_of(&field.value) {
        Some(offset) => Ok(Cell::new(offset)),
        None => Err(field.expected("one of the puzzle's cells")),
    }
}

/// Reads a row or a column, which counts from 1 in Lua, and returns it counted from 0.
fn read_grid_offset(field: &Field) -> FieldResult<usize> {
    Ok(field.whole_number(1..=MAX_CELLS)? - 1)
}

/// Returns a cell's neighbour in each direction, or `None` where it has none.
fn read_links(
    links: &Field,
    direction_names: &[&str],
    cell_tables: &TableIndex,
) -> FieldResult<Vec<Option<Cell>>> {
    let mut neighbours = Vec::with_capacity(direction_names.len());
    for name in direction_names {
        neighbours.push(links.optional(name, |field| read_cell_reference(field, cell_tables))?);
    }
    Ok(neighbours)
}
