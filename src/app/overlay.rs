//! Draws what floats above everything else: hints, the verdict, and the banner for a script's faults.

use super::layout::Layout;
use super::panel::{card, clock_face};
use super::play::Play;
use crate::board::{Point, Rect};
use crate::game::Origin;
use crate::puzzle::{Color, Fault, Outcome};
use crate::render::text::{Anchor, Face, Style};
use crate::render::{Drawing, Item, Outline, theme};
use crate::tween::Time;

pub fn hint(layout: &Layout, text: &str) -> Item {
    pill(layout, text, Face::Plain.style(14.5 * layout.zoom, theme::TEXT), theme::NOTICE)
}

/// How the game stands, if that needs saying.
pub fn verdict(layout: &Layout, play: &Play, now: Time) -> Option<Item> {
    let (game, count) = (play.game(), play.count());
    let about = &game.puzzle().about;
    if let Some(celebration) = play.celebration() {
        let feat = match about.par {
            Some(par) if count < par => ", under par",
            Some(par) if count == par => ", at par",
            _ => "",
        };
        let text = format!(
            "★  Solved in {}{feat}  ·  {}",
            about.metric.phrase(count),
            clock_face(game.elapsed(now))
        );
        let pill = pill(layout, &text, Face::Bold.style(17.0 * layout.zoom, theme::GOLD.ink()), theme::GOLD);
        return Some(Item { opacity: celebration.entrance(now), ..pill });
    }
    match (game.outcome(), game.origin()) {
        (Outcome::Lost, _) => Some(hint(layout, "There is no winning from here. Undo, or restart.")),
        (_, Origin::Revealed) => {
            Some(hint(layout, "Free play from the solved picture. R returns to the puzzle."))
        }
        _ => None,
    }
}

/// On the lower rim, where it hides the least.
fn pill(layout: &Layout, text: &str, style: Style, color: Color) -> Item {
    let (zoom, window) = (layout.zoom, Point::new(layout.size.width as f32, layout.size.height as f32));
    let lines = style.wrap(text, 2.0 * layout.board.centre().x - 60.0 * zoom, 3);
    let width = lines.iter().map(|line| style.width(line)).fold(0.0, f32::max) + 44.0 * zoom;
    let height = lines.len() as f32 * style.line_height() + 18.0 * zoom;
    let (rect, radius) = (Rect::centred(Point::default(), width, height), 21.0 * zoom);
    let (outline, shade) = (Outline::rect(rect, radius), Color::BLACK.with_alpha(0.5));
    let shadow = Drawing::Shadow { outline, color: shade, blur: (10.0 * zoom).into() };
    let mut items = vec![shadow.at(Point::new(0.0, 3.0 * zoom)), card(rect, radius, color)];
    for (line, index) in lines.into_iter().zip(0u8..) {
        let level = rect.y + 9.0 * zoom + (f32::from(index) + 0.5) * style.line_height();
        items.push(style.write(line, Anchor::Middle, Point::new(0.0, level)));
    }
    let level = (layout.board.bottom() + 4.0 * zoom).min(window.y - height / 2.0 - 6.0 * zoom);
    Drawing::group(items).at(Point::new(layout.board.centre().x, level))
}

/// Across the top of the window. `stale` says that the game under it is from an earlier save.
pub fn banner(layout: &Layout, faults: &[Fault], stale: bool) -> Vec<Item> {
    let Some(Fault { site, message }) = faults.first() else { return Vec::new() };
    let (zoom, width) = (layout.zoom, layout.size.width as f32);
    let (strong, plain) =
        (Face::Bold.style(13.5 * zoom, Color::WHITE), Face::Plain.style(14.5 * zoom, Color::WHITE));
    let (margin, padding) = (20.0 * zoom, 9.0 * zoom);
    let more = if faults.len() > 1 { format!(" (and {} more)", faults.len() - 1) } else { String::new() };
    let status = if stale { "The last good version is still in play." } else { "The board is as it was." };

    let place = strong.wrap(&format!("⚠ {site}{more}"), width - 2.0 * margin, 3);
    let cause = plain.wrap(message, width - 2.0 * margin, 4);
    let middle = padding + place.len() as f32 * strong.line_height();
    let height = middle + cause.len() as f32 * plain.line_height() + padding;
    let mut items = vec![card(Rect::new(0.0, 0.0, width, height), 0.0, theme::ALARM.with_alpha(0.96))];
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
    items
}
