//! Reads the fields that say how a puzzle is played, and puts them together as its rules.

use std::sync::Arc;

use mlua::Function;

use super::board::BoardSetup;
use super::grabs::read_grabs;
use super::known_fields::DeclaredFields;
use super::look_hooks::LookFunctions;
use crate::puzzle::{HookLocations, Location, Rules, Stepper};
use crate::script::error_collector::ErrorCollector;
use crate::script::field::Field;
use crate::script::field_key::FieldKey;
use crate::script::hooks::HookFactory;
use crate::script::locator::Locator;
use crate::script::sandbox::Sandbox;

/// The fields of a description that can be checked before its board is read.
pub struct RuleFields {
    can_step: Option<Function>,
    make_move: Option<Function>,
    won: Option<Function>,
    lost: Option<Function>,
    /// The script's `notation` function, or `None` if it has none.
    pub notation: Option<Function>,
    estimate: Option<Function>,
    /// The script's `look` and `floor` functions.
    pub looks: LookFunctions,
    pushes: bool,
}

impl RuleFields {
    /// Reads a description's hooks and its `push` flag. A field that is wrong counts as left out.
    pub fn read(
        description: &Field,
        declared: &DeclaredFields,
        errors: &mut ErrorCollector,
    ) -> Self {
        let function = |field: &Field| field.function();
        let look = errors.check(declared.read_unless_declared(description, "look", function));
        let floor = errors.check(declared.read_unless_declared(description, "floor", function));
        Self {
            looks: LookFunctions {
                look: look.flatten(),
                floor: floor.flatten(),
            },
            can_step: errors.optional(description, "can_step", function),
            make_move: errors.optional(description, "move", function),
            won: errors.optional(description, "won", function),
            lost: errors.optional(description, "lost", function),
            notation: errors.optional(description, "notation", function),
            estimate: errors.optional(description, "estimate", function),
            pushes: errors
                .optional(description, "push", |field| field.boolean())
                .unwrap_or(false),
        }
    }

    /// Makes the rules for a board. The result is `None` only if an error has been collected.
    pub fn into_rules(
        self,
        description: &Field,
        setup: &BoardSetup,
        hooks: &HookFactory,
        locations: HookLocations,
        sandbox: &Sandbox,
        errors: &mut ErrorCollector,
    ) -> Option<Rules> {
        let grabs = errors.check(read_grabs(description, &setup.bindings));
        if setup.goal.is_none() && !description.has("won") {
            let finish = errors.check(description.get("finish"))?;
            let message = "nothing says how to win: give a finish or a won";
            let error = finish.error_with_message(message);
            let advice = match setup.bindings.board.pieces().len() {
                0 => "Draw a piece, and then mark where it must end up.",
                _ => "Mark where a piece must end up.",
            };
            errors.errors.push(error.with_advice(advice, Vec::new()));
        }
        let can_step = self.can_step.map(|function| hooks.can_step_hook(function));
        let board = setup.bindings.board.clone();
        let stepper = errors.check(Stepper::new(board, can_step, &setup.start))?;
        Some(Rules {
            stepper: Arc::new(stepper),
            grabs: grabs?,
            pushes: self.pushes,
            move_hook: self.make_move.map(|function| hooks.move_hook(function)),
            goal: setup.goal.clone(),
            won_hook: self.won.map(|function| hooks.test_hook(function)),
            lost_hook: self.lost.clone().map(|function| hooks.test_hook(function)),
            loss_reason_hook: self.lost.map(|function| hooks.reason_hook(function)),
            estimate_hook: self.estimate.map(|function| hooks.estimate_hook(function)),
            locations,
            budget: sandbox.budget.clone(),
        })
    }

    /// Returns where the script names each hook or, if it does not, where a plugin defines it.
    pub fn locations(&self, locator: &Locator, sandbox: &Sandbox) -> HookLocations {
        HookLocations {
            can_step: hook_location("can_step", self.can_step.as_ref(), locator, sandbox),
            moves: hook_location("move", self.make_move.as_ref(), locator, sandbox),
            won: hook_location("won", self.won.as_ref(), locator, sandbox),
            lost: hook_location("lost", self.lost.as_ref(), locator, sandbox),
            look: hook_location("look", self.looks.look.as_ref(), locator, sandbox),
            floor: hook_location("floor", self.looks.floor.as_ref(), locator, sandbox),
        }
    }
}

fn hook_location(
    name: &str,
    function: Option<&Function>,
    locator: &Locator,
    sandbox: &Sandbox,
) -> Location {
    let in_script = locator.location(&[FieldKey::Name(name.into())], None);
    match function {
        Some(function) if in_script.line.is_none() => sandbox.location_of(function),
        _ => in_script,
    }
}
