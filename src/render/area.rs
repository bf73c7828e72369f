//! A rectangle of whole pixels.

use std::ops::Range;

use crate::geometry::{Point, Rect, Size};

/// A rectangle of whole pixels. The default one is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Area {
    /// The first column of the area.
    pub left: i32,
    /// The first row of the area.
    pub top: i32,
    /// The column just past the area's last.
    pub right: i32,
    /// The row just past the area's last.
    pub bottom: i32,
}

impl Area {
    /// The smallest area that covers the rectangle between two corners.
    pub fn around(top_left: Point, bottom_right: Point) -> Self {
        Self {
            left: top_left.x.floor() as i32,
            top: top_left.y.floor() as i32,
            right: bottom_right.x.ceil() as i32,
            bottom: bottom_right.y.ceil() as i32,
        }
    }

    /// The number of columns, which is 0 if the right edge is not past the left.
    pub fn width(self) -> usize {
        usize::try_from(self.right.saturating_sub(self.left)).unwrap_or(0)
    }

    /// The number of rows, which is 0 if the bottom edge is not past the top.
    pub fn height(self) -> usize {
        usize::try_from(self.bottom.saturating_sub(self.top)).unwrap_or(0)
    }

    /// Whether the area has no pixels.
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// The smallest area that covers both areas. An empty area adds nothing, wherever it lies.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The pixels that are in both areas. There may be none.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The area moved `x` pixels to the right and `y` pixels down.
    pub(super) fn shifted(self, x: i32, y: i32) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    /// The index of the pixel in column `x` of row `y`, in a buffer that holds this area row by
    /// row.
    pub(super) fn index_of(self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.width() + (x - self.left) as usize
    }

    /// The indices of the pixels of row `y` that lie in the columns of `part`, in a buffer that
    /// holds this area row by row.
    pub(super) fn row_indices(self, y: i32, part: Self) -> Range<usize> {
        let start = self.index_of(part.left, y);
        start..start + part.width()
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::around(rect.origin(), Point::new(rect.right(), rect.bottom()))
    }
}

impl From<Size> for Area {
    fn from(size: Size) -> Self {
        Self {
            left: 0,
            top: 0,
            right: size.width.cast_signed(),
            bottom: size.height.cast_signed(),
        }
    }
}
