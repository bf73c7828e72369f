//! The screen on which the rules of a new puzzle are chosen, from pictures.

use std::ops::Range;
use std::sync::Arc;

use super::editor::EditorScreen;
use crate::app::command::{Command, ScreenId};
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::scrolling::PageScroll;
use crate::app::thumbnails::{ThumbnailKey, Thumbnails};
use crate::app::view_context::ViewContext;
use crate::edit::{OpenDocument, Starter, StarterKind, list_starters};
use crate::geometry::Rect;
use crate::library::Library;
use crate::puzzle::Puzzle;
use crate::render::Item;
use crate::store::Store;
use crate::ui::widgets::{Control, Swatch, Widget, WidgetEvent, WidgetId};
use crate::ui::{Arrow, Column, SPACING, UiStyle, Viewport};

/// The id of the screen.
pub const ID: ScreenId = ScreenId("new puzzle");

/// The name of every card's widget. Its index is that of its starter.
const CARD: &str = "starter";

// These sizes are in points.
const MARGIN: f32 = 30.0;
const BUTTON_SIDE: f32 = 40.0;
const MIN_CARD_WIDTH: f32 = 128.0;
const CARD_HEIGHT: f32 = 136.0;

/// Opens the screen, once the scripts to choose from have been listed.
pub fn open(_from: &dyn Screen, context: &mut Context) {
    let library = context.env.library.clone();
    let store = context.env.store.clone();
    let list = move || list_starters(&library, store.as_ref());
    context.load("a new puzzle", list, |starters, context| {
        context.push(NewPuzzleScreen {
            starters,
            selected: 0,
            scroll: PageScroll::default(),
            thumbnails: Thumbnails::default(),
        });
    });
}

struct NewPuzzleScreen {
    starters: Vec<Starter>,
    /// The index of the starter that Enter begins with. Its page is the one in view.
    selected: usize,
    scroll: PageScroll,
    thumbnails: Thumbnails,
}

/// Where everything is on one page. Rectangles are in pixels.
struct Page {
    style: UiStyle,
    top_bar: Rect,
    columns: usize,
    /// The place of each card that the page has room for.
    cards: Vec<Rect>,
}

impl Page {
    fn new(viewport: Viewport) -> Self {
        let style = viewport.style();
        let zoom = style.zoom;
        let area = viewport.rect().inset(MARGIN * zoom);
        let mut column = Column::new(area, style);
        let top_bar = column.take(BUTTON_SIDE * zoom);
        column.skip(1.6 * SPACING);

        let count_within = |pixels: f32, points: f32| {
            ((pixels / zoom + SPACING) / (points + SPACING)).max(1.0) as usize
        };
        let columns = count_within(area.width, MIN_CARD_WIDTH);
        let rows = count_within(area.bottom() - column.next.y, CARD_HEIGHT);
        Self {
            style,
            top_bar,
            columns,
            cards: column.grid(columns * rows, columns, CARD_HEIGHT),
        }
    }

    /// The place of a button of the top bar, which is `pixels` from its left end.
    fn button_at(&self, pixels: f32) -> Rect {
        Rect {
            x: (self.top_bar.x + pixels).round(),
            width: self.top_bar.height,
            ..self.top_bar
        }
    }
}

impl NewPuzzleScreen {
    /// The indices of the starters that are on the page in view.
    fn in_view(&self, page: &Page) -> Range<usize> {
        let first = self.selected - self.selected % page.cards.len();
        first..self.starters.len().min(first + page.cards.len())
    }

    fn select_by(&mut self, distance: usize, forward: bool) {
        self.selected = if forward {
            (self.selected + distance).min(self.starters.len() - 1)
        } else {
            self.selected.saturating_sub(distance)
        };
    }

    /// Replaces this screen with the editor.
    fn start(&self, index: usize, context: &mut Context) {
        let starter = self.starters[index].clone();
        let library = context.env.library.clone();
        let store = context.env.store.clone();
        let open = move || OpenDocument::start(&library, store, &starter);
        context.load(&self.starters[index].name, open, |opened, context| {
            let editor = EditorScreen::new(opened, None, context.env);
            context.pop();
            context.push(editor);
        });
    }

