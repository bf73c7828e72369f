//! Tests of the solver: its answers, its limits, and the commands that use it.

mod answers;
mod commands;
mod fairness;
mod helpers;
mod large_boards;
mod limits;
mod random_layouts;
mod random_puzzles;
mod random_rules;
