//! Reads cells, directions and pieces into a board, its first position and its goal.

use std::collections::{HashMap, HashSet};

use super::{declared, slots};
use crate::board::{
    Board, Button, Cell, CellInfo, DirectionInfo, DirectionKey, Kind, MAX_CELLS, PieceId,
    PieceInfo, Position, Variable,
};
use crate::geometry::Point;
use crate::puzzle::{Goal, Target};
use crate::script::board_api::{Parts, Roll};
use crate::script::field::{Field, Read};
use crate::script::sandbox::Sandbox;

/// The step tables keep one bit for each.
const MOST_DIRECTIONS: usize = 32;

const CELL_FIELDS: &[&str] = &[
    "id",
    "row",
    "column",
    "links",
    "tags",
    "slot",
    "handle",
    "wall",
    "finish_empty",
];
const PIECE_FIELDS: &[&str] = &["id", "kind", "start", "finish", "properties", "look"];

pub struct Layout {
    pub parts: Parts,
    pub start: Position,
    pub goal: Option<Goal>,
}

/// The slots are stretched to `aspect`, if there is one.
pub fn read(description: &Field, sandbox: &Sandbox, aspect: Option<f32>) -> Read<Layout> {
    let (cell_list, piece_list) = (description.get("cells")?, description.get("pieces")?);
    let (cells, pieces) = (cell_list.list(MAX_CELLS)?, piece_list.list(MAX_CELLS)?);
    if cells.is_empty() {
        let advice = "a plugin makes them, as in 'return blocks { … }'";
        return Err(cell_list.report(format!("the puzzle has no cells: {advice}")));
    }
    let (cell_roll, piece_roll) = (roll(&cells)?, roll(&pieces)?);
    let declared = declared(description)?;
    for (items, prefix, own) in [
        (&cells, "cell.", CELL_FIELDS),
        (&pieces, "piece.", PIECE_FIELDS),
    ] {
        let known: Vec<&str> = declared
            .iter()
            .filter_map(|name| name.strip_prefix(prefix))
            .chain(own.iter().copied())
            .collect();
        items.iter().try_for_each(|item| item.allow_only(&known))?;
    }
    let directions = directions(&description.get("directions")?)?;
    let mut cell_infos = cell_infos(
        &cells,
        &cell_roll,
        &directions,
        &description.get("slots")?,
        sandbox,
    )?;
    aspect.inspect(|&aspect| slots::stretch(&mut cell_infos, aspect));
    let (piece_infos, kinds) = piece_infos(&pieces)?;
    let (variables, values) = variables(description, &pieces)?;

    let board = Board::new(cell_infos, directions, piece_infos, variables).into();
    let parts = Parts {
        board,
        cells: cell_roll,
        pieces: piece_roll,
        kinds,
    };
    let start = arrangement(&pieces, "start", &parts, values)?;
    slots::check_coverage(&description.get("slots")?, &parts.board)?;
    let goal = goal(&cells, &pieces, &parts)?;
    Ok(Layout { parts, start, goal })
}

fn roll(items: &[Field]) -> Read<Roll> {
    Ok(Roll::new(
        items
            .iter()
            .map(|item| item.table().cloned())
            .collect::<Read<_>>()?,
    ))
}

/// The field `name` of every item, which no two may share.
fn distinct_ids(items: &[Field], name: &str) -> Read<Vec<String>> {
    let mut seen = HashSet::new();
    let read = |item: &Field| {
        let field = item.get(name)?;
        let id = field.id()?;
        if seen.insert(id.clone()) {
            Ok(id)
        } else {
            Err(field.problem(format!("'{id}' is taken already")))
        }
    };
    items.iter().map(read).collect()
}

fn directions(list: &Field) -> Read<Vec<DirectionInfo>> {
    let items = list.list(MOST_DIRECTIONS)?;
    if items.is_empty() {
        return Err(list.problem("must list at least one direction"));
    }
    let read = |(item, name): (&Field, String)| {
        item.allow_only(&["name", "key", "click", "x", "y"])?;
        let [x, y] = ["x", "y"].map(|axis| item.optional(axis, |field| field.number(-1e6..=1e6)));
        let heading = Point::new(x?.unwrap_or(0.0), y?.unwrap_or(0.0));
        let heading = (heading.length() > 0.0).then(|| heading.normalized());
        let click = item.optional("click", |field| field.choice(&["left", "right"]))?;
        Ok(DirectionInfo {
            name,
            click: click.map(|index| [Button::Left, Button::Right][index]),
            key: item.optional("key", direction_key)?,
            heading,
        })
    };
    items
        .iter()
        .zip(distinct_ids(&items, "name")?)
        .map(read)
        .collect()
}

fn direction_key(field: &Field) -> Read<DirectionKey> {
    match field.text()?.to_lowercase().as_str() {
        "up" => Ok(DirectionKey::Up),
        "down" => Ok(DirectionKey::Down),
        "left" => Ok(DirectionKey::Left),
        "right" => Ok(DirectionKey::Right),
        other => (other.parse().map(DirectionKey::Character))
            .map_err(|_| field.expected("up, down, left, right or a single character")),
    }
}