    fn page_buttons(&self, page: &Page, view: &ViewContext) -> Vec<Widget> {
        let in_view = self.in_view(page);
        let side = page.top_bar.height;
        let next_left = page.top_bar.width - side;
        let previous_left = next_left - side - SPACING * page.style.zoom;
        let mut buttons = Vec::new();
        if let Some(spec) = view.command(Command::Page { forward: false }) {
            let button = spec.icon_button(page.button_at(previous_left), page.style);
            buttons.push(button.enabled(in_view.start > 0));
        }
        if let Some(spec) = view.command(Command::Page { forward: true }) {
            let button = spec.icon_button(page.button_at(next_left), page.style);
            buttons.push(button.enabled(in_view.end < self.starters.len()));
        }
        buttons
    }
}

impl Screen for NewPuzzleScreen {
    fn id(&self) -> ScreenId {
        ID
    }

    fn title(&self) -> Option<String> {
        Some("New puzzle · Slidebox".into())
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        let page = Page::new(view.env.viewport);
        let mut widgets = Vec::new();
        if let Some(back) = view.command(Command::Back) {
            widgets.push(back.icon_button(page.button_at(0.0), page.style));
        }
        if self.starters.len() > page.cards.len() {
            widgets.extend(self.page_buttons(&page, view));
        }
        for (index, &rect) in self.in_view(&page).zip(&page.cards) {
            let name = self.starters[index].name.clone();
            let control = Control::Swatch(Swatch {
                picture: self.thumbnails.picture_of(index),
                caption: Some(name.clone()),
                is_on: index == self.selected,
            });
            widgets.push(Widget::new(
                WidgetId { name: CARD, index },
                name,
                rect,
                page.style,
                control,
            ));
        }
        widgets
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        let page = Page::new(view.env.viewport);
        let side = page.top_bar.height;
        let heading = Rect {
            x: page.top_bar.x + 1.4 * side,
            y: page.top_bar.y + 0.1 * side,
            width: page.top_bar.width - 4.0 * side,
            ..page.top_bar
        };
        let mut items = Column::new(heading, page.style).paragraph(
            page.style.heading(24.0),
            "Choose the rules",
            1,
        );
        items.extend(view.draw_widgets(&self.widgets(view)));
        items
    }

    fn update(&mut self, context: &mut Context) {
        let page = Page::new(context.env.viewport);
        let area = Swatch::picture_area(page.cards[0], true, page.style);
        let in_view = self.in_view(&page);
        let wanted: Vec<ThumbnailKey> = in_view
            .clone()
            .map(|index| ThumbnailKey::new(index, (), area))
            .collect();
        let library = context.env.library.clone();
        let store = context.env.store.clone();
        self.thumbnails.update(&wanted, area, context, |position| {
            let starter = self.starters[in_view.start + position].clone();
            move || load_first_level(&library, store, &starter)
        });
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        let page = Page::new(context.env.viewport);
        match command {
            Command::Arrow(Arrow::Left) => self.select_by(1, false),
            Command::Arrow(Arrow::Right) => self.select_by(1, true),
            Command::Arrow(Arrow::Up) => self.select_by(page.columns, false),
            Command::Arrow(Arrow::Down) => self.select_by(page.columns, true),
            Command::Page { forward } => self.select_by(page.cards.len(), forward),
            Command::Activate => self.start(self.selected, context),
            Command::Back => context.pop(),
            _ => {}
        }
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        self.start(event.id.index, context);
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        if let Some(command) = self.scroll.add(event, context.env.viewport.zoom()) {
            self.on_command(command, context);
        }
    }
}

/// Loads what a card shows: the first level of its script, with the edits if it is a draft's.
fn load_first_level(
    library: &Library,
    store: Option<Store>,
    starter: &Starter,
) -> Option<Arc<Puzzle>> {
    let store = store.filter(|_| matches!(starter.kind, StarterKind::Unsaved { .. }));
    let opened = OpenDocument::start(library, store, starter).ok()?;
    let loaded = match &opened.recovered {
        Some(draft) => opened.document.preview(&draft.text, 0).ok()?,
        None => opened.loaded,
    };
    Some(loaded.puzzle)
}
