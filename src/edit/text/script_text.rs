//! A puzzle's script, in which the fields of each level can be found and rewritten.
//!
//! The script is not run here, so which table belongs to which level is a guess. The callers check
//! it by loading the script.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::lua_text::{LuaText, indented};
use super::refusal::Refusal;
use crate::script::{FieldKey, ScriptForm, SourceField, SourceTable, key_text};

/// A new field goes after those that come before it here. Any other goes last.
#[rustfmt::skip]
const FIELD_ORDER: [&str; 10] = [
    "title", "goal", "creator", "difficulty", "par", "proven", "columns", "rows", "start", "finish",
];

/// The table of a script that a field is in. A script that is no pack has one table for all three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldOwner {
    /// The table of the level with this index.
    Level(usize),
    /// The table whose fields every level has, unless it has its own.
    Shared,
    /// The table that has the pack's title.
    Pack,
}

/// How a field is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written<'a> {
    /// The table has no such field.
    Absent,
    /// The field has this value, in which nothing is computed.
    Literal(&'a str),
    /// The field's value is computed, or a table around it is computed or was not found.
    Computed,
}

/// The text of a script, and where its levels are. It is cheap to clone.
#[derive(Clone)]
pub struct ScriptText {
    /// The code.
    pub(super) lua: Arc<LuaText>,
    /// How the script holds its levels.
    pub form: ScriptForm,
    /// How many levels the script has.
    pub level_count: usize,
    /// The offset of the table that the script gives to its plugin, if that was found.
    script_table: Option<usize>,
    /// Where the list of levels is, if that is written out.
    pub(super) list_place: Option<ListPlace>,
}

/// Where a script's list of levels is written. Changes to the script's fields do not move it.
#[derive(Clone, Copy)]
pub(super) enum ListPlace {
    /// It is the `levels` of the table that the script gives to its plugin.
    LevelsField,
    /// It is the one with this index among the tables that are in no other table.
    TopLevel(usize),
}

// Finding fields.
impl ScriptText {
    /// Indexes a script that is known to have this form and this many levels.
    pub fn new(text: String, form: ScriptForm, level_count: usize) -> Self {
        let mut script = Self::with_list_place(text, form, level_count, None);
        script.list_place = script.possible_list_places().first().copied();
        script
    }

    /// Indexes a script whose list of levels is known to be at `list_place`.
    pub(super) fn with_list_place(
        text: String,
        form: ScriptForm,
        level_count: usize,
        list_place: Option<ListPlace>,
    ) -> Self {
        let lua = LuaText::new(text);
        Self {
            script_table: find_script_table(&lua, form).map(|table| table.span.start),
            lua: Arc::new(lua),
            form,
            level_count,
            list_place,
        }
    }

    /// Returns the code.
    pub fn as_str(&self) -> &str {
        &self.lua.text
    }

