//! Describes the gallery's widgets, and draws it.

use super::card_cache::CardCache;
use super::card_face::file_name;
use super::continue_bar::ContinueBar;
use super::grid::Grid;
use super::listing::OWN_PICTURE;
use super::overview::Overview;
use crate::app::command::Command;
use crate::app::screens::top_bar::{self, TopBar};
use crate::app::view_context::ViewContext;
use crate::geometry::{Point, Rect};
use crate::library::Collection;
use crate::puzzle::printable;
use crate::render::Item;
use crate::render::icon::Icon;
use crate::render::text::Anchor;
use crate::solver::format_count;
use crate::ui::widgets::{Control, List, ListItem, TextBuffer, TextField, Widget, WidgetId};
use crate::ui::{UiStyle, progress_bar};

/// The id of the text field that filters the cards.
pub const FILTER: WidgetId = WidgetId::new("filter");
const CARDS: WidgetId = WidgetId::new("cards");
const SCROLLBAR: WidgetId = WidgetId::new("scrollbar");

/// The commands that have buttons in the top bar, besides those of the toolbar.
const TOOLBAR_EXTRAS: &[Command] = &[Command::ChooseFile];

// These sizes are in points.
const PROGRESS_WIDTH: f32 = 170.0;
const MAX_FILTER_WIDTH: f32 = 280.0;
const MIN_THUMB_LENGTH: f32 = 40.0;

/// The parts of the gallery that drawing needs, at one moment.
pub struct GalleryView<'a> {
    /// The cards.
    pub cards: &'a CardCache,
    /// Where the cards lie.
    pub grid: &'a Grid,
    /// The recent puzzles, and the progress through each section.
    pub overview: &'a Overview,
    /// What has been typed in the filter.
    pub filter: &'a TextBuffer,
    /// The number of the card that is selected.
    pub selected: Option<usize>,
    /// The scroll position that is shown.
    pub scroll: f64,
    /// How many files have been examined, while the puzzles are being listed for the first time.
    pub examined_files: Option<usize>,
}

