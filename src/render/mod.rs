//! From a scene to RGBA pixels.
//!
//! A [`Scene`] is a list of [`Item`]s, each of which places a [`Drawing`]. The rasterizer turns a
//! drawing into a sprite once. After that, the [`Compositor`] only copies the sprite into frames.

mod area;
mod board;
mod canvas;
mod compositor;
mod coverage;
mod drawing;
pub mod export;
mod font;
mod font_store;
mod grain;
mod hatching;
pub mod icon;
mod offscreen;
mod outline;
pub mod palette;
mod pixel;
mod px;
mod raster;
mod rasterizer;
mod resample;
mod rotation;
mod scene;
mod shading;
mod shaped_text;
mod sprite;
pub mod text;
mod text_raster;
mod text_style;

pub use area::Area;
pub use board::{
    Animator, BoardFrame, BoardView, DraggedPiece, PieceSprite, Pose, has_rim_buttons,
    replay_frames, replay_stills, rim_button_at,
};
pub use compositor::Compositor;
pub use drawing::{Drawing, DrawingRef};
pub use offscreen::Offscreen;
pub use outline::Outline;
pub use px::Px;
pub use raster::Raster;
pub use scene::{Item, Scene};
