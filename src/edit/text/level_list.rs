//! Changes which levels a script has, and their order.

use super::lua_text::{INDENT, indented};
use super::refusal::Refusal;
use super::script_text::{FieldOwner, ListPlace, ScriptText};
use crate::script::{FieldKey, ScriptForm, SourceField};

/// The most lists that are tried as that of a script's levels. Each trial runs the script.
const MAX_LISTS_TRIED: usize = 4;

impl ScriptText {
    /// Returns the script with its list of levels found by trial: it is the list whose length
    /// decides how many levels there are. `count_levels` runs some code, and returns `None` if that
    /// fails.
    pub fn with_list_confirmed(self, count_levels: impl Fn(&str) -> Option<usize>) -> Self {
        if let Some(ListPlace::LevelsField) = self.list_place {
            return self;
        }
        let at = |list_place| {
            let mut script = self.clone();
            script.list_place = list_place;
            script
        };
        let is_confirmed = |script: &Self| {
            let trial = script.with_other_level_count();
            trial.is_some_and(|trial| count_levels(trial.as_str()) == Some(trial.level_count))
        };
        let places = self
            .possible_list_places()
            .into_iter()
            .take(MAX_LISTS_TRIED);
        let confirmed = places.map(|place| at(Some(place))).find(is_confirmed);
        confirmed.unwrap_or_else(|| at(None))
    }

    /// Returns the script without its last level or, if that is the only one, with a copy of it.
    fn with_other_level_count(&self) -> Option<Self> {
        let last = self.item(self.level_count - 1)?;
        Some(if self.level_count > 1 {
            self.with_text_and_count(self.lua.without_field(last), self.level_count - 1)
        } else {
            let text = self
                .lua
                .with_field(self.list()?, Some(last), self.lua.value(last));
            self.with_text_and_count(text, 2)
        })
    }

    /// Returns whether levels can be added to the script, removed and reordered.
    pub fn can_change_levels(&self) -> bool {
        match self.form {
            ScriptForm::Single => {
                self.has_table(FieldOwner::Pack) && !self.has_own(FieldOwner::Pack, "levels")
            }
            // An item such as `[2] = …` keeps its number wherever it stands.
            ScriptForm::Levels | ScriptForm::List => self.list().is_some_and(|list| {
                let mut fields = self.lua.fields(list);
                fields
                    .all(|field| matches!(field.key, FieldKey::Name(_)) || !field.has_written_key())
            }),
        }
    }

    /// Returns the script with a copy of a level just after it. A script that is no pack becomes
    /// one, and its fields that are named in `level_fields` move into its first level.
    pub fn with_copy_of_level(&self, level: usize, level_fields: &[&str]) -> Result<Self, Refusal> {
        if self.form == ScriptForm::Single {
            return self
                .as_pack(level_fields)?
                .with_copy_of_level(level, level_fields);
        }
        let list = self.list().ok_or(Refusal::ComputedLevels)?;
        let item = self.movable_item(level)?;
        let text = self.lua.with_field(list, Some(item), self.lua.value(item));
        Ok(self.with_text_and_count(text, self.level_count + 1))
    }

    /// Returns the script without one of its several levels.
    pub fn without_level(&self, level: usize) -> Result<Self, Refusal> {
        let text = self
            .lua
            .without_field_or_comments(self.movable_item(level)?);
        Ok(self.with_text_and_count(text, self.level_count - 1))
    }

    /// Returns the script with no level but one. It is an error unless its levels are written out.
    pub fn with_only_level(&self, level: usize) -> Result<Self, Refusal> {
        if self.form == ScriptForm::Single {
            return Ok(self.clone());
        }
        let first = self.movable_item(0)?;
        let last = self.movable_item(self.level_count - 1)?;
        let code = self.lua.value(self.movable_item(level)?);
        let text = self.lua.spliced(first.span.start..last.span.end, code);
        Ok(self.with_text_and_count(text, 1))
    }

    /// Returns this pack of one level with the first level of each of `packs` in place of its own.
    pub fn with_first_levels_of(&self, packs: &[Self]) -> Result<Self, Refusal> {
        let mut codes = Vec::new();
        for pack in packs {
            codes.push(pack.lua.value(pack.movable_item(0)?));
        }
        let item = self.movable_item(0)?;
        let separator = format!(",\n{}", self.lua.indentation_at(item.start));
        let text = self.lua.spliced(item.span.clone(), &codes.join(&separator));
        Ok(self.with_text_and_count(text, packs.len()))
    }

    /// Returns the script with a level and the one after it in each other's places.
    pub fn with_levels_swapped(&self, level: usize) -> Result<Self, Refusal> {
        let earlier = self.movable_item(level)?;
        let later = self.movable_item(level + 1)?;
        Ok(self.with_text(self.lua.with_swapped(earlier, later)))
    }

    fn movable_item(&self, level: usize) -> Result<&SourceField, Refusal> {
        let item = self.item(level).filter(|_| self.can_change_levels());
        item.ok_or(Refusal::ComputedLevels)
    }

    /// Turns a script that has one puzzle into a pack of one level, into which its fields that are
    /// named in `level_fields` move.
    pub fn as_pack(&self, level_fields: &[&str]) -> Result<Self, Refusal> {
        let table = self
            .table(FieldOwner::Pack)
            .filter(|_| self.can_change_levels());
        let table = table.ok_or(Refusal::ComputedLevels)?;
        let is_moved =
            |field: &&SourceField| level_fields.contains(&field.key.to_string().as_str());
        let moved: Vec<&SourceField> = self.lua.fields(table).filter(is_moved).collect();
        let level = self.table_with(&moved);
        let levels = format!("{{\n{INDENT}{},\n}}", indented(&level, INDENT));

        // The pack's table is found by its `levels`, so it can lose any of its other fields.
        let path = [FieldKey::Name("levels".into())];
        let text = self
            .with_value(FieldOwner::Pack, &path, &levels)?
            .as_str()
            .to_owned();
        let mut pack = Self::new(text, ScriptForm::Levels, 1);
        for name in level_fields {
            if let Some(table) = pack.table(FieldOwner::Pack)
                && let Some(field) = pack.lua.named(table, name)
            {
                pack = pack.with_text(pack.lua.without_field_or_comments(field));
            }
        }
        Ok(pack)
    }

    /// Writes a table, without indentation, that has copies of some fields and their comments.
    fn table_with(&self, fields: &[&SourceField]) -> String {
        let code_of = |field: &SourceField| &self.as_str()[field.start..field.span.end];
        if fields
            .iter()
            .all(|field| self.lua.lines_of(field).is_none())
        {
            let codes: Vec<&str> = fields.iter().map(|field| code_of(field)).collect();
            return format!("{{ {} }}", codes.join(", "));
        }
        let mut body = String::new();
        for field in fields {
            let indentation = self.lua.indentation_at(field.start);
            let lines = self.lua.copy_of_lines(field);
            for line in lines
                .unwrap_or_else(|| format!("{},", code_of(field)))
                .lines()
            {
                body.push('\n');
                body += line.strip_prefix(indentation).unwrap_or(line);
            }
        }
        format!("{{{}\n}}", indented(&body, INDENT))
    }
}
