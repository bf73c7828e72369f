//! Points, rectangles, sizes and colours. The y axis points down.

mod color;
mod point;
mod rect;
mod size;

pub use color::Color;
pub use point::Point;
pub use rect::Rect;
pub use size::Size;
