//! `RecordsScreen`: lays out the records page, and takes its input.

use std::ops::Range;
use std::sync::Arc;
use std::time::SystemTime;

use super::summary::{self, StatisticCard};
use super::table::Row;
use crate::app::command::{Command, ScreenId};
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::screens::play::{PlayScreen, ReplayScreen};
use crate::app::screens::top_bar::{self, TopBar};
use crate::app::view_context::ViewContext;
use crate::game::Game;
use crate::geometry::Rect;
use crate::puzzle::Puzzle;
use crate::render::Item;
use crate::render::text::Anchor;
use crate::session::statistics::Best;
use crate::session::{moves_in_history, replay_win};
use crate::store::Win;
use crate::ui::widgets::{Action, Control, List, ListItem, Widget, WidgetEvent, WidgetId};
use crate::ui::{Arrow, Column, UiStyle, Viewport};

/// The id of the records page.
pub const ID: ScreenId = ScreenId("records");

const WINS: WidgetId = WidgetId::new("wins");
const SCROLLBAR: WidgetId = WidgetId::new("scrollbar");

// These sizes are in points.
const ROW_HEIGHT: f32 = 38.0;
const ROW_GAP: f32 = 5.0;
const MIN_THUMB_LENGTH: f32 = 40.0;

/// How many rows one line of the mouse wheel scrolls.
const ROWS_PER_WHEEL_LINE: f32 = 3.0;

const NO_REPLAY: &str = "The moves of this win were not saved, or no longer fit the puzzle.";

/// Opens the records of the puzzle that is played on `from`.
pub fn open(from: &dyn Screen, context: &mut Context) {
    let Some(play) = from.downcast::<PlayScreen>() else {
        return;
    };
    let wins = play.wins();
    let metadata = &play.game().puzzle().metadata;
    context.push(RecordsScreen {
        game: Arc::new(play.game().clone()),
        wins: wins.iter().rev().cloned().collect(),
        best: Best::of(wins, metadata.metric),
        statistics: summary::statistics(wins, metadata.metric, metadata.par),
        opened_at: SystemTime::now(),
        selected: 0,
        scroll: 0.0,
    });
}

struct RecordsScreen {
    /// The game in play, whose history has the moves of some older wins.
    game: Arc<Game>,
    /// The wins, the latest first.
    wins: Vec<Win>,
    best: Option<Best>,
    statistics: Vec<StatisticCard>,
    opened_at: SystemTime,
    /// The index of the win that Enter replays.
    selected: usize,
    /// How many rows are above the first one in view. A touchpad scrolls by parts of a row.
    scroll: f32,
}

/// Where everything is, in pixels.
struct Page {
    style: UiStyle,
    cards: Vec<Rect>,
    list: Rect,
    row_pitch: f32,
    /// How many rows there is room for.
    capacity: usize,
}

impl RecordsScreen {
    fn page(&self, viewport: Viewport) -> Page {
        let style = viewport.style();
        let area = top_bar::area_below(viewport);
        let mut column = Column::new(area, style);
        let per_row = if viewport.is_wide() { 4 } else { 2 };
        let cards = column.grid(self.statistics.len(), per_row, summary::CARD_HEIGHT);
        column.skip(6.0);
        let list = column.take((area.bottom() - column.next.y).max(0.0));
        let row_pitch = ((ROW_HEIGHT + ROW_GAP) * style.zoom).round().max(1.0);
        Page {
            style,
            cards,
            list,
            row_pitch,
            capacity: ((list.height / row_pitch) as usize).max(1),
        }
    }

    fn max_scroll(&self, page: &Page) -> f32 {
        self.wins.len().saturating_sub(page.capacity) as f32
    }

    fn rows_in_view(&self, page: &Page) -> Range<usize> {
        let first = self.scroll.min(self.max_scroll(page)).round() as usize;
        first..(first + page.capacity).min(self.wins.len())
    }

    fn list_items(&self, page: &Page) -> Vec<ListItem> {
        let rows = self.rows_in_view(page).enumerate();
        let item = |(place, index): (usize, usize)| ListItem {
            index,
            rect: Rect {
                y: page.list.y + place as f32 * page.row_pitch,
                height: (ROW_HEIGHT * page.style.zoom).round(),
                ..page.list
            },
        };
        rows.map(item).collect()
    }

    fn scrollbar(&self, page: &Page) -> Widget {
        let zoom = page.style.zoom;
        let rect = Rect {
            x: page.list.right(),
            width: top_bar::MARGIN * zoom,
            ..page.list
        };
        let share_in_view = page.capacity as f32 / self.wins.len().max(1) as f32;
        let control = Control::Scrollbar {
            value: (self.scroll / self.max_scroll(page).max(1.0)).min(1.0),
            thumb_length: (share_in_view * rect.height).max(MIN_THUMB_LENGTH * zoom),
        };
        Widget::new(SCROLLBAR, "Scroll", rect, page.style, control).enabled(share_in_view < 1.0)
    }

