//! Points, rectangles, sizes and colours. The y axis points down.

mod color;
mod hull;
mod point;
mod rect;
mod size;

pub use color::Color;
pub use hull::convex_hull;
pub use point::Point;
pub use rect::Rect;
pub use size::Size;
