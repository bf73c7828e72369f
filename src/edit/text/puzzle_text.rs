//! The text of a puzzle's file of either kind, and the grids in it.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::grid_text::{GridText, Notation};
use super::lines_text::LinesText;
use super::lua_text::INDENT;
use super::refusal::Refusal;
use super::script_text::{FieldOwner, ScriptText, Written};
use super::string_literal::StringLiteral;
use crate::puzzle::Mark;
use crate::script::{FieldKey, quoted};

/// The fields that have no effect on how a level is played or drawn.
#[rustfmt::skip]
const DESCRIPTIVE_FIELDS: [&str; 8] = [
    "title", "goal", "creator", "difficulty", "info", "par", "proven", "solution",
];

/// The fields that change how a level is drawn, but not how it is played.
const VISUAL_FIELDS: [&str; 2] = ["looks", "slots"];

/// The text of a puzzle's file.
#[derive(Clone)]
pub enum PuzzleText {
    /// A Lua script.
    Script(ScriptText),
    /// A file in another program's format.
    Lines(LinesText),
}

/// How the grid of a layer is written in a file.
#[derive(Debug, PartialEq, Eq)]
pub enum WrittenGrid {
    /// The script has no such field, and can be given one.
    Absent,
    /// The grid has these rows.
    Rows(Vec<Vec<Mark>>),
    /// The grid is a string with escapes, which can be replaced but not read.
    Escaped,
    /// The script computes the grid.
    Computed,
    /// The file's format has no such grid.
    Unsupported,
}

impl PuzzleText {
    /// Returns the whole text.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Script(script) => script.as_str(),
            Self::Lines(lines) => &lines.text,
        }
    }

    /// Returns the script. It is an error if the file is not one.
    pub fn script(&self) -> Result<&ScriptText, Refusal> {
        match self {
            Self::Script(script) => Ok(script),
            Self::Lines(_) => Err(Refusal::NotAScript),
        }
    }

    /// Returns how many levels the file has.
    pub fn level_count(&self) -> usize {
        self.script().map_or(1, |script| script.level_count)
    }

    /// Returns how a level's grid is written. `field` is a name such as `start` or `tags.gate`.
    pub fn grid(&self, level: usize, field: &str, notation: Notation) -> WrittenGrid {
        let script = match self {
            Self::Script(script) => script,
            Self::Lines(lines) => {
                return match lines.grid(field) {
                    Some(text) => {
                        WrittenGrid::Rows(GridText::new(text, with_comments(notation)).rows())
                    }
                    None => WrittenGrid::Unsupported,
                };
            }
        };
        match script.written(FieldOwner::Level(level), &FieldKey::parse_path(field)) {
            Written::Absent => WrittenGrid::Absent,
            Written::Literal(code) if StringLiteral::is_string(code) => {
                match StringLiteral::parse(code) {
                    Some(literal) => {
                        WrittenGrid::Rows(GridText::new(literal.contents, notation).rows())
                    }
                    None => WrittenGrid::Escaped,
                }
            }
            Written::Literal(_) | Written::Computed => WrittenGrid::Computed,
        }
    }

    /// Returns the file with other rows in one grid of a level, laid out as the old ones are.
    pub fn with_grid(
        &self,
        level: usize,
        field: &str,
        rows: &[&[Mark]],
        notation: Notation,
    ) -> Result<Self, Refusal> {
        match self {
            Self::Script(script) => {
                let path = FieldKey::parse_path(field);
                script_with_grid(script, FieldOwner::Level(level), &path, rows, notation)
                    .map(Self::Script)
            }
            Self::Lines(lines) => {
                let old = lines.grid(field).ok_or(Refusal::NotAScript)?;
                let new = GridText::new(old, with_comments(notation)).with_rows(rows);
                lines.with_grid(field, &new).map(Self::Lines)
            }
        }
    }

    /// Returns a hash of whatever decides how a level is played. It stays the same if the level is
    /// moved, renamed, recoloured or laid out with other spacing.
    pub fn rules_hash(&self, level: usize) -> u64 {
        self.hash_of_fields(level, |name| {
            !DESCRIPTIVE_FIELDS.contains(&name) && !VISUAL_FIELDS.contains(&name)
        })
    }

    /// Returns a hash of whatever decides how a level is played and drawn.
    pub fn picture_hash(&self, level: usize) -> u64 {
        self.hash_of_fields(level, |name| !DESCRIPTIVE_FIELDS.contains(&name))
    }

    /// Returns a hash of those fields of a level for whose names `is_wanted` is true.
    pub fn hash_of_fields(&self, level: usize, is_wanted: impl Fn(&str) -> bool) -> u64 {
        let mut hasher = DefaultHasher::new();
        let mut add = |name: &str, code: &str| {
            if is_wanted(name) {
                name.hash(&mut hasher);
                Vec::from_iter(code.split_whitespace()).hash(&mut hasher);
            }
        };
        match self {
            Self::Script(script) => {
                for (name, code) in script.fields_of(level) {
                    add(&name, &code);
                }
            }
            Self::Lines(lines) => {
                for (name, grid) in lines.grids() {
                    add(name, grid);
                }
            }
        }
        hasher.finish()
    }
}

impl From<ScriptText> for PuzzleText {
    fn from(script: ScriptText) -> Self {
        Self::Script(script)
    }
}

fn with_comments(notation: Notation) -> Notation {
    Notation {
        has_comments: true,
        ..notation
    }
}

fn script_with_grid(
    script: &ScriptText,
    owner: FieldOwner,
    path: &[FieldKey],
    rows: &[&[Mark]],
    notation: Notation,
) -> Result<ScriptText, Refusal> {
    let one_line = notation.on_one_line(rows);
    if script.written(owner, path) != Written::Absent {
        return script.with_rewritten(owner, path, |code| match StringLiteral::parse(code) {
            Some(old) => old.with_contents(&GridText::new(old.contents, notation).with_rows(rows)),
            None => quoted(&one_line),
        });
    }
    if !script.has_line_for_each_field(owner) || rows.len() == 1 || one_line.contains(']') {
        return script.with_value(owner, path, &quoted(&one_line));
    }
    let lines = notation.lines(rows).join(&format!("\n{INDENT}"));
    script.with_value(owner, path, &format!("[[\n{INDENT}{lines}\n]]"))
}
