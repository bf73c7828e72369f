//! The red banner across the top of the window that shows an error.

use super::{Viewport, rounded_rect};
use crate::geometry::{Color, Point, Rect};
use crate::library::FileDeps;
use crate::puzzle::Diagnostic;
use crate::render::text::{Anchor, Face};
use crate::render::{Item, palette};

/// The first of some warnings as one line for a toast. `None` if there are none.
pub fn one_line_summary(warnings: &[Diagnostic]) -> Option<String> {
    let first = warnings.first()?;
    Some(format!("⚠ {first}{}", and_more(warnings.len())))
}

/// What to add to the first of `count` messages: ` (and 2 more)`, or nothing if it is the only one.
fn and_more(count: usize) -> String {
    match count {
        0 | 1 => String::new(),
        _ => format!(" (and {} more)", count - 1),
    }
}

/// Draws the first of `errors`, or nothing if there is none.
///
/// If `sources` has the line that the error names, the banner quotes it. `consequence` says what
/// has become of the game, and is left out if there is no room for it.
pub fn draw(
    viewport: Viewport,
    errors: &[Diagnostic],
    sources: Option<&FileDeps>,
    consequence: &str,
) -> Vec<Item> {
    let Some(error) = errors.first() else {
        return Vec::new();
    };
    let zoom = viewport.zoom();
    let width = viewport.rect().width;
    let margin = 20.0 * zoom;
    let padding = 9.0 * zoom;
    let location_style = Face::Bold.style(13.5 * zoom, Color::WHITE);
    let message_style = Face::Plain.style(14.5 * zoom, Color::WHITE);
    let code_style = Face::Code.style(12.5 * zoom, Color::WHITE.with_alpha(0.9));
    let consequence_style = Face::Plain.style(13.0 * zoom, Color::WHITE.with_alpha(0.8));

    let heading = format!("⚠ {}{}", error.location, and_more(errors.len()));
    let location = location_style.wrap(&heading, width - 2.0 * margin, 3);
    let message = message_style.wrap(&error.message, width - 2.0 * margin, 4);
    let code = code_lines(error, sources);

    let message_top = padding + location.len() as f32 * location_style.line_height();
    let code_top = message_top + message.len() as f32 * message_style.line_height();
    let height = code_top + code.len() as f32 * code_style.line_height() + padding;

    let background = palette::ERROR.with_alpha(0.96);
    let mut items = vec![rounded_rect(
        Rect::new(0.0, 0.0, width, height),
        0.0,
        background,
    )];
    let first_line_width =
        location_style.width(&location[0]) + consequence_style.width(consequence);
    if first_line_width < width - 3.0 * margin {
        let right_end = Point::new(width - margin, padding + location_style.line_height() / 2.0);
        items.push(consequence_style.write(consequence, Anchor::End, right_end));
    }
    items.extend(location_style.paragraph(location, Point::new(margin, padding)));
    items.extend(message_style.paragraph(message, Point::new(margin, message_top)));
    items.extend(code_style.paragraph(code, Point::new(margin, code_top)));
    items
}

/// The line of the script that the error names, and then the calls that led to it.
fn code_lines(error: &Diagnostic, sources: Option<&FileDeps>) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(number) = error.location.line
        && let Some(text) = sources.and_then(|sources| sources.quote(&error.location))
    {
        lines.push(format!("{number:>4} │ {text}"));
    }
    lines.extend(error.traceback_lines());
    lines
}
