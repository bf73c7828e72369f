//! Draws a puzzle: its tray, its pieces and their animation.

mod animation;
mod piece_sprite;
mod replay_frames;
mod transform;
mod tray;
mod view;

pub use animation::Animator;
pub use piece_sprite::{PieceSprite, Pose};
pub use replay_frames::replay_frames;
pub use view::BoardView;
