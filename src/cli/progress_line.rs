//! The line on standard error that shows how far a long job has come.
//!
//! It is drawn only if standard error is a terminal. Anything that is printed while a job runs must
//! go through [`suspend`], so that it is not mixed with the line.

use std::sync::LazyLock;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

/// Draws whichever progress line exists, so that code which prints need not know of it.
static DISPLAY: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// The number of equal parts into which a bar divides its job.
const BAR_STEPS: u64 = 1000;

/// A progress line. It appears when it is first updated, and is erased when it is dropped.
pub struct ProgressLine(ProgressBar);

impl ProgressLine {
    /// Creates a line of text, for a job of unknown length.
    pub fn text() -> Self {
        Self::from_template("{wide_msg}")
    }

    /// Creates a bar with a percentage, for a job of known length.
    pub fn bar() -> Self {
        Self::from_template("{bar:30} {percent:>3} %")
    }

    fn from_template(template: &'static str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is a constant");
        Self(DISPLAY.add(ProgressBar::new(BAR_STEPS).with_style(style)))
    }

    /// Replaces the text of a line made by [`Self::text`].
    pub fn set_text(&self, text: String) {
        self.0.set_message(text);
    }

    /// Sets how much of a line made by [`Self::bar`] is filled, from 0 to 1.
    pub fn set_fraction(&self, fraction: f32) {
        self.0.set_position((fraction * BAR_STEPS as f32) as u64);
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        DISPLAY.remove(&self.0);
    }
}

/// Erases the progress line, if there is one, calls `print`, and draws the line again.
///
/// This holds a lock, so `print` must not call `suspend` itself.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    DISPLAY.suspend(print)
}