    /// Returns how a field is written. That of a level may be one that all the levels share.
    pub fn written(&self, owner: FieldOwner, path: &[FieldKey]) -> Written<'_> {
        match self.find(owner, path) {
            Ok(Some(field)) if field.is_literal => Written::Literal(self.lua.value(field)),
            Ok(None) => Written::Absent,
            Ok(Some(_)) | Err(_) => Written::Computed,
        }
    }

    /// Returns the keys of the table at `path`. There are none unless that is written out.
    pub fn keys(&self, owner: FieldOwner, path: &[FieldKey]) -> Vec<FieldKey> {
        let fields = self.fields_at(owner, path).into_iter();
        fields.map(|field| field.key.clone()).collect()
    }

    /// Returns those keys of the table at `path` that are spelt out. A list's items have none, and
    /// neither has a field such as `[name] = …`.
    pub fn written_keys(&self, owner: FieldOwner, path: &[FieldKey]) -> Vec<FieldKey> {
        let fields = self.fields_at(owner, path).into_iter();
        fields
            .filter(|field| field.has_written_key())
            .map(|field| field.key.clone())
            .collect()
    }

    /// Returns whether a table is written out, and has a field with this name itself.
    pub fn has_own(&self, owner: FieldOwner, name: &str) -> bool {
        let table = self.table(owner);
        table.is_some_and(|table| self.lua.named(table, name).is_some())
    }

    /// Returns whether a table is written out, so that fields can be added to it.
    pub fn has_table(&self, owner: FieldOwner) -> bool {
        self.table(owner).is_some()
    }

    /// Returns whether a table is written with a line for each field.
    pub fn has_line_for_each_field(&self, owner: FieldOwner) -> bool {
        self.table(owner)
            .is_some_and(|table| self.lua.has_own_lines(table))
    }

    /// Returns the code of each field that a level has or shares, by name. The code around the
    /// level's table, such as the name of its plugin, has the empty name.
    pub fn fields_of(&self, level: usize) -> BTreeMap<String, String> {
        let own_table = self.table(FieldOwner::Level(level));
        let mut fields = BTreeMap::new();
        for table in self.table(FieldOwner::Shared).into_iter().chain(own_table) {
            for field in self.lua.fields(table) {
                let name = field.key.to_string();
                if name != "levels" {
                    fields.insert(name, self.lua.value(field).to_owned());
                }
            }
        }
        let surroundings = match (self.item(level), own_table) {
            (Some(item), Some(table)) => {
                self.lua.text[item.span.start..table.span.start].to_owned()
            }
            (Some(item), None) => self.lua.value(item).to_owned(),
            (None, Some(_)) => String::new(),
            (None, None) => level.to_string(),
        };
        fields.insert(String::new(), surroundings);
        fields
    }

    /// Returns the list of levels, if that is written out.
    pub(super) fn list(&self) -> Option<&SourceTable> {
        match self.list_place? {
            ListPlace::LevelsField => self.levels_field(),
            ListPlace::TopLevel(index) => self.lua.top_level_tables().nth(index),
        }
    }

    /// Returns the places of the lists that could be that of the levels, with the likeliest first.
    /// Such a list has the right length, and its first item is or holds a table with named fields.
    pub(super) fn possible_list_places(&self) -> Vec<ListPlace> {
        if self.form == ScriptForm::Single {
            return Vec::new();
        }
        let lua = &*self.lua;
        let has_right_length = |table| lua.items(table).count() == self.level_count;
        if let Some(levels) = self.levels_field() {
            return Vec::from_iter(has_right_length(levels).then_some(ListPlace::LevelsField));
        }
        let has_named_fields = |table: &&SourceTable| {
            lua.fields(table)
                .any(|field| matches!(field.key, FieldKey::Name(_)))
        };
        let is_level = |item: &SourceField| lua.tables_within(item).iter().any(has_named_fields);
        let mut places = Vec::new();
        for (index, table) in lua.top_level_tables().enumerate() {
            if has_right_length(table) && lua.items(table).next().is_some_and(is_level) {
                places.push(ListPlace::TopLevel(index));
            }
        }
        places.reverse();
        places
    }

    /// Returns the table that is written as the script's `levels`, if one is.
    fn levels_field(&self) -> Option<&SourceTable> {
        let script_table = self.lua.table_at(self.script_table?)?;
        self.lua.table_of(self.lua.named(script_table, "levels")?)
    }

    /// Returns the item of the list that is the level with this index.
    pub(super) fn item(&self, level: usize) -> Option<&SourceField> {
        let key = FieldKey::for_offset(level);
        self.lua.fields(self.list()?).find(|field| field.key == key)
    }

    /// Returns a table, if it is written out.
    pub(super) fn table(&self, owner: FieldOwner) -> Option<&SourceTable> {
        match (self.form, owner) {
            (ScriptForm::Single, _)
            | (ScriptForm::Levels, FieldOwner::Shared | FieldOwner::Pack) => {
                self.lua.table_at(self.script_table?)
            }
            (ScriptForm::List, FieldOwner::Pack) => self.list(),
            (ScriptForm::List, FieldOwner::Shared) => {
                self.lua.table_of(self.lua.named(self.list()?, "shared")?)
            }
            (_, FieldOwner::Level(level)) => {
                let tables = self.lua.tables_within(self.item(level)?);
                find_puzzle_table(&self.lua, &tables).or(tables.first().copied())
            }
        }
    }

    /// Returns the field at `path`, or `None` if there is none.
    fn find(&self, owner: FieldOwner, path: &[FieldKey]) -> Result<Option<&SourceField>, Refusal> {
        let own_table = self.table(owner).ok_or(Refusal::Computed)?;
        let own_field = self.lua.field(own_table, &path[0]);
        let mut found = own_field.or_else(|| self.inherited(owner, &path[0]));
        for key in &path[1..] {
            let Some(field) = found else {
                break;
            };
            let table = self.lua.table_of(field).ok_or(Refusal::Computed)?;
            found = self.lua.field(table, key);
        }
        Ok(found)
    }

    /// Returns the fields of the table at `path`. There are none unless that is written out.
    fn fields_at(&self, owner: FieldOwner, path: &[FieldKey]) -> Vec<&SourceField> {
        let field = self.find(owner, path).ok().flatten();
        match field.and_then(|field| self.lua.table_of(field)) {
            Some(table) => self.lua.fields(table).collect(),
            None => Vec::new(),
        }
    }

    /// Returns the shared field with this key, if `owner` is a level that lacks one of its own.
    fn inherited(&self, owner: FieldOwner, key: &FieldKey) -> Option<&SourceField> {
        if !matches!(owner, FieldOwner::Level(_))
            || self.lua.field(self.table(owner)?, key).is_some()
        {
            return None;
        }
        self.lua.field(self.table(FieldOwner::Shared)?, key)
    }
}

