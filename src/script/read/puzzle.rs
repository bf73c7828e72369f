//! Reads a whole description, part by part, and puts the parts together as a puzzle.

use std::collections::BTreeSet;
use std::sync::Arc;

use mlua::Value;

use super::board::{BoardSetup, read_board};
use super::board_pictures::BoardPictures;
use super::generator::read_generator;
use super::known_fields::DeclaredFields;
use super::layers::read_layers;
use super::looks::{BaseLooks, read_looks};
use super::metadata::read_metadata;
use super::picture_cache::PictureCache;
use super::rules::RuleFields;
use super::shuffle::read_shuffle;
use super::tags::tag_names;
use crate::puzzle::{Location, Looks, Param, Preview, Puzzle, StoredSolution};
use crate::script::error_collector::ErrorCollector;
use crate::script::field::Field;
use crate::script::field_error::FieldResult;
use crate::script::hooks::HookFactory;
use crate::script::inputs::{Params, PictureLoader};
use crate::script::locator::Locator;
use crate::script::params::read_params;
use crate::script::sandbox::Sandbox;

/// Reads the table that a script returned into a [`Puzzle`].
pub struct PuzzleReader<'a> {
    /// The Lua state in which the script ran.
    pub sandbox: &'a Arc<Sandbox>,
    /// Loads the pictures that the script names. `None` means that only the rules are wanted, and
    /// the looks are not read.
    pub pictures: Option<PictureLoader>,
    /// Finds the lines of the script's fields.
    pub locator: &'a Locator,
    /// The player's choices for the script's `params`.
    pub chosen_params: &'a Params,
}

