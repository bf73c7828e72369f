//! Says how the game stands, if that needs saying.

use super::layout::Layout;
use super::panel::clock_face;
use super::table::Table;
use crate::app::overlay;
use crate::game::Origin;
use crate::puzzle::Outcome;
use crate::render::text::Face;
use crate::render::{Item, theme};
use crate::tween::Time;

pub fn draw(layout: &Layout, table: &Table, now: Time) -> Option<Item> {
    let (game, count) = (table.game(), table.count());
    let about = &game.puzzle().about;
    if let Some(celebration) = table.celebration() {
        let feat = match about.par {
            _ if game.hints() > 0 => ", with hints",
            Some(par) if count < par => ", under par",
            Some(par) if count == par => ", at par",
            _ => "",
        };
        let text = format!(
            "★  Solved in {}{feat}  ·  {}",
            about.metric.phrase(count),
            clock_face(game.elapsed(now))
        );
        let pill = overlay::pill(
            layout.viewport,
            layout.notices(),
            &text,
            Face::Bold.style(17.0 * layout.skin.zoom, theme::GOLD.ink()),
            theme::GOLD,
        );
        return Some(Item { opacity: celebration.entrance(now), ..pill });
    }
    match (game.outcome(), game.origin()) {
        (Outcome::Lost, _) => Some(overlay::hint(
            layout.viewport,
            layout.notices(),
            "There is no winning from here. Undo, or restart.",
        )),
        (_, Origin::Revealed) => Some(overlay::hint(
            layout.viewport,
            layout.notices(),
            "Free play from the solved picture. R returns to the puzzle.",
        )),
        _ => None,
    }
}
