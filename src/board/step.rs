//! The smallest thing a player can do, and the three ways of counting it.

use super::{Cell, Direction, PieceId};

/// What the player takes hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grab {
    Piece(PieceId),
    Cell(Cell),
    Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub grab: Grab,
    pub direction: Direction,
}

impl Step {
    /// Only a piece has a path to go on with. Each step of a cell or of the board is a move of its own.
    pub fn goes_on_with(&self, next: &Self) -> bool {
        self.grab == next.grab && matches!(self.grab, Grab::Piece(_))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// One piece along any path.
    #[default]
    Moves,
    /// One piece in one straight line.
    Slides,
    /// One cell.
    Steps,
}

impl Metric {
    pub const ALL: [Self; 3] = [Self::Moves, Self::Slides, Self::Steps];

    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Slides => "slides",
            Self::Steps => "steps",
        }
    }

    /// `1 move`, `12 moves`.
    pub fn phrase(self, count: u32) -> String {
        let name = if count == 1 {
            self.name().trim_end_matches('s')
        } else {
            self.name()
        };
        format!("{count} {name}")
    }
}

/// The length of a run of steps in every metric, however the steps were grouped when they were made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub moves: u32,
    pub slides: u32,
    pub steps: u32,
    last: Option<Step>,
}

impl Counts {
    pub fn after(self, step: Step) -> Self {
        let going_on = self.last.filter(|last| last.goes_on_with(&step));
        Self {
            moves: self.moves + u32::from(going_on.is_none()),
            slides: self.slides + u32::from(going_on != Some(step)),
            steps: self.steps + 1,
            last: Some(step),
        }
    }

    pub fn get(self, metric: Metric) -> u32 {
        match metric {
            Metric::Moves => self.moves,
            Metric::Slides => self.slides,
            Metric::Steps => self.steps,
        }
    }
}