// Changing fields.
impl ScriptText {
    /// Returns the script with the Lua code `value` as the field at `path`. Further lines of
    /// `value` are indented to suit the field. A level never changes a shared field, but gets its
    /// own.
    pub fn with_value(
        &self,
        owner: FieldOwner,
        path: &[FieldKey],
        value: &str,
    ) -> Result<Self, Refusal> {
        if path.len() > 1 && self.inherited(owner, &path[0]).is_some() {
            return self
                .with_own_copy(owner, &path[0])?
                .with_value(owner, path, value);
        }
        let mut table = self.table(owner).ok_or(Refusal::Computed)?;
        for (depth, key) in path.iter().enumerate() {
            let Some(field) = self.lua.field(table, key) else {
                return Ok(self.with_new_field(table, &path[depth..], value));
            };
            if depth + 1 == path.len() {
                let value = indented(value, self.lua.indentation_at(field.start));
                return Ok(self.with_text(self.lua.spliced(field.span.clone(), &value)));
            }
            table = self.lua.table_of(field).ok_or(Refusal::Computed)?;
        }
        Err(Refusal::Computed)
    }

    /// Returns this script with a new value for a field that is written out already. `rewrite` makes
    /// that value from the old one, and its lines are left as they come.
    pub fn with_rewritten(
        &self,
        owner: FieldOwner,
        path: &[FieldKey],
        rewrite: impl FnOnce(&str) -> String,
    ) -> Result<Self, Refusal> {
        let script = self.with_own_copy(owner, &path[0])?;
        let field = script.find(owner, path)?.ok_or(Refusal::Computed)?;
        let value = rewrite(script.lua.value(field));
        Ok(script.with_text(script.lua.spliced(field.span.clone(), &value)))
    }