impl GalleryView<'_> {
    /// The list of cards, its scrollbar, and the widgets above them, in the order that Tab takes.
    pub fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let mut widgets = vec![self.card_list(), self.scrollbar()];
        widgets.extend(self.continue_bar(view).widgets);
        let mut top_bar = TopBar::new(view, TOOLBAR_EXTRAS);
        widgets.push(self.filter_field(take_filter_area(&mut top_bar, self.style())));
        widgets.extend(top_bar.buttons.into_iter().map(Widget::focusable));
        widgets
    }

    /// Draws the page and the top bar.
    pub fn draw(&self, view: &ViewContext) -> Vec<Item> {
        let mut items = self.draw_headings();
        for card in self.grid.cards_in_view(self.scroll) {
            items.extend(self.draw_card(card));
        }
        if self.grid.card_count() == 0 {
            items.push(self.draw_empty_message(view));
        }
        for item in &mut items {
            item.clip = Some(self.grid.view.into());
        }
        let mut top_bar = TopBar::new(view, TOOLBAR_EXTRAS);
        take_filter_area(&mut top_bar, self.style());
        items.push(top_bar.draw_title(&printable(&self.cards.catalogue().title)));
        items.extend(self.continue_bar(view).items);
        items.extend(view.draw_widgets(&self.widgets(view)));
        items
    }

    fn style(&self) -> UiStyle {
        self.grid.card_style.ui
    }

    fn card_list(&self) -> Widget {
        let item = |index| ListItem {
            index,
            rect: self.grid.rect_of(index, self.scroll),
        };
        let list = List {
            items: self.grid.cards_in_view(self.scroll).map(item).collect(),
            selected: self.selected,
        };
        Widget::new(
            CARDS,
            "Puzzles",
            self.grid.view,
            self.style(),
            Control::List(list),
        )
    }

    fn scrollbar(&self) -> Widget {
        let grid = self.grid;
        let rect = Rect {
            x: grid.view.width - grid.margin,
            width: grid.margin,
            ..grid.view
        };
        let share_in_view = grid.view.height / grid.height as f32;
        let control = Control::Scrollbar {
            value: (self.scroll / grid.max_scroll().max(1.0)) as f32,
            thumb_length: (share_in_view * rect.height).max(MIN_THUMB_LENGTH * self.style().zoom),
        };
        Widget::new(SCROLLBAR, "Scroll", rect, self.style(), control)
            .enabled(grid.max_scroll() > 0.0)
    }

    fn continue_bar(&self, view: &ViewContext) -> ContinueBar {
        if !self.grid.kind.has_continue_bar {
            return ContinueBar::default();
        }
        let area = top_bar::area_below(self.grid.viewport);
        ContinueBar::new(&self.overview.recent, area, view)
    }

    fn filter_field(&self, rect: Rect) -> Widget {
        let field = TextField {
            buffer: self.filter.clone(),
            icon: Icon::Search,
            note: self.grid.card_count().to_string(),
        };
        Widget::new(
            FILTER,
            "Type to filter",
            rect,
            self.style(),
            Control::TextField(field),
        )
    }

    /// Draws the heading of each section in view, with the progress through it.
    fn draw_headings(&self) -> Vec<Item> {
        if self.cards.is_filtered() {
            return Vec::new();
        }
        let grid = self.grid;
        let style = self.style();
        let near_view = grid.view.inset(-30.0 * style.zoom);
        let mut items = Vec::new();
        let sections = grid.sections.iter().zip(&self.cards.catalogue().sections);
        for (index, (layout, section)) in sections.enumerate() {
            let first_row_top = grid.view.y + (layout.top - self.scroll) as f32;
            let start = Point::new(grid.margin, first_row_top - 22.0 * style.zoom);
            if layout.cards.is_empty() || section.title.is_empty() || !near_view.contains(start) {
                continue;
            }
            let bar_width = PROGRESS_WIDTH * style.zoom;
            let gap = 20.0 * style.zoom;
            let title_style = style.heading(19.0);
            let room = grid.view.width - 2.0 * grid.margin - bar_width - gap;
            let title = title_style
                .wrap(&printable(&section.title), room, 1)
                .concat();
            let bar_left = start.x + title_style.width(&title) + gap;
            items.push(title_style.write(title, Anchor::Start, start));
            if let Some(&Some(progress)) = self.overview.progress.get(index) {
                let strip = Rect::new(bar_left, start.y + style.zoom, bar_width, 0.0);
                items.extend(progress_bar::draw(progress, strip, style));
            }
        }
        items
    }

    /// Draws a card's picture or, until that is ready, a blank card with the puzzle's name.
    fn draw_card(&self, card: usize) -> Vec<Item> {
        let rect = self.grid.rect_of(card, self.scroll);
        let name = self.cards.name(self.grid.place_of(card));
        if let Some(picture) = self.cards.picture(&name)
            && picture.style.rect == self.grid.card_style.rect
        {
            return vec![picture.drawing.at(rect.origin())];
        }
        if name == OWN_PICTURE {
            return vec![self.style().card(rect)];
        }
        let text_style = self.style().muted(12.5);
        let label = text_style
            .wrap(&file_name(&name), 0.86 * rect.width, 1)
            .concat();
        vec![
            self.style().card(rect),
            text_style.write(label, Anchor::Middle, rect.centre()),
        ]
    }

    fn draw_empty_message(&self, view: &ViewContext) -> Item {
        let message = match self.examined_files {
            Some(count) => {
                let count = format_count(count as u64);
                let cancel = view.shortcut_text(Command::Cancel);
                format!("Looking for puzzles: {count} files so far. {cancel} cancels.")
            }
            None => self.why_there_are_no_cards().to_owned(),
        };
        let style = self.style().muted(17.0);
        let style = style.fitted(&message, 0.9 * self.grid.view.width);
        style.write(message, Anchor::Middle, self.grid.view.centre())
    }

    fn why_there_are_no_cards(&self) -> &'static str {
        if self.filter.text().is_empty() {
            return "There is no puzzle here yet.";
        }
        match &self.cards.catalogue().collection {
            _ if self.cards.is_loading() => "Looking…",
            _ if self.cards.searches_all_text() => "No puzzle matches.",
            Collection::Pack(_) => "This pack is too large to search. Type a puzzle's number.",
            _ => "No file name matches. Among so many puzzles, titles are not searched.",
        }
    }
}

/// Takes the right end of the bar's middle for the filter, and leaves the rest to the title.
fn take_filter_area(top_bar: &mut TopBar, style: UiStyle) -> Rect {
    let middle = top_bar.middle;
    let width = (0.5 * middle.width).min(MAX_FILTER_WIDTH * style.zoom);
    top_bar.middle.width = (middle.width - width - 10.0 * style.zoom).max(0.0);
    Rect {
        x: middle.right() - width,
        width,
        ..middle
    }
}
