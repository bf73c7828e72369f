//! Tests of the solver: its answers, its limits, and the commands that use it.

mod answers;
mod commands;
mod fairness;
mod helpers;
mod limits;
mod random_layouts;
