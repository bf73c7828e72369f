//! Writes generated levels as a pack that has the code of their model.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::background::Grids;
use super::error::ModelError;
use super::level::Level;
use super::model::Model;
use crate::board::Metric;
use crate::edit::{FieldOwner, PuzzleText, Refusal, ScriptText};
use crate::library::{FileDeps, Library, PuzzleSource, Request};
use crate::puzzle::Puzzle;
use crate::script::{Diagnostics, FieldKey, ScriptForm, quoted};

/// The fields that are about the model's own layout, and would be wrong for any other.
const FIELDS_OF_ONE_LAYOUT: [&str; 6] = [
    "creator",
    "difficulty",
    "par",
    "proven",
    "solution",
    "preview",
];

const HEADER: &str = "-- The levels in this file were made by `slidebox generate`.\n\n";

/// The level of a pack that has only one.
const ONLY_LEVEL: FieldOwner = FieldOwner::Level(0);

/// The file that a pack will be written to.
pub struct PackFile {
    library: Library,
    path: PathBuf,
    /// The text of each module that the pack needs and that its folder lacks, by its path.
    missing_modules: BTreeMap<PathBuf, String>,
}

/// What is written of one level.
struct LevelFields<'a> {
    grids: &'a Grids,
    par: u32,
    rating: u32,
}

/// Writes the levels of one model as a pack.
pub struct PackWriter<'a> {
    model: &'a Model,
    file: PackFile,
    /// A pack with only the model's level, from which each generated level is made.
    template: ScriptText,
    /// The model's title.
    title: String,
}

impl PackFile {
    /// Describes the file at `path`, beside which `modules` will be written unless they are there.
    pub fn new(library: &Library, path: &Path, modules: &BTreeMap<String, String>) -> Self {
        let mut missing_modules = BTreeMap::new();
        for (name, text) in modules {
            missing_modules.insert(path.with_file_name(name), text.clone());
        }
        missing_modules.retain(|module_path, _| !module_path.exists());
        Self {
            library: library.silenced(),
            path: path.to_owned(),
            missing_modules,
        }
    }

    /// Opens `text` as if it were the file.
    fn open(&self, text: &str) -> Result<PuzzleSource, Diagnostics> {
        let mut texts = self.missing_modules.clone();
        texts.insert(self.path.clone(), text.to_owned());
        let request = Request::new(self.path.display().to_string());
        self.library
            .open(&request, &FileDeps::with_unsaved_texts(texts))
    }
}

impl<'a> PackWriter<'a> {
    /// Prepares to write levels of `model` to `file`. It is an error if its script cannot hold them.
    pub fn new(model: &'a Model, file: PackFile) -> Result<Self, ModelError> {
        let count_levels = |code: &str| Some(file.open(code).ok()?.puzzle_count());
        let text = model.text.clone().with_list_confirmed(count_levels);
        let own_puzzle = file.open(text.as_str())?.bare_puzzle(model.level)?;
        let metadata = own_puzzle.metadata;
        let template = template_of(model, &text, metadata.metric)?;
        let writer = Self {
            model,
            file,
            template,
            title: metadata.title,
        };
        writer.try_sample_levels()?;
        Ok(writer)
    }

    /// Fails if the script would overrule the fields or the grids of its levels.
    fn try_sample_levels(&self) -> Result<(), ModelError> {
        let Model {
            background, own, ..
        } = self.model;
        // Whatever a script sets for itself, it cannot be both of these.
        for number in [1, 2] {
            let sample = LevelFields {
                grids: &background.grids(own),
                par: number,
                rating: number,
            };
            let source = self.file.open(self.pack_of_one(&sample, 1)?.as_str())?;
            self.check_fields(&source.bare_puzzle(0)?, &sample)?;
        }
        let grids = background.grids(&own.without(&own.items[0]));
        let changed = with_grids(self.model, &self.template, &grids)?;
        match self.file.open(changed.as_str())?.preview(0) {
            Ok(preview) => self.model.check_has_grids(&preview, &grids),
            // The script has failed because the item is missing, so it does read its levels.
            Err(_) => Ok(()),
        }
    }

