//! Reads a description's cells, directions and pieces into a board, a start and a goal.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::cell_order::read_cell_orders;
use super::cells::{read_cell_reference, read_cells, read_fences};
use super::directions::read_directions;
use super::ids::read_unique_ids;
use super::known_fields::DeclaredFields;
use super::slots::{bounds_of_slots, check_slot_coverage, stretch_slots};
use super::variables::Variables;
use crate::board::{Board, Cell, Kind, MAX_CELLS, Owner, PieceInfo, Position};
use crate::geometry::Rect;
use crate::puzzle::{Goal, Target};
use crate::script::bindings::{LuaBindings, TableIndex};
use crate::script::error_collector::ErrorCollector;
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::sandbox::Sandbox;

/// A board, with the positions of its pieces at the start and at the finish.
pub struct BoardSetup {
    /// The board, and the Lua tables of its cells and pieces.
    pub bindings: Arc<LuaBindings>,
    /// The position as the script wrote it, before any shuffle.
    pub start: Position,
    /// The pattern that wins, or `None` if no piece and no cell has a finish.
    pub goal: Option<Goal>,
    /// The bounds of the slots as the script gives them.
    pub unstretched_bounds: Rect,
    /// Whether the board can be played. One that has errors can still be drawn.
    pub is_valid: bool,
}

/// Reads the board of a description. If there is an `aspect` (width divided by height), the slots
/// are stretched so that the whole board has it.
///
/// An error that leaves a board that can be drawn is added to `errors`, and is not returned.
pub fn read_board(
    description: &Field,
    declared: &DeclaredFields,
    sandbox: &Sandbox,
    aspect: Option<f32>,
    errors: &mut ErrorCollector,
) -> FieldResult<BoardSetup> {
    let cell_list = description.get("cells")?;
    let piece_list = description.get("pieces")?;
    let slots = description.get("slots")?;
    let mut cells = cell_list.list(MAX_CELLS)?;
    let mut pieces = piece_list.list(MAX_CELLS)?;
    if cells.is_empty() {
        return Err(cell_list.error_with_message(
            "the puzzle has no cells: a plugin makes them, as in 'return blocks { … }'",
        ));
    }
    let cell_tables = index_tables(&cells)?;
    let piece_tables = index_tables(&pieces)?;
    declared.check_cells(&mut cells)?;
    declared.check_pieces(&mut pieces)?;
    // A `slots` function is called with each cell, and may change any cell or piece.
    if slots.value.is_function() {
        for item in cells.iter_mut().chain(&mut pieces) {
            item.clear_cache();
        }
    }

    let directions = read_directions(&description.get("directions")?)?;
    let mut cell_infos = read_cells(&cells, &cell_tables, &directions, &slots, sandbox)?;
    let unstretched_bounds = bounds_of_slots(&cell_infos);
    if let Some(aspect) = aspect {
        stretch_slots(&mut cell_infos, aspect);
    }
    if !declared.contains("cell.fences") {
        read_fences(&cells, &cell_tables, &directions, &mut cell_infos)?;
    }
    let cell_order = declared.unless_declared(description, "cell_order")?;
    if cell_order.is_given() && !description.has("move") {
        return Err(cell_order.error("is of use only to a move function, and there is none"));
    }
    let Pieces { infos, kinds } = Pieces::read(&pieces, &cell_order)?;

    let mut variables = Variables::read(description, declared, &pieces, cells.len())?;
    if cell_order.is_given() {
        for cell in (0..cells.len()).map(Cell::new) {
            variables.add_unnamed(Owner::CellOrder(cell));
        }
    }
    if sandbox.uses_chance() {
        variables.add_unnamed(Owner::Chance);
    }
    let board = Board::new(cell_infos, directions, infos, variables.declarations);
    let bindings = LuaBindings {
        board: Arc::new(board),
        cells: cell_tables,
        pieces: piece_tables,
        kinds,
    };

    let earlier_errors = errors.errors.len();
    let mut start = read_position(&pieces, "start", &bindings, variables.initial_values)?;
    errors.check(check_fences(description, &bindings.board, &start, "start"));
    errors.check(read_cell_orders(
        &cell_order,
        &pieces,
        &bindings,
        &mut start,
    ));
    check_slot_coverage(&slots, &bindings.board)?;
    let finish = read_position(&pieces, "finish", &bindings, Vec::new())?;
    errors.check(check_fences(
        description,
        &bindings.board,
        &finish,
        "finish",
    ));
    let goal = read_goal(&finish, &cells, &bindings.board)?;
    Ok(BoardSetup {
        bindings: Arc::new(bindings),
        start,
        goal,
        unstretched_bounds,
        is_valid: errors.errors.len() == earlier_errors,
    })
}

