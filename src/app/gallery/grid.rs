//! Where cards lie on a page that may be millions of rows long. Nothing here goes through them one by one.

use std::ops::Range;

use super::card::{Format, TEXT_HEIGHT};
use crate::app::widgets::Viewport;
use crate::geometry::Rect;

// In points.
const NARROWEST: f32 = 178.0;
const GAP: f32 = 16.0;
const MARGIN: f32 = 30.0;
const HEADING: f32 = 44.0;
const BAR: f32 = 76.0;

/// The cards of one section. Cards are numbered on from one run to the next.
pub struct Run {
    pub cards: Range<usize>,
    /// Of its first row, on the page. An `f32` cannot tell pixels apart that far down.
    pub top: f64,
}

pub struct Grid {
    pub format: Format,
    pub columns: usize,
    /// The part of the window that scrolls.
    pub view: Rect,
    pub left: f32,
    pub runs: Vec<Run>,
    pub height: f64,
    gap: f32,
}

impl Grid {
    /// Each section as its number of cards, and whether it has a heading.
    pub fn new(viewport: Viewport, sections: impl Iterator<Item = (usize, bool)>) -> Self {
        let (window, skin) = (viewport.rect(), viewport.skin());
        let [gap, margin, bar] = [GAP, MARGIN, BAR].map(|points| (points * skin.zoom).round());
        let room = (window.width - 2.0 * margin + gap).max(1.0);
        let columns = ((room / (NARROWEST * skin.zoom + gap)) as usize).max(1);
        let width = (room / columns as f32 - gap).floor().max(1.0);
        let rect = Rect::new(
            0.0,
            0.0,
            width,
            (0.8 * width + TEXT_HEIGHT * skin.zoom).round(),
        );
        let (mut runs, mut first, mut height) = (Vec::new(), 0, f64::from(gap / 2.0).round());
        for (count, headed) in sections {
            height += f64::from((HEADING * skin.zoom).round()) * f64::from(headed && count > 0);
            runs.push(Run {
                cards: first..first + count,
                top: height,
            });
            first += count;
            height += count.div_ceil(columns) as f64 * f64::from(rect.height + gap);
        }
        let view = Rect {
            y: bar,
            height: (window.height - bar).max(0.0),
            ..window
        };
        Self {
            format: Format { rect, skin },
            columns,
            view,
            left: margin,
            runs,
            height: height + f64::from(gap),
            gap,
        }
    }

    pub fn count(&self) -> usize {
        self.runs.last().map_or(0, |run| run.cards.end)
    }

    pub fn pitch(&self) -> f64 {
        f64::from(self.format.rect.height + self.gap)
    }

    pub fn farthest_scroll(&self) -> f64 {
        (self.height - f64::from(self.view.height)).max(0.0)
    }

    /// A card's section, and its place among those shown there.
    pub fn locate(&self, card: usize) -> (usize, usize) {
        let section = self.runs.partition_point(|run| run.cards.end <= card);
        (section, card - self.runs[section].cards.start)
    }

    /// On the page.
    pub fn top_of(&self, card: usize) -> f64 {
        let (section, place) = self.locate(card);
        self.runs[section].top + (place / self.columns) as f64 * self.pitch()
    }

    /// In the window.
    pub fn rect_of(&self, card: usize, scroll: f64) -> Rect {
        let x = self.left
            + (self.locate(card).1 % self.columns) as f32 * (self.format.rect.width + self.gap);
        Rect {
            x,
            y: self.view.y + (self.top_of(card) - scroll).round() as f32,
            ..self.format.rect
        }
    }

    /// The cards that are in view or within `rows` of it.
    pub fn near(&self, scroll: f64, rows: f64) -> Range<usize> {
        let above = |level: f64| {
            let in_run = |run: &Run| {
                (((level - run.top) / self.pitch()).ceil() as usize * self.columns)
                    .min(run.cards.len())
            };
            self.runs.iter().map(in_run).sum()
        };
        above(scroll - (1.0 + rows) * self.pitch())
            ..above(scroll + f64::from(self.view.height) + rows * self.pitch())
    }

    /// The card in the same column of the next row, or of the one before.
    pub fn next_row(&self, card: usize, down: bool) -> usize {
        let (section, place) = self.locate(card);
        let (column, row_start) = (place % self.columns, card - place % self.columns);
        let row_end = (row_start + self.columns).min(self.runs[section].cards.end);
        let other = if down {
            Some(row_end).filter(|&next| next < self.count())
        } else {
            row_start.checked_sub(1)
        };
        other.map_or(card, |other| {
            let (section, place) = self.locate(other);
            (other - place % self.columns + column).min(self.runs[section].cards.end - 1)
        })
    }
}
