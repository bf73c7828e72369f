//! Turns a drag into scrolling, and scrolling into whole pages.

use super::command::Command;
use super::event::PointerEvent;

/// How far a press must move up or down before it scrolls and is no click, in points.
const DRAG_THRESHOLD: f32 = 10.0;
/// How much of a touchpad's scrolling turns one page, in points.
const POINTS_PER_PAGE: f32 = 100.0;

/// A press that scrolls its screen once it has moved far enough.
#[derive(Clone, Copy, Debug)]
pub struct DragScroll {
    /// The height of the pointer that the screen has been scrolled to follow.
    y: f32,
    has_begun: bool,
}

impl DragScroll {
    /// A press at the height `y`, which has not scrolled yet.
    pub fn new(y: f32) -> Self {
        Self {
            y,
            has_begun: false,
        }
    }

    /// How many pixels to scroll downwards, now that the pointer is at the height `y`. `None` means
    /// that the press may still be a click.
    pub fn follow(&mut self, y: f32, zoom: f32) -> Option<f32> {
        let distance = self.y - y;
        if !self.has_begun && distance.abs() < DRAG_THRESHOLD * zoom {
            return None;
        }
        self.has_begun = true;
        self.y = y;
        Some(distance)
    }
}

/// Adds up the small steps of a touchpad or a smooth wheel, for a screen that shows whole pages.
#[derive(Default)]
pub struct PageScroll {
    /// How much of a page has been scrolled downwards since one was last turned.
    share_of_page: f32,
}

impl PageScroll {
    /// Adds a pointer event. If that completes a page, it returns the command that turns it.
    pub fn add(&mut self, event: PointerEvent, zoom: f32) -> Option<Command> {
        let step = match event {
            PointerEvent::Scroll(lines) => lines,
            PointerEvent::ScrollPixels(pixels) => pixels / (POINTS_PER_PAGE * zoom),
            _ => return None,
        };
        let has_reversed = step * self.share_of_page < 0.0;
        if has_reversed {
            self.share_of_page = 0.0;
        }
        self.share_of_page += step;
        if self.share_of_page.abs() < 1.0 {
            return None;
        }
        self.share_of_page = 0.0;
        Some(Command::Page {
            forward: step > 0.0,
        })
    }
}
