//! Draws a puzzle: its tray, its pieces and their animation.
//!
//! Lengths here are in one of three units. *Board units* are those in which a script places its
//! slots. *Pixels* are those of the screen. The sizes of details are given as shares of a slot's
//! side or of the rim's width, so that a board looks the same at any size.

mod animation;
mod goal_marks;
mod looks;
mod markers;
mod piece_sprite;
mod pieces;
mod replay_frames;
mod transform;
mod tray;
mod view;

pub use animation::Animator;
pub use piece_sprite::{PieceSprite, Pose};
pub use replay_frames::replay_frames;
pub use view::BoardView;
