//! Finds the text of a file that no font on this computer can draw, for `slidebox check`.

use indexmap::IndexMap;

use crate::puzzle::{Diagnostic, Location, Puzzle};
use crate::render::text::characters_without_font;
use crate::script::{self, Source};

/// How many characters one warning names.
const MAX_NAMED_CHARACTERS: usize = 4;
/// How many characters are reported in one file. Each takes a search of the system's fonts.
const MAX_MISSING_CHARACTERS: usize = 100;

/// The characters that no font has, in the order in which they were found.
#[derive(Default)]
pub struct MissingGlyphs {
    /// Where each character is first written.
    locations: IndexMap<char, Location>,
}

impl MissingGlyphs {
    /// Looks through every string of a script, since a hook may show any of them.
    pub fn search_script(&mut self, source: &Source) {
        for (line, text) in script::string_literals_by_line(&source.text) {
            let location = Location {
                file: source.name.clone(),
                line: Some(line),
            };
            self.search(&text, &location);
        }
    }

    /// Looks through a puzzle's descriptions and labels, which may have come from a file in another
    /// format, or have been computed.
    pub fn search_puzzle(&mut self, puzzle: &Puzzle) {
        let metadata = &puzzle.metadata;
        let looks = &puzzle.looks.own;
        let mut texts = vec![&metadata.title];
        texts.extend(&metadata.goal_text);
        texts.extend(&metadata.creator);
        texts.extend(&metadata.info);
        for look in looks.pieces.iter().chain(looks.floors.iter()) {
            texts.extend(&look.label);
        }
        let location = Location::whole_file(&metadata.file);
        for text in texts {
            self.search(text, &location);
        }
    }

    /// One warning for each line that is the first to have a missing character.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let missing: Vec<(&char, &Location)> = self.locations.iter().collect();
        let mut warnings = Vec::new();
        for group in missing.chunk_by(|(_, first), (_, second)| first == second) {
            let characters: Vec<char> = group.iter().map(|&(&character, _)| character).collect();
            let (_, location) = group[0];
            warnings.push(location.diagnostic(format!(
                "no font on this computer has {}, so a box is drawn instead",
                describe(&characters)
            )));
        }
        warnings
    }

    fn search(&mut self, text: &str, location: &Location) {
        if text.is_ascii() || self.locations.len() >= MAX_MISSING_CHARACTERS {
            return;
        }
        for character in characters_without_font(text) {
            let first_location = self.locations.entry(character).or_insert(location.clone());
            if first_location.line.is_none() {
                *first_location = location.clone();
            }
        }
    }
}

/// Names the first few of `characters`, each with its code point, which a terminal can always show.
fn describe(characters: &[char]) -> String {
    let mut names = Vec::new();
    for &character in characters.iter().take(MAX_NAMED_CHARACTERS) {
        names.push(format!("'{character}' (U+{:04X})", u32::from(character)));
    }
    if characters.len() > MAX_NAMED_CHARACTERS {
        names.push(format!("{} more", characters.len() - MAX_NAMED_CHARACTERS));
    }
    names.join(" or ")
}
