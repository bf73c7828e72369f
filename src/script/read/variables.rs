//! Reads everything in a position that is a number: variables, and the properties of pieces and
//! cells.

use super::known_fields::DeclaredFields;
use crate::board::{Cell, MAX_CELLS, Owner, PieceId, Variable};
use crate::script::field::Field;
use crate::script::field_error::FieldResult;

const MAX_CELL_PROPERTIES: usize = 8;

/// The variables of a board, in the order of their owners.
#[derive(Default)]
pub struct Variables {
    /// The owner and the name of each variable.
    pub declarations: Vec<Variable>,
    /// The value that each variable starts with.
    pub initial_values: Vec<i32>,
}

impl Variables {
    /// Reads a description's `variables`, the `properties` of each of `pieces`, and the
    /// `cell_properties` of a board that has `cell_count` cells.
    pub fn read(
        description: &Field,
        declared: &DeclaredFields,
        pieces: &[Field],
        cell_count: usize,
    ) -> FieldResult<Self> {
        let mut variables = Self::default();
        variables.add_table(&description.get("variables")?, Owner::Board)?;
        for (offset, piece) in pieces.iter().enumerate() {
            let owner = Owner::Piece(PieceId::new(offset));
            variables.add_table(&piece.get("properties")?, owner)?;
        }
        let cell_properties = declared.unless_declared(description, "cell_properties")?;
        variables.add_cell_properties(&cell_properties, cell_count)?;
        Ok(variables)
    }

    /// Adds a variable that scripts cannot name, and that starts at 0.
    pub fn add_unnamed(&mut self, owner: Owner) {
        self.add(owner, Variable::UNNAMED.to_owned(), 0);
    }

    fn add_table(&mut self, table: &Field, owner: Owner) -> FieldResult<()> {
        for entry in table.entries()? {
            if self.declarations.len() == MAX_CELLS {
                return Err(entry.past_limit(MAX_CELLS, "variables and properties"));
            }
            self.add(owner, entry.key_text(), read_value(&entry)?);
        }
        Ok(())
    }

    fn add_cell_properties(&mut self, table: &Field, cell_count: usize) -> FieldResult<()> {
        let entries = table.entries()?;
        if entries.len() > MAX_CELL_PROPERTIES {
            return Err(table.past_limit(MAX_CELL_PROPERTIES, "entries"));
        }
        for cell in (0..cell_count).map(Cell::new) {
            for entry in &entries {
                self.add(Owner::Cell(cell), entry.key_text(), read_value(entry)?);
            }
        }
        Ok(())
    }

    fn add(&mut self, owner: Owner, name: String, value: i32) {
        self.declarations.push(Variable { owner, name });
        self.initial_values.push(value);
    }
}

fn read_value(field: &Field) -> FieldResult<i32> {
    field.whole_number(i32::MIN..=i32::MAX)
}