fn index_tables(items: &[Field]) -> FieldResult<TableIndex> {
    let mut tables = Vec::with_capacity(items.len());
    for item in items {
        tables.push(item.table()?.clone());
    }
    Ok(TableIndex::new(tables))
}

/// A board's pieces, and their kinds by name.
struct Pieces {
    infos: Vec<PieceInfo>,
    kinds: HashMap<String, Kind>,
}

impl Pieces {
    fn read(pieces: &[Field], cell_order: &Field) -> FieldResult<Self> {
        let ordered_ids: HashSet<String> =
            cell_order.entries()?.iter().map(Field::key_text).collect();
        let ids = read_unique_ids(pieces, "id")?;
        let mut infos = Vec::new();
        let mut kinds = HashMap::new();
        for (piece, id) in pieces.iter().zip(ids) {
            // A kind is numbered after its first piece. A piece that names no kind has its own.
            let new_kind = Kind::new(infos.len());
            let kind = match piece.optional("kind", |field| field.text())? {
                Some(name) => *kinds.entry(name).or_insert(new_kind),
                None => new_kind,
            };
            infos.push(PieceInfo {
                has_cell_order: ordered_ids.contains(&id),
                id,
                kind,
            });
        }
        Ok(Self { infos, kinds })
    }
}

/// Puts every piece on the cells that it lists in its field `start` or `finish`.
fn read_position(
    pieces: &[Field],
    field_name: &str,
    bindings: &LuaBindings,
    variable_values: Vec<i32>,
) -> FieldResult<Position> {
    let board = &bindings.board;
    let mut position = Position::empty(board.cells().len(), variable_values);
    for (piece, piece_field) in board.pieces().zip(pieces) {
        for item in piece_field.get(field_name)?.list(MAX_CELLS)? {
            let cell = read_cell_reference(&item, &bindings.cells)?;
            if let Some(obstacle) = describe_obstacle(board, &position, cell) {
                return Err(item.error_with_message(format!(
                    "in its {field_name}, piece {} lies on {obstacle} at {}",
                    board[piece].id, board[cell].id
                )));
            }
            position.fill(&[cell], Some(piece));
        }
    }
    Ok(position)
}

/// Fails if a piece lies across a fence in `position`, which is the puzzle's `start` or `finish`.
fn check_fences(
    description: &Field,
    board: &Board,
    position: &Position,
    position_name: &str,
) -> FieldResult<()> {
    for cell in board.cells() {
        for &(_, neighbour) in &board[cell].fences {
            if let Some(piece) = position.at(cell)
                && position.at(neighbour) == Some(piece)
            {
                let piece_id = &board[piece].id;
                let cell_ids = vec![board[cell].id.clone(), board[neighbour].id.clone()];
                let error = description.get("fences")?.error_with_message(format!(
                    "in its {position_name}, piece {piece_id} lies across the fence between {}",
                    cell_ids.join(" and ")
                ));
                let advice =
                    format!("A fence cuts through piece {piece_id} at its {position_name}.");
                return Err(error.with_advice(advice, cell_ids));
            }
        }
    }
    Ok(())
}

/// Says what is on a cell, or returns `None` if the cell is free.
fn describe_obstacle(board: &Board, position: &Position, cell: Cell) -> Option<String> {
    if let Some(piece) = position.at(cell) {
        Some(format!("piece {}", board[piece].id))
    } else if board[cell].wall {
        Some("the wall".into())
    } else {
        None
    }
}

fn read_goal(finish: &Position, cells: &[Field], board: &Board) -> FieldResult<Option<Goal>> {
    let mut targets = Vec::new();
    for (piece, cells) in board.pieces().zip(finish.placements(board)) {
        if !cells.is_empty() {
            targets.push(Target { piece, cells });
        }
    }

    let mut vacant = Vec::new();
    for (cell, cell_field) in board.cells().zip(cells) {
        let finish_empty = cell_field.optional("finish_empty", |field| field.boolean())?;
        if finish_empty != Some(true) {
            continue;
        }
        if finish.at(cell).is_some() {
            return Err(cell_field.error("must finish empty, yet a piece must finish on it"));
        }
        vacant.push(cell);
    }

    if targets.is_empty() && vacant.is_empty() {
        return Ok(None);
    }
    Ok(Some(Goal { targets, vacant }))
}