    /// Returns the text of the pack. There must be at least one level.
    pub fn write(&self, levels: &[Level]) -> Result<String, ModelError> {
        let mut packs = Vec::new();
        for (index, level) in levels.iter().enumerate() {
            packs.push(self.pack_of_one(&LevelFields::of(level), index + 1)?);
        }
        let pack = self.template.with_first_levels_of(&packs)?;
        let code = pack.as_str();
        let text = format!("{HEADER}{}", code.strip_prefix(HEADER).unwrap_or(code));

        // Which table is which level's is a guess, so the result is loaded.
        let source = self.file.open(&text)?;
        if source.puzzle_count() != levels.len() {
            return Err(ModelError::CannotBePack);
        }
        for (index, level) in levels.iter().enumerate() {
            let puzzle = source.bare_puzzle(index)?;
            self.check_fields(&puzzle, &LevelFields::of(level))?;
            let start = puzzle.usual_start();
            if start.is_none_or(|start| start.rows(&puzzle.board) != level.board) {
                return Err(ModelError::Overruled("start".into()));
            }
        }
        Ok(text)
    }

    fn pack_of_one(&self, level: &LevelFields, number: usize) -> Result<ScriptText, Refusal> {
        let mut script = with_grids(self.model, &self.template, level.grids)?;
        if script.form == ScriptForm::List {
            let title = quoted(&format!("{} {number}", self.title));
            script = with_field(&script, ONLY_LEVEL, "title", &title)?;
        }
        script = with_field(&script, ONLY_LEVEL, "difficulty", &level.rating.to_string())?;
        with_field(&script, ONLY_LEVEL, "par", &level.par.to_string())
    }

    /// Fails if `puzzle` says anything else about its solution than was written for `level`.
    fn check_fields(&self, puzzle: &Puzzle, level: &LevelFields) -> Result<(), ModelError> {
        let metadata = &puzzle.metadata;
        let checks = [
            ("par", metadata.par == Some(level.par)),
            (
                "difficulty",
                metadata.difficulty.map(u32::from) == Some(level.rating),
            ),
            ("metric", metadata.metric == self.model.metric),
            ("solution", puzzle.solution.is_none()),
        ];
        match checks.into_iter().find(|&(_, holds)| !holds) {
            Some((field, _)) => Err(ModelError::Overruled(field.into())),
            None => Ok(()),
        }
    }
}

impl<'a> LevelFields<'a> {
    fn of(level: &'a Level) -> Self {
        Self {
            grids: &level.grids,
            par: level.length(),
            rating: level.difficulty.rating(),
        }
    }
}

impl From<Refusal> for ModelError {
    fn from(_: Refusal) -> Self {
        Self::CannotBePack
    }
}

/// Makes a pack that has only the model's level, and nothing that is about that level's layout.
fn template_of(
    model: &Model,
    text: &ScriptText,
    own_metric: Metric,
) -> Result<ScriptText, Refusal> {
    let mut script = text.with_only_level(model.level)?;
    if script.form == ScriptForm::Single {
        let mut level_fields = Vec::new();
        for &index in &model.background.varied_grids {
            level_fields.extend(model.layout.grids[index].layer.field.split('.').next());
        }
        script = script.as_pack(&level_fields)?;
    }
    let shared = if script.has_table(FieldOwner::Shared) {
        FieldOwner::Shared
    } else {
        ONLY_LEVEL
    };
    if script.form == ScriptForm::Levels && script.has_own(shared, "title") {
        script = script.without(ONLY_LEVEL, &FieldKey::parse_path("title"))?;
    }

    let mut new_fields = vec![("proven", "true".to_owned())];
    if model.metric != own_metric {
        new_fields.push(("metric", quoted(model.metric.name())));
    }
    if model.is_dealt {
        new_fields.push(("shuffle", "false".to_owned()));
    }
    let new_names = new_fields.iter().map(|&(name, _)| name);
    for name in FIELDS_OF_ONE_LAYOUT.into_iter().chain(new_names) {
        script = script.without(ONLY_LEVEL, &FieldKey::parse_path(name))?;
        script = script.without(shared, &FieldKey::parse_path(name))?;
    }
    for (name, code) in &new_fields {
        script = with_field(&script, shared, name, code)?;
    }
    Ok(script)
}

/// Returns a pack of one level with other grids in that level.
fn with_grids(model: &Model, script: &ScriptText, grids: &Grids) -> Result<ScriptText, Refusal> {
    let text = PuzzleText::from(script.clone());
    let changed = model.layout_with(grids).write(&model.layout, &text, 0)?;
    changed.script().cloned()
}

fn with_field(
    script: &ScriptText,
    owner: FieldOwner,
    name: &str,
    code: &str,
) -> Result<ScriptText, Refusal> {
    script.with_value(owner, &FieldKey::parse_path(name), code)
}