    /// Returns the script without the field at `path`, and without any named table that this
    /// empties. A whole field that the levels share stays.
    pub fn without(&self, owner: FieldOwner, path: &[FieldKey]) -> Result<Self, Refusal> {
        let Some(field) = self.find(owner, path)? else {
            return Ok(self.clone());
        };
        if self.inherited(owner, &path[0]).is_some() {
            return match path {
                [_] => Ok(self.clone()),
                _ => self.with_own_copy(owner, &path[0])?.without(owner, path),
            };
        }

        let parent = &path[..path.len() - 1];
        let is_only_field = !parent.is_empty() && self.keys(owner, parent).len() == 1;
        let hides_shared_table = parent.len() == 1
            && self.form != ScriptForm::Single
            && self.has_own(FieldOwner::Shared, &parent[0].to_string());
        // Without an item of a list, those after it would get other numbers.
        let is_in_item = !parent.is_empty()
            && self
                .find(owner, parent)?
                .is_some_and(|parent| !parent.has_written_key());
        if is_only_field && !hides_shared_table && !is_in_item {
            return self.without(owner, parent);
        }
        Ok(self.with_text(self.lua.without_field(field)))
    }

    /// Returns a script with other code, which has the same levels.
    pub fn with_text(&self, text: String) -> Self {
        self.with_text_and_count(text, self.level_count)
    }

    /// Returns a script with other code, whose list has this many levels.
    pub(super) fn with_text_and_count(&self, text: String, level_count: usize) -> Self {
        Self::with_list_place(text, self.form, level_count, self.list_place)
    }

    /// Gives a level its own copy of a field that it shares, so that a part of it can be changed.
    /// A level's field, even a table such as `tags`, replaces the shared one as a whole.
    fn with_own_copy(&self, owner: FieldOwner, key: &FieldKey) -> Result<Self, Refusal> {
        let Some(shared_field) = self.inherited(owner, key) else {
            return Ok(self.clone());
        };
        let line_start = format!("\n{}", self.lua.indentation_at(shared_field.start));
        let unindented = self.lua.value(shared_field).replace(&line_start, "\n");
        self.with_value(owner, std::slice::from_ref(key), &unindented)
    }

    fn with_new_field(&self, table: &SourceTable, path: &[FieldKey], value: &str) -> Self {
        let mut code = value.to_owned();
        for key in path[1..].iter().rev() {
            code = format!("{{ {} = {code} }}", key_text(key));
        }
        let field = format!("{} = {code}", key_text(&path[0]));
        let field = indented(&field, &self.lua.indentation_within(table));
        let previous = self.field_before(table, &path[0]);
        self.with_text(self.lua.with_field(table, previous, &field))
    }

    /// Returns the field after which a new one belongs, or `None` if that belongs first.
    fn field_before<'a>(
        &'a self,
        table: &'a SourceTable,
        key: &FieldKey,
    ) -> Option<&'a SourceField> {
        let name = key.to_string();
        let Some(rank) = FIELD_ORDER.iter().position(|other| *other == name) else {
            let is_before_levels =
                |field: &&SourceField| name == "levels" || field.key.to_string() != "levels";
            return self.lua.fields(table).rfind(is_before_levels);
        };
        let mut earlier_names = FIELD_ORDER[..rank].iter().rev();
        earlier_names.find_map(|earlier| self.lua.named(table, earlier))
    }
}

/// Finds the table that a script gives to its plugin.
fn find_script_table(lua: &LuaText, form: ScriptForm) -> Option<&SourceTable> {
    let tables: Vec<&SourceTable> = lua.top_level_tables().collect();
    match form {
        ScriptForm::Single => find_puzzle_table(lua, &tables),
        ScriptForm::Levels => tables
            .into_iter()
            .rfind(|table| lua.named(table, "levels").is_some()),
        ScriptForm::List => None,
    }
}

/// Picks the table that is likeliest to describe a puzzle: the last that has a title, or else the
/// last that has a start.
fn find_puzzle_table<'a>(lua: &LuaText, tables: &[&'a SourceTable]) -> Option<&'a SourceTable> {
    let last_with = |name: &str| {
        tables
            .iter()
            .copied()
            .rfind(|table| lua.named(table, name).is_some())
    };
    last_with("title").or_else(|| last_with("start"))
}
