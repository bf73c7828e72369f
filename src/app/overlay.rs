//! What floats above a screen: a line of advice, and the banner for a script's faults.

use super::widgets::{Viewport, card};
use crate::geometry::Color;
use crate::geometry::{Point, Rect};
use crate::library::FileDeps;
use crate::puzzle::Diagnostic;
use crate::render::text::{Anchor, Face, TextStyle};
use crate::render::{Drawing, Item, Outline, palette};

pub fn hint(viewport: Viewport, at: Point, text: &str) -> Item {
    pill(
        viewport,
        at,
        text,
        Face::Plain.style(14.5 * viewport.zoom(), palette::TEXT),
        palette::OVERLAY,
    )
}

/// Centred on `at`, or as near as the window allows.
pub fn pill(viewport: Viewport, at: Point, text: &str, style: TextStyle, color: Color) -> Item {
    let zoom = viewport.zoom();
    let lines = style.wrap(text, 2.0 * at.x - 60.0 * zoom, 3);
    let width = lines
        .iter()
        .map(|line| style.width(line))
        .fold(0.0, f32::max)
        + 44.0 * zoom;
    let height = lines.len() as f32 * style.line_height() + 18.0 * zoom;
    let (rect, radius) = (Rect::centred(Point::default(), width, height), 21.0 * zoom);
    let (outline, shade) = (Outline::rect(rect, radius), Color::BLACK.with_alpha(0.5));
    let shadow = Drawing::Shadow {
        outline,
        color: shade,
        blur: (10.0 * zoom).into(),
    };
    let mut items = vec![
        shadow.at(Point::new(0.0, 3.0 * zoom)),
        card(rect, radius, color),
    ];
    for (line, index) in lines.into_iter().zip(0u8..) {
        let level = rect.y + 9.0 * zoom + (f32::from(index) + 0.5) * style.line_height();
        items.push(style.write(line, Anchor::Middle, Point::new(0.0, level)));
    }
    Drawing::group(items).at(Point::new(
        at.x,
        at.y.min(viewport.rect().height - height / 2.0 - 6.0 * zoom),
    ))
}

/// Across the top of the window. `status` says what has become of the game under it.
pub fn banner(
    viewport: Viewport,
    diagnostics: &[Diagnostic],
    sources: Option<&FileDeps>,
    status: &str,
) -> Vec<Item> {
    let Some(
        diagnostic @ Diagnostic {
            location, message, ..
        },
    ) = diagnostics.first()
    else {
        return Vec::new();
    };
    let (zoom, width) = (viewport.zoom(), viewport.rect().width);
    let (strong, plain) = (
        Face::Bold.style(13.5 * zoom, Color::WHITE),
        Face::Plain.style(14.5 * zoom, Color::WHITE),
    );
    let (margin, padding) = (20.0 * zoom, 9.0 * zoom);
    let more = if diagnostics.len() > 1 {
        format!(" (and {} more)", diagnostics.len() - 1)
    } else {
        String::new()
    };
    let place = strong.wrap(&format!("⚠ {location}{more}"), width - 2.0 * margin, 3);
    let cause = plain.wrap(message, width - 2.0 * margin, 4);
    let middle = padding + place.len() as f32 * strong.line_height();
    let code = Face::Code.style(12.5 * zoom, Color::WHITE.with_alpha(0.9));
    let quote = sources
        .and_then(|it| it.quote(location))
        .zip(location.line)
        .map(|(text, line)| format!("{line:>4} │ {text}"));
    let calls: Vec<String> = quote.into_iter().chain(diagnostic.calls()).collect();
    let lower = middle + cause.len() as f32 * plain.line_height();
    let height = lower + calls.len() as f32 * code.line_height() + padding;
    let mut items = vec![card(
        Rect::new(0.0, 0.0, width, height),
        0.0,
        palette::ERROR.with_alpha(0.96),
    )];
    let quiet = Face::Plain.style(13.0 * zoom, Color::WHITE.with_alpha(0.8));
    if strong.width(&place[0]) + quiet.width(status) < width - 3.0 * margin {
        items.push(quiet.write(
            status,
            Anchor::End,
            Point::new(width - margin, padding + strong.line_height() / 2.0),
        ));
    }
    items.extend(strong.paragraph(place, Point::new(margin, padding)));
    items.extend(plain.paragraph(cause, Point::new(margin, middle)));
    items.extend(code.paragraph(calls, Point::new(margin, lower)));
    items
}
