//! Describes the gallery's widgets, and draws it.

use super::card::file_name;
use super::card_cache::CardCache;
use super::grid::Grid;
use crate::app::command::Command;
use crate::app::view_context::ViewContext;
use crate::geometry::{Point, Rect};
use crate::library::Collection;
use crate::puzzle::printable;
use crate::render::Item;
use crate::render::icon::Icon;
use crate::render::text::Anchor;
use crate::solver::format_count;
use crate::ui::UiStyle;
use crate::ui::widgets::{Control, List, ListItem, TextBuffer, TextField, Widget, WidgetId};

/// The id of the text field that filters the cards.
pub const FILTER: WidgetId = WidgetId::new("filter");
const CARDS: WidgetId = WidgetId::new("cards");
const SCROLLBAR: WidgetId = WidgetId::new("scrollbar");

// These sizes are in points.
const BUTTON_SIDE: f32 = 40.0;
const BUTTON_GAP: f32 = 8.0;
const MAX_FILTER_WIDTH: f32 = 280.0;
const MIN_THUMB_LENGTH: f32 = 40.0;

/// The parts of the gallery that drawing needs, at one moment.
pub struct GalleryView<'a> {
    /// The cards.
    pub cards: &'a CardCache,
    /// Where the cards lie.
    pub grid: &'a Grid,
    /// What has been typed in the filter.
    pub filter: &'a TextBuffer,
    /// The number of the card that is selected.
    pub selected: Option<usize>,
    /// The scroll position that is shown.
    pub scroll: f64,
    /// How many files have been examined, while the puzzles are being listed for the first time.
    pub examined_files: Option<usize>,
}

/// The row above the cards.
struct TopBar {
    widgets: Vec<Widget>,
    title: Rect,
}

impl GalleryView<'_> {
    /// The list of cards, its scrollbar, and the widgets of the top bar.
    pub fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let mut widgets = vec![self.card_list(), self.scrollbar()];
        widgets.extend(self.top_bar(view).widgets);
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
        items.push(self.draw_title(self.top_bar(view).title));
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

    /// The back button on the left, the toolbar on the right, and the title and filter between.
    fn top_bar(&self, view: &ViewContext) -> TopBar {
        let style = self.style();
        let zoom = style.zoom;
        let side = BUTTON_SIDE * zoom;
        let square_at = |x: f32| Rect::new(x.round(), (20.0 * zoom).round(), side, side);
        let back = square_at(self.grid.margin);
        let mut widgets = Vec::new();
        if let Some(spec) = view.command(Command::Back) {
            widgets.push(spec.icon_button(back, style));
        }

        let toolbar: Vec<_> = view.env.commands.toolbar(view.screen).collect();
        let pitch = (BUTTON_SIDE + BUTTON_GAP) * zoom;
        let toolbar_width = toolbar.len() as f32 * pitch - BUTTON_GAP * zoom;
        let toolbar_left = self.grid.view.width - self.grid.margin - toolbar_width;
        for (index, spec) in toolbar.into_iter().enumerate() {
            widgets.push(spec.icon_button(square_at(toolbar_left + index as f32 * pitch), style));
        }

        let left = back.right() + 16.0 * zoom;
        let right = toolbar_left.round() - BUTTON_GAP * zoom;
        let width = (0.5 * (right - left)).clamp(0.0, MAX_FILTER_WIDTH * zoom);
        let field = Rect {
            x: right - width,
            width,
            ..back
        };
        widgets.push(self.filter_field(field));
        let title = Rect {
            x: left,
            width: field.x - left - 10.0 * zoom,
            ..back
        };
        TopBar { widgets, title }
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

    fn draw_title(&self, rect: Rect) -> Item {
        let style = self.style().heading(27.0);
        let title = style
            .wrap(&printable(&self.cards.catalogue().title), rect.width, 1)
            .concat();
        style.write(title, Anchor::Start, Point::new(rect.x, rect.centre().y))
    }

    fn draw_headings(&self) -> Vec<Item> {
        let grid = self.grid;
        let style = self.style();
        let near_view = grid.view.inset(-30.0 * style.zoom);
        let mut items = Vec::new();
        for (layout, section) in grid.sections.iter().zip(&self.cards.catalogue().sections) {
            let first_row_top = grid.view.y + (layout.top - self.scroll) as f32;
            let start = Point::new(grid.margin, first_row_top - 22.0 * style.zoom);
            if !layout.cards.is_empty() && near_view.contains(start) {
                items.push(style.heading(19.0).write(
                    printable(&section.title),
                    Anchor::Start,
                    start,
                ));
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
