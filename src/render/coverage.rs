//! How much of each pixel a shape covers, and blurred copies of that.

use std::collections::VecDeque;

use tiny_skia::Path;

use super::area::Area;
use super::canvas::mask;

/// One row of a blurred shape, with a value from 0 to 1 for each pixel.
type Row = Vec<f32>;

/// How much of each pixel of an area a shape covers.
pub struct Coverage {
    /// The pixels that are described.
    pub area: Area,
    /// A value from 0 to 255 for each pixel, row by row.
    pub values: Vec<u8>,
}

impl Coverage {
    /// Measures what `path` covers of `area`. It is `None` if the area has no pixels.
    pub fn of(path: &Path, area: Area) -> Option<Self> {
        let values = mask(path, area)?.take();
        Some(Self { area, values })
    }

    /// The shape moved down by `rows`, within the same area.
    pub fn moved_down(&self, rows: usize) -> Self {
        let offset = self.row_offset(rows);
        let remaining = self.values.len() - offset;
        let mut moved = self.blank();
        moved.values[offset..].copy_from_slice(&self.values[..remaining]);
        moved
    }

    /// The shape moved up by `rows`, within the same area.
    pub fn moved_up(&self, rows: usize) -> Self {
        let offset = self.row_offset(rows);
        let remaining = self.values.len() - offset;
        let mut moved = self.blank();
        moved.values[..remaining].copy_from_slice(&self.values[offset..]);
        moved
    }

    /// Removes whatever `other` does not cover too. Both must have the same area.
    pub fn intersect(&mut self, other: &Self) {
        for (value, &other_value) in self.values.iter_mut().zip(&other.values) {
            *value = other_value.min(*value);
        }
    }

    /// The rows of the shape after a blur that spreads each edge by `radius` pixels to either side.
    /// The blur is two box blurs along each axis.
    pub fn blurred_rows(&self, radius: f32) -> impl Iterator<Item = Row> {
        let width = self.area.width();
        let blur = BoxBlur::for_radius(radius);
        let mut previous_row: &[u8] = &[];
        let mut blurred = Row::new();
        let rows = self.values.chunks(width).map(move |row| {
            // Most rows of a shape repeat the row above, and so does their blur.
            if row != previous_row {
                blurred = blur.horizontal_twice(row);
            }
            previous_row = row;
            blurred.clone()
        });
        blur.vertical(blur.vertical(rows, width), width)
    }

    /// The index of the first value of `row`, or the number of values if there is no such row.
    fn row_offset(&self, row: usize) -> usize {
        (row * self.area.width()).min(self.values.len())
    }

    fn blank(&self) -> Self {
        Self {
            area: self.area,
            values: vec![0; self.values.len()],
        }
    }
}

/// A blur that replaces each value by the mean of those in a window around it.
#[derive(Clone, Copy)]
pub struct BoxBlur {
    /// How many pixels the window reaches to either side.
    reach: usize,
}

impl BoxBlur {
    /// The blur that spreads an edge by `radius` pixels when it is applied twice.
    pub fn for_radius(radius: f32) -> Self {
        Self {
            reach: (radius / 2.0).round().max(1.0) as usize,
        }
    }

    /// The number of pixels in the window.
    pub fn window_size(self) -> usize {
        2 * self.reach + 1
    }

    /// Blurs a row of coverage twice. Running sums are much faster in whole numbers than in floats.
    fn horizontal_twice(self, row: &[u8]) -> Row {
        let values: Vec<u32> = row.iter().map(|&value| value.into()).collect();
        let sums = self.window_sums(&self.window_sums(&values));
        let weight = 1.0 / (255 * self.window_size().pow(2)) as f32;
        sums.into_iter().map(|sum| sum as f32 * weight).collect()
    }

    /// The sum of the window around each value of a row.
    fn window_sums(self, row: &[u32]) -> Vec<u32> {
        let window_size = self.window_size();
        // The window starts one pixel before the row, so that it moves once for every sum.
        let start = self.reach + 1;
        let mut padded = vec![0; row.len() + window_size];
        padded[start..start + row.len()].copy_from_slice(row);

        let mut sum: u32 = padded[..window_size].iter().sum();
        let changes = padded[window_size..].iter().zip(&padded);
        let sums = changes.map(move |(entering, leaving)| {
            sum = sum + entering - leaving;
            sum
        });
        sums.collect()
    }

    /// Holds only the rows in the window, because a whole tray of them is several megabytes.
    fn vertical(self, rows: impl Iterator<Item = Row>, width: usize) -> impl Iterator<Item = Row> {
        let mut window = RowWindow::new(width, self.window_size());
        // A row's mean is known only when the window has passed it by `reach` rows.
        let padding = std::iter::repeat_n(vec![0.0; width], self.reach);
        rows.chain(padding)
            .map(move |row| window.advance(row))
            .skip(self.reach)
    }
}

/// The last few rows of a picture, with the mean of each column.
struct RowWindow {
    rows: VecDeque<Row>,
    means: Row,
    /// The share that one row has in a mean.
    weight: f32,
}

impl RowWindow {
    fn new(width: usize, height: usize) -> Self {
        Self {
            rows: VecDeque::from(vec![vec![0.0; width]; height]),
            means: vec![0.0; width],
            weight: 1.0 / height as f32,
        }
    }

    /// Replaces the oldest row by `entering`, and returns the new means in the oldest row's buffer.
    fn advance(&mut self, entering: Row) -> Row {
        let weight = self.weight;
        let mut leaving = self.rows.pop_front().unwrap_or_default();
        for ((mean, new), old) in self.means.iter_mut().zip(&entering).zip(&mut leaving) {
            *mean += (new - *old) * weight;
            *old = *mean;
        }
        self.rows.push_back(entering);
        leaving
    }
}
