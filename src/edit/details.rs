//! What describes a level: its title, goal, creator and difficulty, and the looks of its pieces.

use super::document::Document;
use super::text::{FieldOwner, PuzzleText, Refusal, ScriptText, Written};
use crate::puzzle::Metadata;
use crate::script::{Diagnostics, FieldKey, ScriptForm, quoted};

/// One of the things that describe a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The title of the pack that the level is in.
    PackTitle,
    /// The level's title.
    Title,
    /// The text that says how to win.
    Goal,
    /// Who made the level.
    Creator,
    /// The difficulty, from 0 to 5.
    Difficulty,
}

/// A detail, with its value and the table of the script that it is written in.
#[derive(Clone, Debug)]
pub struct DetailField {
    /// Which detail it is.
    pub detail: Detail,
    /// The value as text. It is empty if there is none.
    pub value: String,
    /// Whether the value can be changed. It cannot if the script computes it.
    pub is_editable: bool,
    /// Whether the value is that of every level that has none of its own.
    pub is_shared: bool,
    /// Whether the level would not load without a value.
    is_required: bool,
    owner: FieldOwner,
}

/// A change to one field of a piece's entry in `looks`.
#[derive(Clone, Debug)]
pub struct LookChange {
    /// The piece's id.
    pub piece_id: String,
    /// The field, such as `color`.
    pub field: &'static str,
    /// The field's new text, or `None` to leave it to the plugin.
    pub value: Option<String>,
}

impl Detail {
    fn path(self) -> Vec<FieldKey> {
        FieldKey::parse_path(self.field_name())
    }

    fn field_name(self) -> &'static str {
        match self {
            Self::PackTitle | Self::Title => "title",
            Self::Goal => "goal",
            Self::Creator => "creator",
            Self::Difficulty => "difficulty",
        }
    }

    fn value_in(self, metadata: &Metadata) -> String {
        match self {
            Self::PackTitle | Self::Title => metadata.title.clone(),
            Self::Goal => metadata.goal_text.clone().unwrap_or_default(),
            Self::Creator => metadata.creator.clone().unwrap_or_default(),
            Self::Difficulty => metadata
                .difficulty
                .map(|rating| rating.to_string())
                .unwrap_or_default(),
        }
    }
}

impl DetailField {
    /// Returns `text` with another value for this detail. An empty one removes the field.
    pub fn write(&self, text: &PuzzleText, value: &str) -> Result<PuzzleText, Refusal> {
        let script = text.script()?;
        let path = self.detail.path();
        let changed = match self.detail {
            _ if value.is_empty() && self.is_required => script.clone(),
            _ if value.is_empty() => script.without(self.owner, &path)?,
            Detail::Difficulty => script.with_value(self.owner, &path, value)?,
            _ => script.with_value(self.owner, &path, &quoted(value))?,
        };
        Ok(changed.into())
    }
}

impl LookChange {
    /// Returns `text` with this change to one of its levels.
    pub fn write(&self, text: &PuzzleText, level: usize) -> Result<PuzzleText, Refusal> {
        let script = text.script()?;
        let owner = FieldOwner::Level(level);
        let path = look_path(&self.piece_id, self.field);
        let changed = match &self.value {
            Some(value) => script.with_value(owner, &path, &quoted(value))?,
            None => script.without(owner, &path)?,
        };
        Ok(changed.into())
    }
}

/// Says why a piece's look cannot be changed, if it cannot. `field_names` are the level's.
pub fn check_look_is_editable(
    text: &PuzzleText,
    level: usize,
    piece_id: &str,
    field_names: &[String],
) -> Result<(), Refusal> {
    let script = text.script()?;
    let owner = FieldOwner::Level(level);
    let path = look_path(piece_id, "color");
    let has_looks = field_names.iter().any(|name| name == "looks");
    if has_looks && script.written(owner, &path[..1]) == Written::Absent {
        return Err(Refusal::Computed);
    }
    script.with_value(owner, &path, "nil").map(drop)
}

fn look_path(piece_id: &str, field: &str) -> [FieldKey; 3] {
    ["looks", piece_id, field].map(|key| FieldKey::Name(key.into()))
}

/// Returns the details of a level. This runs the script, so it must not be called on the window's
/// thread.
pub fn read_details(
    document: &Document,
    text: &PuzzleText,
    level: usize,
) -> Result<Vec<DetailField>, Diagnostics> {
    let Ok(script) = text.script() else {
        return Ok(Vec::new());
    };
    let source = document.open_quietly(text.as_str(), level)?;
    let metadata = source.preview(level)?.puzzle.metadata;
    let mut fields = Vec::new();
    if script.form != ScriptForm::Single {
        let has_title = script.has_own(FieldOwner::Pack, "title");
        fields.push(DetailField {
            detail: Detail::PackTitle,
            value: if has_title {
                source.title()
            } else {
                String::new()
            },
            is_editable: script.written(FieldOwner::Pack, &Detail::PackTitle.path())
                != Written::Computed,
            is_shared: false,
            is_required: true,
            owner: FieldOwner::Pack,
        });
    }
    for detail in [
        Detail::Title,
        Detail::Goal,
        Detail::Creator,
        Detail::Difficulty,
    ] {
        let mut field = field_of_level(script, level, detail, &metadata);
        field.is_editable &= takes_effect(&field, document, text, level);
        if !field.is_editable {
            field.value = detail.value_in(&metadata);
        }
        fields.push(field);
    }
    Ok(fields)
}

/// A goal and a creator are changed for all the levels that share them. A title and a difficulty
/// are always the level's own.
fn field_of_level(
    script: &ScriptText,
    level: usize,
    detail: Detail,
    metadata: &Metadata,
) -> DetailField {
    let is_pack = script.form != ScriptForm::Single;
    let is_own = script.has_own(FieldOwner::Level(level), detail.field_name());
    let can_be_shared =
        matches!(detail, Detail::Goal | Detail::Creator) && script.has_table(FieldOwner::Shared);
    let is_shared = is_pack && can_be_shared && !is_own;
    let owner = if is_shared {
        FieldOwner::Shared
    } else {
        FieldOwner::Level(level)
    };

    let can_use_shared_title =
        detail == Detail::Title && is_pack && script.has_own(FieldOwner::Shared, "title");
    DetailField {
        detail,
        value: if can_use_shared_title && !is_own {
            String::new()
        } else {
            detail.value_in(metadata)
        },
        is_editable: script.written(owner, &detail.path()) != Written::Computed,
        is_shared,
        is_required: detail == Detail::Title && !can_use_shared_title,
        owner,
    }
}

/// Tries another value, to find out whether the script goes on to overwrite the field.
fn takes_effect(field: &DetailField, document: &Document, text: &PuzzleText, level: usize) -> bool {
    let other_value = if field.value == "1" { "2" } else { "1" };
    let Ok(changed) = field.write(text, other_value) else {
        return false;
    };
    let loaded = document.preview(&changed, level);
    loaded.is_ok_and(|loaded| field.detail.value_in(&loaded.puzzle.metadata) == other_value)
}
