//! From a scene to RGBA. A scene is a list of sprites: each is baked once, and only blitted after that.

mod bake;
pub mod export;
mod figure;
mod fit;
pub mod icon;
mod outline;
mod painter;
mod raster;
mod relief;
mod scene;
mod stage;
mod tableau;
pub mod text;
pub mod theme;
mod tray;

pub use figure::{Figure, Pose};
pub use outline::Outline;
pub use painter::Painter;
pub use raster::{Area, Raster};
pub use scene::{Art, Drawing, Item, Px, Scene, Size};
pub use stage::Stage;
pub use tableau::Tableau;
