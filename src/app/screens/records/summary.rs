//! The cards at the top of the records page: the bests and the averages.

use crate::board::Metric;
use crate::geometry::{Point, Rect};
use crate::render::Item;
use crate::render::text::Anchor;
use crate::session::statistics::{self, AVERAGE_SIZES, Best};
use crate::store::Win;
use crate::ui::{UiStyle, wording};

/// The height of a card, in points.
pub const CARD_HEIGHT: f32 = 84.0;

/// What a card shows while the player has too few wins for its figure.
const NO_VALUE: &str = "–";

/// One figure about all the wins of a puzzle.
pub struct StatisticCard {
    caption: String,
    value: Option<String>,
    note: String,
}

/// The best count, the best time, and the best of each average.
pub fn statistics(wins: &[Win], metric: Metric, par: Option<u32>) -> Vec<StatisticCard> {
    let best = Best::of(wins, metric);
    let mut statistics = vec![
        StatisticCard {
            caption: format!("FEWEST {}", metric.name().to_uppercase()),
            value: best.map(|best| best.length.to_string()),
            note: par.map(|par| format!("par {par}")).unwrap_or_default(),
        },
        StatisticCard {
            caption: "BEST TIME".into(),
            value: best
                .and_then(|best| best.milliseconds)
                .map(wording::win_time),
            note: String::new(),
        },
    ];
    for size in AVERAGE_SIZES {
        let note = match statistics::average_time(wins, size) {
            Some(latest) => format!("latest {}", wording::win_time(latest)),
            None => format!("after {size} timed wins"),
        };
        statistics.push(StatisticCard {
            caption: format!("BEST AVERAGE OF {size}"),
            value: statistics::best_average_time(wins, size).map(wording::win_time),
            note,
        });
    }
    statistics
}

impl StatisticCard {
    /// Draws the figure on a card that fills `rect`.
    pub fn draw(&self, rect: Rect, style: UiStyle) -> Vec<Item> {
        let inner = rect.inset(12.0 * style.zoom);
        let lines = [
            (style.caption(), self.caption.as_str(), 6.0),
            (
                style.bold(23.0),
                self.value.as_deref().unwrap_or(NO_VALUE),
                30.0,
            ),
            (style.muted(12.0), self.note.as_str(), 54.0),
        ];
        let mut items = vec![style.card(rect)];
        for (text_style, text, points_down) in lines {
            let start = Point::new(inner.x, inner.y + points_down * style.zoom);
            items.push(
                text_style
                    .fitted(text, inner.width)
                    .write(text, Anchor::Start, start),
            );
        }
        items
    }
}
