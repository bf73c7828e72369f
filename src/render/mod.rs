//! From a scene to RGBA. A scene is a list of sprites: each is baked once, and only blitted after that.

mod board;
mod compositor;
pub mod export;
pub mod icon;
mod offscreen;
mod outline;
pub mod palette;
mod raster;
mod rasterizer;
mod scene;
mod shading;
pub mod text;

pub use board::{Animator, BoardView, PieceSprite, Pose, replay_frames};
pub use compositor::Compositor;
pub use offscreen::Offscreen;
pub use outline::Outline;
pub use raster::{Area, Raster};
pub use scene::{Drawing, DrawingRef, Item, Px, Scene};