impl PuzzleReader<'_> {
    /// Reads a description, and adds whatever is wrong with it to `errors`.
    ///
    /// The result is `None` if an error stopped the reading. A puzzle may be returned in spite of
    /// errors, and must not be used then.
    pub fn read(&self, description: &Field, errors: &mut ErrorCollector) -> Option<Puzzle> {
        let plugin_failed = !errors.errors.is_empty();
        errors.check(check_is_one_puzzle(description))?;
        let declared = errors.check(DeclaredFields::read(description))?;
        let unknown_fields = errors.check(declared.unknown_in_description(description))?;
        errors.errors.extend(unknown_fields);

        let metadata = read_metadata(description, &declared, self.locator, errors);
        let base_looks = BaseLooks::read(description, errors);
        let mut rule_fields = RuleFields::read(description, &declared, errors);
        let params = errors.optional(description, "params", |field| self.read_params(field));
        let solution = errors
            .optional_unless_false(description, "solution", |field| self.read_solution(field));
        // The cells and pieces of a plugin that reported errors are not worth reading.
        if plugin_failed {
            return None;
        }

        let mut cache = self.pictures.clone().map(PictureCache::new);
        let (setup, mut looks) =
            self.read_board_and_looks(description, &declared, base_looks, cache.as_mut(), errors)?;
        // The rules of a board that is wrong would only give errors that follow from that.
        if !setup.is_valid {
            return None;
        }
        let hooks = errors.check(HookFactory::new(self.sandbox, setup.bindings.clone()))?;
        let moves_use_chance =
            setup.bindings.board.chance_variable().is_some() && description.has("move");
        let shuffle = errors.check(read_shuffle(
            description,
            &hooks,
            self.locator,
            moves_use_chance,
        ));
        let generator = errors.check(read_generator(description, &declared, &hooks));
        let notation = rule_fields.notation.take();
        let locations = rule_fields.locations(self.locator, self.sandbox);
        let mut tags = BTreeSet::new();
        if let Some(cache) = cache {
            let functions = std::mem::take(&mut rule_fields.looks);
            looks.hooks = functions.into_hooks(&hooks, &looks.own, cache);
            tags = tag_names(description, &setup.bindings);
        }
        let rules =
            rule_fields.into_rules(description, &setup, &hooks, locations, self.sandbox, errors)?;
        Some(Puzzle {
            metadata,
            board: setup.bindings.board.clone(),
            start: setup.start,
            rules,
            shuffle: shuffle.flatten(),
            looks,
            tag_names: tags,
            params: params.unwrap_or_default(),
            notation: notation.map(|function| hooks.notation_hook(function)),
            solution,
            generator: generator.unwrap_or_default(),
            fork: None,
            warnings: Vec::new(),
        })
    }

    /// Reads as much of a description as it takes to draw it, whatever else is wrong with it.
    /// The result is `None` only if an error has been added to `errors`.
    pub fn read_preview(
        &self,
        description: &Field,
        errors: &mut ErrorCollector,
    ) -> Option<Preview> {
        errors.check(check_is_one_puzzle(description))?;
        let declared = errors.check(DeclaredFields::read(description))?;
        let metadata = read_metadata(description, &declared, self.locator, errors);
        let base_looks = BaseLooks::read(description, errors);
        let look_functions = RuleFields::read(description, &declared, errors).looks;

        let mut cache = self.pictures.clone().map(PictureCache::new);
        let (setup, mut looks) =
            self.read_board_and_looks(description, &declared, base_looks, cache.as_mut(), errors)?;
        if let Some(cache) = cache {
            let hooks = errors.check(HookFactory::new(self.sandbox, setup.bindings.clone()))?;
            looks.hooks = look_functions.into_hooks(&hooks, &looks.own, cache);
        }
        let layers = errors.check(read_layers(description, &declared, self.sandbox))?;
        let board = setup.bindings.board.clone();
        let puzzle = Puzzle {
            metadata,
            ..Puzzle::for_display(board, setup.start, setup.goal, looks)
        };
        let fields = errors.check(description.entries())?;
        Some(Preview {
            puzzle,
            layers,
            unstretched_bounds: setup.unstretched_bounds,
            field_names: fields.iter().map(Field::key_text).collect(),
        })
    }

    /// Reads the board and its looks, which go together because a background picture can change the
    /// board's proportions. Without a `cache` for pictures, the looks are left at their defaults.
    fn read_board_and_looks(
        &self,
        description: &Field,
        declared: &DeclaredFields,
        base_looks: BaseLooks,
        cache: Option<&mut PictureCache>,
        errors: &mut ErrorCollector,
    ) -> Option<(BoardSetup, Looks)> {
        let Some(cache) = cache else {
            let setup = read_board(description, declared, self.sandbox, None, errors);
            return Some((errors.check(setup)?, Looks::default()));
        };
        let pictures = BoardPictures::read(description, cache, errors);
        let aspect = pictures.board_aspect();
        let setup = read_board(description, declared, self.sandbox, aspect, errors);
        let setup = errors.check(setup)?;
        let looks = read_looks(
            description,
            declared,
            &setup,
            base_looks,
            pictures,
            cache,
            errors,
        );
        errors.warnings.extend(cache.take_warnings());
        cache.repeat_warnings();
        Some((setup, looks))
    }

    fn read_params(&self, field: &Field) -> FieldResult<Vec<Param>> {
        let params = read_params(field, self.chosen_params)?;
        Ok(params.into_iter().map(|resolved| resolved.param).collect())
    }

    fn read_solution(&self, field: &Field) -> FieldResult<StoredSolution> {
        let Value::String(moves) = &field.value else {
            return Err(field.expected("moves, as text"));
        };
        Ok(StoredSolution {
            moves: moves.to_string_lossy(),
            location: self.location_of(field),
        })
    }

    fn location_of(&self, field: &Field) -> Location {
        self.locator.location(&field.path(), None)
    }
}

/// A description is a table with named fields only. A table with list items would be a pack.
fn check_is_one_puzzle(description: &Field) -> FieldResult<()> {
    match &description.value {
        Value::Table(table) if table.raw_len() == 0 => Ok(()),
        _ => Err(description.error_with_message(
            "a script must return a puzzle, as in 'return blocks { … }', or a list of them",
        )),
    }
}