fn cell_infos(
    cells: &[Field],
    roll: &Roll,
    directions: &[DirectionInfo],
    slots: &Field,
    sandbox: &Sandbox,
) -> Read<Vec<CellInfo>> {
    let names: Vec<&str> = directions
        .iter()
        .map(|direction| direction.name.as_str())
        .collect();
    let given_slots = slots::given(slots, cells, sandbox)?;
    let (mut infos, mut spots) = (Vec::new(), HashSet::new());
    for ((cell, id), slot) in cells
        .iter()
        .zip(distinct_ids(cells, "id")?)
        .zip(given_slots)
    {
        let place = |name| {
            cell.optional(name, |field| {
                field.whole(1..=MAX_CELLS).map(|number| number - 1)
            })
        };
        let (row, column) = (
            place("row")?.unwrap_or(0),
            place("column")?.unwrap_or(infos.len()),
        );
        if !spots.insert((row, column)) {
            return Err(cell.problem("has the row and column of another cell"));
        }
        let linked = cell.get("links")?;
        linked.allow_only(&names)?;
        let links = names
            .iter()
            .map(|name| linked.optional(name, |field| cell_of(field, roll)));
        let corner = Point::new(column as f32, row as f32);
        infos.push(CellInfo {
            id,
            row,
            column,
            wall: cell
                .optional("wall", |field| field.boolean())?
                .unwrap_or(false),
            slot: slots::read(slot.as_ref(), cell, corner)?,
            handle: cell
                .optional("handle", |field| slots::read(Some(field), cell, corner))?
                .map(|slot| slot.bounds()),
            links: links.collect::<Read<_>>()?,
        });
    }
    Ok(infos)
}

fn cell_of(field: &Field, roll: &Roll) -> Read<Cell> {
    roll.index_of(&field.value)
        .map(Cell::new)
        .ok_or_else(|| field.expected("one of the puzzle's cells"))
}

/// A piece with no kind is the only one of its kind.
fn piece_infos(pieces: &[Field]) -> Read<(Vec<PieceInfo>, HashMap<String, Kind>)> {
    let (mut infos, mut kinds) = (Vec::new(), HashMap::new());
    for (piece, id) in pieces.iter().zip(distinct_ids(pieces, "id")?) {
        let own = Kind::new(infos.len());
        let kind = piece
            .optional("kind", |field| field.text())?
            .map_or(own, |name| *kinds.entry(name).or_insert(own));
        infos.push(PieceInfo { id, kind });
    }
    Ok((infos, kinds))
}

fn variables(description: &Field, pieces: &[Field]) -> Read<(Vec<Variable>, Vec<i32>)> {
    let owned = pieces
        .iter()
        .enumerate()
        .map(|(index, piece)| (Some(PieceId::new(index)), piece.get("properties")));
    let (mut variables, mut values) = (Vec::new(), Vec::new());
    for (owner, table) in std::iter::once((None, description.get("variables"))).chain(owned) {
        for entry in table?.entries()? {
            if variables.len() == MAX_CELLS {
                return Err(entry.problem(format!(
                    "is past the limit of {MAX_CELLS} variables and properties"
                )));
            }
            variables.push(Variable {
                owner,
                name: entry.key(),
            });
            values.push(entry.whole(i32::MIN..=i32::MAX)?);
        }
    }
    Ok((variables, values))
}

/// Sets every piece on the cells that its field `name` lists.
fn arrangement(pieces: &[Field], name: &str, parts: &Parts, values: Vec<i32>) -> Read<Position> {
    let board = &parts.board;
    let mut position = Position::empty(board.cells().len(), values);
    for (id, piece) in board.pieces().zip(pieces) {
        for item in piece.get(name)?.list(MAX_CELLS)? {
            let cell = cell_of(&item, &parts.cells)?;
            let other = position
                .at(cell)
                .map(|other| format!("piece {}", board[other].id));
            if let Some(obstacle) = other.or(board[cell].wall.then(|| "the wall".into())) {
                let (piece, cell) = (&board[id].id, &board[cell].id);
                return Err(item.report(format!(
                    "in its {name}, piece {piece} lies on {obstacle} at {cell}"
                )));
            }
            position.fill(&[cell], Some(id));
        }
    }
    Ok(position)
}

fn goal(cells: &[Field], pieces: &[Field], parts: &Parts) -> Read<Option<Goal>> {
    let finish = arrangement(pieces, "finish", parts, Vec::new())?;
    let targets = parts
        .board
        .pieces()
        .zip(finish.placements(&parts.board))
        .filter(|(_, cells)| !cells.is_empty());
    let targets: Vec<Target> = targets
        .map(|(piece, cells)| Target { piece, cells })
        .collect();
    let mut vacant = Vec::new();
    for (cell, field) in parts.board.cells().zip(cells) {
        if field.optional("finish_empty", |flag| flag.boolean())? == Some(true) {
            if finish.at(cell).is_some() {
                return Err(field.problem("must finish empty, yet a piece must finish on it"));
            }
            vacant.push(cell);
        }
    }
    Ok((!targets.is_empty() || !vacant.is_empty()).then_some(Goal { targets, vacant }))
}
