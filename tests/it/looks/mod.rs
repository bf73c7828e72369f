//! How pieces and floors are drawn, and how that follows the position.

mod animation;
mod failures;
mod helpers;
mod hooks;
mod painting;
