//! Calls a script's `look` and `floor` functions, and reads the looks that they return.

use std::sync::{Arc, Mutex};

use mlua::{Function, Table, Value};

use super::look::{NewDecals, apply_look};
use super::picture_cache::PictureCache;
use crate::lock::lock;
use crate::puzzle::{
    Appearance, BudgetExceeded, BudgetKind, Diagnostic, Look, LookHooks, ScratchBoard,
};
use crate::script::board_api::Access;
use crate::script::field::Field;
use crate::script::field_error::{FieldError, FieldResult};
use crate::script::field_key::FieldKey;
use crate::script::hooks::HookFactory;

/// What reading one look that a hook has returned costs, in Lua instructions.
const LOOK_COST: usize = 100;
/// What each decal of a look adds to [`LOOK_COST`].
const DECAL_COST: usize = 100;

/// A script's functions for looks that follow the position.
#[derive(Default)]
pub struct LookFunctions {
    /// The script's `look` function, if it has one.
    pub look: Option<Function>,
    /// The script's `floor` function, if it has one.
    pub floor: Option<Function>,
}

impl LookFunctions {
    /// Wraps the functions, which lay their results over the `own` looks and get their pictures from
    /// `pictures`. Returns `None` if the script has neither function.
    pub fn into_hooks(
        self,
        factory: &HookFactory,
        own: &Appearance,
        pictures: PictureCache,
    ) -> Option<LookHooks> {
        if self.look.is_none() && self.floor.is_none() {
            return None;
        }
        let changes_floors = self.floor.is_some();
        let piece_calls = if self.look.is_some() {
            own.pieces.len()
        } else {
            0
        };
        let floor_calls = if changes_floors { own.floors.len() } else { 0 };
        let caller = HookCaller {
            functions: self,
            factory: factory.clone(),
            own: own.clone(),
            pictures: Mutex::new(pictures),
        };
        Some(LookHooks {
            call: Box::new(move |scratch| caller.appearance(scratch)),
            calls_per_position: piece_calls + floor_calls,
            changes_floors,
        })
    }
}

/// The functions, with what is needed to call them.
struct HookCaller {
    functions: LookFunctions,
    factory: HookFactory,
    own: Appearance,
    pictures: Mutex<PictureCache>,
}

/// One of the two functions, with its name in messages.
#[derive(Clone, Copy)]
struct Hook<'a> {
    name: &'static str,
    function: &'a Function,
}

impl HookCaller {
    fn appearance(&self, scratch: ScratchBoard) -> Appearance {
        let _budget = self.factory.sandbox.budget.open(BudgetKind::Input);
        let board_api = &self.factory.board_api;
        let bindings = &board_api.bindings;
        let mut pieces_on_board = Vec::new();
        for piece in bindings.board.pieces() {
            if !scratch.cells_of(piece).is_empty() {
                pieces_on_board.push((piece.index(), bindings.piece_table(piece).clone()));
            }
        }

        let mut appearance = self.own.clone();
        let error = &mut appearance.error;
        board_api.attach(scratch, Access::Read);
        if let Some(function) = &self.functions.look {
            let hook = Hook {
                name: "look",
                function,
            };
            appearance.pieces = self.call_for_each(hook, pieces_on_board, &self.own.pieces, error);
        }
        if let Some(function) = &self.functions.floor {
            let hook = Hook {
                name: "floor",
                function,
            };
            let cells = bindings.cells.tables().iter().cloned().enumerate();
            appearance.floors = self.call_for_each(hook, cells, &self.own.floors, error);
        }
        board_api.detach();
        appearance
    }

    /// Returns the `own` looks with the results of `hook` laid over them. Each of `subjects` is an
    /// index in that list, and the table of its piece or cell. A failure is put in `first_error`,
    /// unless there is one already.
    fn call_for_each(
        &self,
        hook: Hook,
        subjects: impl IntoIterator<Item = (usize, Table)>,
        own: &[Arc<Look>],
        first_error: &mut Option<Diagnostic>,
    ) -> Arc<[Arc<Look>]> {
        let mut looks = own.to_vec();
        for (index, subject) in subjects {
            match self.call(hook, subject, &own[index]) {
                Ok(Some(look)) => looks[index] = Arc::new(look),
                Ok(None) => {}
                Err(error) => {
                    let is_out_of_budget = BudgetExceeded::is_cause_of(&error);
                    first_error.get_or_insert(error);
                    if is_out_of_budget {
                        break;
                    }
                }
            }
        }
        looks.into()
    }

    /// Returns `own` with the hook's result for one piece or cell laid over it, or `None` if the
    /// hook returned `nil` or `false`.
    fn call(&self, hook: Hook, subject: Table, own: &Look) -> Result<Option<Look>, Diagnostic> {
        let sandbox = &self.factory.sandbox;
        let arguments = (&self.factory.board_api.table, subject);
        let returned: Value = sandbox.call(hook.function, arguments)?;
        if matches!(returned, Value::Nil | Value::Boolean(false)) {
            return Ok(None);
        }

        let root = Field::root(Value::Nil);
        let result = root.child(FieldKey::Name(format!("{}()", hook.name)), returned);
        let look = self.read_look(&result, own).map_err(|error| match error {
            FieldError::Invalid { message, .. } => {
                sandbox.location_of(hook.function).diagnostic(message)
            }
            FieldError::Located(diagnostic) => diagnostic,
        })?;
        // A failure can be ignored here. The next call then fails, and says at which line.
        let cost = LOOK_COST + DECAL_COST * look.decals.len();
        sandbox.budget.charge(cost).ok();
        Ok(Some(look))
    }

    /// Lays a hook's result over `own`. A picture that cannot be loaded is an error.
    fn read_look(&self, result: &Field, own: &Look) -> FieldResult<Look> {
        if !result.value.is_table() {
            return Err(result.expected(r#"a look such as { color = "teal" }, or nil"#));
        }
        let mut pictures = lock(&self.pictures);
        let mut look = own.clone();
        let applied = apply_look(&mut look, result, NewDecals::Stack, &mut pictures);
        if let Some(warning) = pictures.take_warnings().pop() {
            pictures.repeat_warnings();
            return Err(warning);
        }
        applied?;
        Ok(look)
    }
}
