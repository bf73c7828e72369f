//! Draws a puzzle: its tray, its pieces and their animation.
//!
//! Lengths here are in one of three units. *Board units* are those in which a script places its
//! slots. *Pixels* are those of the screen. The sizes of details are given as shares of a slot's
//! side or of the rim's width, so that a board looks the same at any size.

mod animation;
mod arrows;
mod exit;
mod fences;
mod floors;
mod frame;
mod goal_marks;
mod labels;
mod link_lines;
mod look_layers;
mod looks;
mod markers;
mod piece_track;
mod pieces;
mod pose;
mod replay_frames;
mod rim_buttons;
mod transform;
mod tray;
mod view;

pub use animation::{Animator, DraggedPiece};
pub use frame::{BoardFrame, PieceSprite};
pub use pose::Pose;
pub use replay_frames::{replay_frames, replay_stills};
pub use rim_buttons::{has_rim_buttons, rim_button_at};
pub use view::BoardView;
