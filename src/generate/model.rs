//! The puzzle from which levels are generated: its rules, its board and its sorts of items.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::arrangement::Arrangement;
use super::background::{Background, Grids, grids_of};
use super::error::ModelError;
use super::inventory::Inventory;
use crate::board::Metric;
use crate::edit::{Layout, PuzzleText, ScriptText};
use crate::library::{FileDeps, Library, PuzzleSource, Request};
use crate::puzzle::{Preview, Puzzle};
use crate::script::{
    Diagnostics, FieldValue, Overrides, PictureLoader, Script, string_literals, write_script,
};

/// One level of a script, prepared for loading with other layouts.
pub struct Model {
    script: Script,
    /// The index of the level in its script.
    pub(super) level: usize,
    /// The script's code.
    pub(super) text: ScriptText,
    pictures: PictureLoader,
    /// The model's own grids.
    pub(super) layout: Layout,
    /// The model's own items.
    pub(super) own: Arrangement,
    /// What every level has.
    pub(super) background: Background,
    /// Which items a level may gain and lose.
    pub(super) inventory: Inventory,
    /// Whether the model needs a seed, for a shuffle or for chance. Its levels must not.
    pub is_dealt: bool,
    /// Whether the script makes its own changes to layouts.
    pub(super) has_change_hook: bool,
    /// How many warnings the model has. A level may have no more.
    warning_count: usize,
    /// The unit in which the lengths of levels are counted.
    pub metric: Metric,
}

impl Model {
    /// Opens the puzzle that `request` names, or the first one if it names a pack. One that is in
    /// another program's format is converted to a script.
    pub fn open(library: &Library, request: &Request) -> Result<Self, ModelError> {
        let library = library.silenced();
        let source = library.open(request, &FileDeps::default())?;
        let level = source.indices().start;
        if source.script().is_some() {
            return Self::of(&source, level);
        }
        let text = write_script(&[source.literal(level)?], None);
        let mut path = source.path.unwrap_or_else(|| PathBuf::from("board"));
        path.add_extension("lua");
        let converted = Request::new(path.display().to_string());
        let deps = FileDeps::with_unsaved_texts(BTreeMap::from([(path, text)]));
        Self::of(&library.open(&converted, &deps)?, 0)
    }

    /// Prepares one level of a source that is a script.
    pub fn of(source: &PuzzleSource, level: usize) -> Result<Self, ModelError> {
        let script = source.script().ok_or(ModelError::NothingToVary)?;
        let script = script.restart_with(level, Overrides::new())?;
        let pictures = source.picture_loader();
        let puzzle = script.puzzle(level, Some(pictures.clone()))?;
        puzzle.accepts_start(&puzzle.start)?;
        let code = &script.source().text;
        let text = ScriptText::new(code.clone(), script.form(), script.puzzle_count());
        let layout = layout_of(&script.preview(level, pictures.clone())?, &text, level);

        let background = Background::of(&layout, &puzzle);
        let own = background.read(&grids_of(&layout), &puzzle);
        if own.items.is_empty() {
            return Err(ModelError::NothingToVary);
        }
        Ok(Self {
            inventory: Inventory::of(&layout, &background, &own, &string_literals(code)),
            is_dealt: puzzle.shuffle.is_some(),
            has_change_hook: puzzle.generator.change.is_some(),
            warning_count: puzzle.warnings.len(),
            metric: puzzle.metadata.metric,
            script,
            level,
            text,
            pictures,
            layout,
            own,
            background,
        })
    }

    /// The model's layout with other marks in its grids.
    pub(super) fn layout_with(&self, grids: &Grids) -> Layout {
        let mut layout = self.layout.clone();
        for (grid, marks) in layout.grids.iter_mut().zip(grids) {
            grid.marks.clone_from(marks);
        }
        for &index in &self.background.varied_grids {
            layout.grids[index].is_given = true;
        }
        layout
    }

    /// The fields by which the level that has `grids` differs from the model.
    pub(super) fn overrides(&self, grids: &Grids) -> Overrides {
        let shape = &self.layout.shape;
        let mut overrides = Overrides::new();
        for (index, grid) in self.layout.grids.iter().enumerate() {
            if self.background.varied_grids.contains(&index) || grids[index] != grid.marks {
                let text = grid
                    .notation(shape)
                    .on_one_line(&shape.split(&grids[index]));
                overrides.insert(grid.layer.field.clone(), FieldValue::Text(text));
            }
        }
        if self.is_dealt {
            overrides.insert("shuffle".into(), FieldValue::Flag(false));
        }
        overrides
    }

    /// Runs the model's script in a new Lua state, in which to load many levels quickly.
    pub(super) fn start_script(&self) -> Result<Script, Diagnostics> {
        self.script.restart_with(self.level, Overrides::new())
    }

    /// Loads the rules of the level that has `grids`, in the Lua state of `script`. Returns `None`
    /// if the script reports a problem with the level.
    pub(super) fn load_quickly(&self, script: &Script, grids: &Grids) -> Option<Puzzle> {
        let script = script.rerun_with(self.level, self.overrides(grids)).ok()?;
        let puzzle = script.puzzle(self.level, None).ok()?;
        (puzzle.warnings.len() <= self.warning_count).then_some(puzzle)
    }

    /// Fails unless the script has taken `grids` as the layout that `preview` shows.
    pub(super) fn check_has_grids(
        &self,
        preview: &Preview,
        grids: &Grids,
    ) -> Result<(), ModelError> {
        let loaded = layout_of(preview, &self.text, self.level);
        for &index in &self.background.varied_grids {
            let field = &self.layout.grids[index].layer.field;
            let loaded_marks = loaded.index_of(field).map(|at| &loaded.grids[at].marks);
            if loaded_marks != Some(&grids[index]) {
                return Err(ModelError::Overruled(field.clone()));
            }
        }
        Ok(())
    }

    /// Loads the level that has `grids` as the game would: in a new Lua state, and with its looks.
    /// Returns `None` if the script reports a problem with the level.
    pub(super) fn load(&self, grids: &Grids) -> Result<Option<Puzzle>, ModelError> {
        let script = self
            .script
            .restart_with(self.level, self.overrides(grids))?;
        let Ok(preview) = script.preview(self.level, self.pictures.clone()) else {
            return Ok(None);
        };
        self.check_has_grids(&preview, grids)?;
        let puzzle = script.puzzle(self.level, Some(self.pictures.clone())).ok();
        Ok(puzzle.filter(|puzzle| puzzle.warnings.len() <= self.warning_count))
    }
}

fn layout_of(preview: &Preview, text: &ScriptText, level: usize) -> Layout {
    Layout::of(preview, &PuzzleText::from(text.clone()), level)
}
