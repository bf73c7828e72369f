//! A loaded puzzle: its description, looks, rules and shuffle.
//!
//! A script's functions, called hooks, arrive here as plain closures, so nothing in this module
//! knows about Lua.

mod audit;
mod budget;
mod cancel;
mod chance;
mod dealt_variables;
mod definition;
mod diagnostic;
mod generator_hooks;
mod goal;
mod goal_picture;
mod layers;
mod looks;
mod metadata;
mod param;
mod payoff;
mod picture;
mod preview;
mod random;
mod read_log;
mod rules;
mod scratch_board;
mod shuffle;
mod stage_edits;
mod stepper;
mod verdict;

pub use audit::{audit, check_looks};
pub use budget::{Budget, BudgetExceeded, BudgetGuard, BudgetKind};
pub use cancel::CancelToken;
pub use definition::{Fork, NotationHook, Puzzle, StoredSolution};
pub use diagnostic::{Advice, Diagnostic, Location, printable};
pub use generator_hooks::{ChangeHook, GeneratorHooks, GridsByField};
pub use goal::{Goal, Target};
pub use layers::{Brush, Combination, Layer, LayerRole, Layers, Mark, Resize, ShapeKind};
pub use looks::{Appearance, Artwork, Backdrop, Decal, Gauge, GoalPicture, Look, LookHooks, Looks};
pub use metadata::Metadata;
pub use param::{Param, ParamRange};
pub use payoff::{Payoff, PayoffMove};
pub use picture::{Image, Picture, SMALLEST_TILE};
pub use preview::Preview;
pub use random::Random;
pub use read_log::{BoardRead, ReadLog, record_reads};
pub use rules::{EstimateHook, HookLocations, MoveHook, Outcome, ReasonHook, Rules, TestHook};
pub use scratch_board::ScratchBoard;
pub use shuffle::{DealHook, Shuffle, ShuffleMethod};
pub use stepper::{StepHook, Stepper};
pub use verdict::{Changes, Refusal, Verdict};
