//! Converts between a board's cells and pieces and the Lua tables that stand for them.

use std::collections::HashMap;
use std::sync::Arc;

use mlua::{Table, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::board::{Board, Cell, Kind, PieceId};

/// A list of Lua tables in which a table's position can be looked up by its identity.
pub struct TableIndex {
    tables: Vec<Table>,
    offset_by_address: FxHashMap<usize, usize>,
}

impl TableIndex {
    /// Indexes a list of tables.
    pub fn new(tables: Vec<Table>) -> Self {
        let mut offset_by_address =
            FxHashMap::with_capacity_and_hasher(tables.len(), FxBuildHasher);
        for (offset, table) in tables.iter().enumerate() {
            offset_by_address.insert(table.to_pointer().addr(), offset);
        }
        Self {
            tables,
            offset_by_address,
        }
    }

    /// Returns all of the indexed tables, in order.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// Returns the position of `value` in the list, from 0, or `None` if it is not in the list.
    pub fn offset_of(&self, value: &Value) -> Option<usize> {
        let address = value.as_table()?.to_pointer().addr();
        self.offset_by_address.get(&address).copied()
    }
}

/// A board, together with the tables that the script listed as its cells and pieces.
///
/// Hooks get those same tables back, with whatever fields a plugin has put in them.
pub struct LuaBindings {
    /// The board that was read from the script.
    pub board: Arc<Board>,
    /// The table of each cell, in the board's order.
    pub cells: TableIndex,
    /// The table of each piece, in the board's order.
    pub pieces: TableIndex,
    /// The kinds of piece, by the names that the script gave them.
    pub kinds: HashMap<String, Kind>,
}

impl LuaBindings {
    /// Returns the Lua table that stands for a cell.
    pub fn cell_table(&self, cell: Cell) -> &Table {
        &self.cells.tables[cell.index()]
    }

    /// Returns the Lua table that stands for each of these cells.
    pub fn cell_tables(&self, cells: &[Cell]) -> Vec<Table> {
        cells
            .iter()
            .map(|&cell| self.cell_table(cell).clone())
            .collect()
    }

    /// Returns the Lua table that stands for a piece.
    pub fn piece_table(&self, piece: PieceId) -> &Table {
        &self.pieces.tables[piece.index()]
    }

    /// Returns the cell that a Lua value stands for, or `None` if it is not one of the cells.
    pub fn cell(&self, value: &Value) -> Option<Cell> {
        self.cells.offset_of(value).map(Cell::new)
    }

    /// Returns the piece that a Lua value stands for, or `None` if it is not one of the pieces.
    pub fn piece(&self, value: &Value) -> Option<PieceId> {
        self.pieces.offset_of(value).map(PieceId::new)
    }
}
