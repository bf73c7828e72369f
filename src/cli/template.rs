//! Fills in the templates of `scripts/templates/`, from which `new` and `cut` write scripts.
//!
//! Each type of value has its own form of placeholder, so that a template is valid Lua of the right
//! type even before it is filled in:
//!
//! | value              | placeholder             | result         |
//! |--------------------|-------------------------|----------------|
//! | [`Value::String`]  | `"{{title}}"`           | `"A \"Name\""` |
//! | [`Value::Integer`] | `0 --[[{{columns}}]]`   | `5`            |
//! | [`Value::Comment`] | `{{file}}` in a comment | `my-first.lua` |

use crate::library::Library;
use crate::puzzle::{Diagnostic, printable};
use crate::script::quoted;

/// A template, with the values that it needs.
pub enum Template<'a> {
    /// The comment at the top of a new script, which says how to play and check it.
    Header {
        /// The name of the script's file, without its folder.
        file_name: &'a str,
    },
    /// A small puzzle to start from.
    Puzzle {
        /// The puzzle's title.
        title: &'a str,
    },
    /// A puzzle of tiles that were cut from a picture.
    Cut {
        /// The puzzle's title.
        title: &'a str,
        /// The number of tiles across.
        columns: u32,
        /// The number of tiles down.
        rows: u32,
    },
}

/// What takes the place of a placeholder.
enum Value<'a> {
    /// Text that becomes a Lua string literal.
    String(&'a str),
    /// A number that becomes a Lua integer literal.
    Integer(u32),
    /// Text inside a `--` comment. Line breaks are removed, so that it cannot end the comment.
    Comment(&'a str),
}

/// A piece of a template's text, and the Lua that replaces it.
struct Substitution {
    placeholder: String,
    replacement: String,
}

impl Substitution {
    fn new(name: &str, value: Value) -> Self {
        let tag = ["{{", name, "}}"].concat();
        match value {
            Value::String(text) => Self {
                placeholder: format!("\"{tag}\""),
                replacement: quoted(text),
            },
            Value::Integer(number) => Self {
                placeholder: format!("0 --[[{tag}]]"),
                replacement: number.to_string(),
            },
            Value::Comment(text) => Self {
                placeholder: tag,
                replacement: printable(text),
            },
        }
    }
}

impl Template<'_> {
    /// Reads the template, from the user's own `scripts/` if it is there, and fills it in.
    pub fn render(&self, library: &Library) -> Result<String, Diagnostic> {
        Ok(self.fill(&library.script(self.file())?.text))
    }

    fn file(&self) -> &'static str {
        match self {
            Self::Header { .. } => "templates/header.lua",
            Self::Puzzle { .. } => "templates/puzzle.lua",
            Self::Cut { .. } => "templates/cut.lua",
        }
    }

    fn substitutions(&self) -> Vec<Substitution> {
        match *self {
            Self::Header { file_name } => {
                vec![Substitution::new("file", Value::Comment(file_name))]
            }
            Self::Puzzle { title } => vec![Substitution::new("title", Value::String(title))],
            Self::Cut {
                title,
                columns,
                rows,
            } => vec![
                Substitution::new("title", Value::String(title)),
                Substitution::new("columns", Value::Integer(columns)),
                Substitution::new("rows", Value::Integer(rows)),
            ],
        }
    }

    fn fill(&self, text: &str) -> String {
        let substitutions = self.substitutions();
        if first_placeholder(text, &substitutions).is_some() {
            substitute(text, &substitutions)
        } else {
            substitute(&self.upgrade_from_0_1(text), &substitutions)
        }
    }

    /// Adds placeholders to a user's copy of a template from Slidebox 0.1, which had sample values
    /// in their place.
    fn upgrade_from_0_1(&self, text: &str) -> String {
        let placeholder = r#""{{title}}""#;
        let with_title = text
            .replace(r#""Untitled""#, placeholder)
            .replace("'Untitled'", placeholder);
        match self {
            Self::Header { .. } => text.replace("NAME.lua", "{{file}}"),
            Self::Puzzle { .. } => with_title,
            Self::Cut { .. } => with_title.replace("4, 4", "0 --[[{{columns}}]], 0 --[[{{rows}}]]"),
        }
    }
}

/// Replaces every placeholder in one pass, so that a value is never itself taken for a placeholder.
fn substitute(text: &str, substitutions: &[Substitution]) -> String {
    let mut filled = String::new();
    let mut rest = text;
    while let Some((start, substitution)) = first_placeholder(rest, substitutions) {
        filled += &rest[..start];
        filled += &substitution.replacement;
        rest = &rest[start + substitution.placeholder.len()..];
    }
    filled + rest
}

/// The byte offset and the substitution of the first placeholder in `text`, if there is one.
fn first_placeholder<'a>(
    text: &str,
    substitutions: &'a [Substitution],
) -> Option<(usize, &'a Substitution)> {
    substitutions
        .iter()
        .filter_map(|substitution| Some((text.find(&substitution.placeholder)?, substitution)))
        .min_by_key(|(start, _)| *start)
}
