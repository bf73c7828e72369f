//! The facts about a puzzle that have no effect on its rules.

use super::Location;
use crate::board::Metric;

/// What a player is told about a puzzle, and the names by which it can be opened again.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    /// The puzzle's name as the player sees it.
    pub title: String,
    /// The number of a level that has no title but its pack's, counted from 1.
    pub number_after_title: Option<usize>,
    /// The text that tells the player how to win, if the script gives one.
    pub goal_text: Option<String>,
    /// Who made the puzzle, if the script says.
    pub creator: Option<String>,
    /// The heading under which the gallery lists the puzzle. `None` leaves that to its folder.
    pub family: Option<String>,
    /// Other words by which the gallery's filter finds the puzzle.
    pub keywords: Vec<String>,
    /// The difficulty from 0 to 5, if the script rates it.
    pub difficulty: Option<u8>,
    /// The unit in which `par` and the player's count are measured.
    pub metric: Metric,
    /// The length of the best known solution, if the script gives it.
    pub par: Option<u32>,
    /// Where `par` is written.
    pub par_location: Location,
    /// Whether it is proven that no solution is shorter than `par`.
    pub proven: bool,
    /// The paragraphs of text for the info panel.
    pub info: Vec<String>,
    /// The name of the file from which the puzzle was loaded.
    pub file: String,
    /// Whether the puzzle's script is built into the program.
    pub is_built_in: bool,
    /// A name that opens the puzzle from any folder on this computer. Saves are filed under it.
    pub address: String,
    /// A name that would open the puzzle on another computer. Shared games use it.
    pub public_name: String,
}

impl Metadata {
    /// The title, with the number that tells a level from the others that have the same one.
    pub fn numbered_title(&self) -> String {
        match self.number_after_title {
            Some(number) => format!("{} {number}", self.title),
            None => self.title.clone(),
        }
    }
}