    fn row(&self, index: usize) -> Row<'_> {
        let win = &self.wins[index];
        Row {
            win,
            number: self.wins.len() - index,
            metadata: &self.game.puzzle().metadata,
            best: self.best,
            can_replay: win.replay.is_some() || moves_in_history(win, &self.game).is_some(),
            today: self.opened_at,
        }
    }

    /// Selects a win and scrolls it into view.
    fn select(&mut self, index: usize, page: &Page) {
        self.selected = index.min(self.wins.len().saturating_sub(1));
        let least = (self.selected + 1).saturating_sub(page.capacity);
        self.scroll = self.scroll.clamp(least as f32, self.selected as f32);
    }

    fn replay_selected(&self, context: &mut Context) {
        let Some(win) = self.wins.get(self.selected).cloned() else {
            return;
        };
        let game = self.game.clone();
        let store = context.env.store.clone();
        let number = self.wins.len() - self.selected;
        let title = format!("{}: win {number}", describe(game.puzzle()));
        let work = move || Ok(replay_win(&win, &game, store.as_ref()));
        context.load("the replay", work, |replayed, context| match replayed {
            Some(game) => context.push(ReplayScreen::new(game, title, context.env)),
            None => context.show_toast(NO_REPLAY),
        });
    }
}

/// The puzzle's title, with the values of its params, since each choice has records of its own.
fn describe(puzzle: &Puzzle) -> String {
    let title = puzzle.metadata.numbered_title();
    let params = puzzle.params.iter();
    let choices: Vec<String> = params
        .map(|param| format!("{} {}", param.name.replace('_', " "), param.value))
        .collect();
    if choices.is_empty() {
        title
    } else {
        format!("{title} ({})", choices.join(", "))
    }
}

impl Screen for RecordsScreen {
    fn id(&self) -> ScreenId {
        ID
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let page = self.page(view.env.viewport);
        let list = Control::List(List {
            items: self.list_items(&page),
            selected: Some(self.selected),
        });
        // The rings around the rows reach a little past them.
        let list_area = page.list.inset(-2.0 * page.style.zoom);
        let mut widgets = TopBar::new(view, &[]).buttons;
        widgets.push(Widget::new(WINS, "Wins", list_area, page.style, list));
        widgets.push(self.scrollbar(&page));
        widgets
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        let page = self.page(view.env.viewport);
        let title = format!("Records: {}", describe(self.game.puzzle()));
        let mut items = vec![TopBar::new(view, &[]).draw_title(&title)];
        for (statistic, &rect) in self.statistics.iter().zip(&page.cards) {
            items.extend(statistic.draw(rect, page.style));
        }
        for item in self.list_items(&page) {
            items.extend(self.row(item.index).draw(item.rect, page.style));
        }
        if self.wins.is_empty() {
            let message = "Your wins of this puzzle will be listed here.";
            let style = page.style.muted(17.0).fitted(message, page.list.width);
            items.push(style.write(message, Anchor::Middle, page.list.centre()));
        }
        items.extend(view.draw_widgets(&self.widgets(view)));
        items
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        let page = self.page(context.env.viewport);
        let selected = self.selected;
        match command {
            Command::Back => context.pop(),
            Command::Activate => self.replay_selected(context),
            Command::Arrow(Arrow::Up) => self.select(selected.saturating_sub(1), &page),
            Command::Arrow(_) => self.select(selected + 1, &page),
            Command::Page { forward: true } => self.select(selected + page.capacity, &page),
            Command::Page { .. } => self.select(selected.saturating_sub(page.capacity), &page),
            Command::First => self.select(0, &page),
            Command::Last => self.select(usize::MAX, &page),
            _ => {}
        }
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        match event.action {
            Action::Chosen(index) => {
                self.selected = index;
                self.replay_selected(context);
            }
            Action::Slid(share) => {
                self.scroll = share * self.max_scroll(&self.page(context.env.viewport));
            }
            _ => {}
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        let page = self.page(context.env.viewport);
        let rows = match event {
            PointerEvent::Scroll(lines) => lines * ROWS_PER_WHEEL_LINE,
            PointerEvent::ScrollPixels(pixels) => pixels / page.row_pitch,
            _ => return,
        };
        self.scroll = (self.scroll + rows).clamp(0.0, self.max_scroll(&page));
    }

    fn scrolls_by_dragging(&self) -> bool {
        true
    }
}
