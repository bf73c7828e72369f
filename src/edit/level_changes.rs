//! Adds, copies, deletes and reorders the levels of a file.

use super::history::Version;
use super::par::{SOLUTION_FIELDS, without_solution_field};
use super::text::{FieldOwner, PuzzleText, Refusal, ScriptText, Written};
use crate::puzzle::Resize;
use crate::script::{FieldKey, quoted};

/// A change to the list of levels, at the open one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelChange {
    /// An empty board of the same size follows it.
    Add,
    /// A copy follows it.
    Copy,
    /// It is removed.
    Delete,
    /// It changes places with the level before it.
    MoveEarlier,
    /// It changes places with the level after it.
    MoveLater,
}

impl LevelChange {
    /// Returns whether there is a level for this change to act on. It may still be refused.
    pub fn applies_to(self, version: &Version) -> bool {
        let count = version.text.level_count();
        match self {
            Self::Add | Self::Copy => true,
            Self::Delete => count > 1,
            Self::MoveEarlier => version.level > 0,
            Self::MoveLater => version.level + 1 < count,
        }
    }

    /// Returns the version after this change, which must apply to `version`.
    pub fn apply(self, version: &Version) -> Result<Version, Refusal> {
        let script = version.text.script()?;
        let level = version.level;
        let changed = |script: ScriptText, open_level| version.with_text(script.into(), open_level);
        Ok(match self {
            Self::Add => changed(with_empty_level(version)?, level + 1),
            Self::Copy => changed(with_copy(version)?, level + 1),
            Self::Delete => changed(
                script.without_level(level)?,
                level.min(script.level_count - 2),
            ),
            Self::MoveEarlier => changed(script.with_levels_swapped(level - 1)?, level - 1),
            Self::MoveLater => changed(script.with_levels_swapped(level)?, level + 1),
        })
    }
}

fn with_copy(version: &Version) -> Result<ScriptText, Refusal> {
    let script = version.text.script()?;
    let layout = &version.layout;
    // Only a plugin reads `levels`, and a script that has none declares no layers.
    let has_plugin = !layout.grids.is_empty() || layout.resize == Resize::Fields;
    if script.level_count == 1 && !has_plugin {
        return Err(Refusal::ComputedLevels);
    }
    let mut level_fields = layout.field_names();
    level_fields.extend(SOLUTION_FIELDS);
    if layout.slots.is_editable {
        level_fields.push("slots");
    }
    script.with_copy_of_level(version.level, &level_fields)
}

fn with_empty_level(version: &Version) -> Result<ScriptText, Refusal> {
    let level = version.level + 1;
    let owner = FieldOwner::Level(level);
    let mut empty = version.layout.clone();
    empty.clear();
    let text = empty.write(
        &version.layout,
        &PuzzleText::from(with_copy(version)?),
        level,
    )?;

    let mut script = text.script()?.clone();
    for name in SOLUTION_FIELDS {
        if script.has_own(owner, name) {
            script = without_solution_field(&script, level, name)?;
        }
    }
    let title = FieldKey::parse_path("title");
    if script.has_own(owner, "title") && script.written(owner, &title) != Written::Computed {
        script = script.with_value(owner, &title, &quoted("New level"))?;
    }
    Ok(script)
}
