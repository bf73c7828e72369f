//! Reads a description's cells, directions and pieces into a board, a start and a goal.

use std::collections::HashMap;
use std::sync::Arc;

use super::cells::{read_cell_reference, read_cells};
use super::directions::read_directions;
use super::ids::read_unique_ids;
use super::known_fields::DeclaredFields;
use super::slots::{check_slot_coverage, stretch_slots};
use crate::board::{Board, Cell, Kind, MAX_CELLS, PieceId, PieceInfo, Position, Variable};
use crate::puzzle::{Goal, Target};
use crate::script::bindings::{LuaBindings, TableIndex};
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
}

/// Reads the board of a description. If there is an `aspect` (width divided by height), the slots
/// are stretched so that the whole board has it.
pub fn read_board(
    description: &Field,
    declared: &DeclaredFields,
    sandbox: &Sandbox,
    aspect: Option<f32>,
) -> FieldResult<BoardSetup> {
    let cell_list = description.get("cells")?;
    let piece_list = description.get("pieces")?;
    let slots = description.get("slots")?;
    let cells = cell_list.list(MAX_CELLS)?;
    let pieces = piece_list.list(MAX_CELLS)?;
    if cells.is_empty() {
        return Err(cell_list.error_with_message(
            "the puzzle has no cells: a plugin makes them, as in 'return blocks { … }'",
        ));
    }
    let cell_tables = index_tables(&cells)?;
    let piece_tables = index_tables(&pieces)?;
    declared.check_cells(&cells)?;
    declared.check_pieces(&pieces)?;

    let directions = read_directions(&description.get("directions")?)?;
    let mut cell_infos = read_cells(&cells, &cell_tables, &directions, &slots, sandbox)?;
    if let Some(aspect) = aspect {
        stretch_slots(&mut cell_infos, aspect);
    }
    let Pieces { infos, kinds } = Pieces::read(&pieces)?;
    let variables = Variables::read(description, &pieces)?;
    let board = Board::new(cell_infos, directions, infos, variables.declarations);
    let bindings = LuaBindings {
        board: Arc::new(board),
        cells: cell_tables,
        pieces: piece_tables,
        kinds,
    };

    let start = read_position(&pieces, "start", &bindings, variables.initial_values)?;
    check_slot_coverage(&slots, &bindings.board)?;
    let goal = read_goal(&cells, &pieces, &bindings)?;
    Ok(BoardSetup {
        bindings: Arc::new(bindings),
        start,
        goal,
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
    fn read(pieces: &[Field]) -> FieldResult<Self> {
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
            infos.push(PieceInfo { id, kind });
        }
        Ok(Self { infos, kinds })
    }
}

/// The puzzle's `variables`, followed by the `properties` of each piece.
#[derive(Default)]
struct Variables {
    declarations: Vec<Variable>,
    initial_values: Vec<i32>,
}

impl Variables {
    fn read(description: &Field, pieces: &[Field]) -> FieldResult<Self> {
        let mut variables = Self::default();
        variables.add_all(&description.get("variables")?, None)?;
        for (offset, piece) in pieces.iter().enumerate() {
            variables.add_all(&piece.get("properties")?, Some(PieceId::new(offset)))?;
        }
        Ok(variables)
    }

    fn add_all(&mut self, table: &Field, owner: Option<PieceId>) -> FieldResult<()> {
        for entry in table.entries()? {
            if self.declarations.len() == MAX_CELLS {
                return Err(entry.past_limit(MAX_CELLS, "variables and properties"));
            }
            let name = entry.key_text();
            let value = entry.whole_number(i32::MIN..=i32::MAX)?;
            self.declarations.push(Variable { owner, name });
            self.initial_values.push(value);
        }
        Ok(())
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

fn read_goal(
    cells: &[Field],
    pieces: &[Field],
    bindings: &LuaBindings,
) -> FieldResult<Option<Goal>> {
    let board = &bindings.board;
    let finish = read_position(pieces, "finish", bindings, Vec::new())?;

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
