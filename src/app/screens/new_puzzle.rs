//! The screen on which the rules of a new puzzle are chosen, from pictures.

use std::ops::Range;
use std::sync::Arc;

use super::editor::EditorScreen;
use super::top_bar::{self, TopBar};
use crate::app::command::{Command, ScreenId};
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::scrolling::PageScroll;
use crate::app::thumbnails::{ThumbnailKey, Thumbnails};
use crate::app::view_context::ViewContext;
use crate::edit::{OpenDocument, Template, TemplateKind, list_templates};
use crate::geometry::Rect;
use crate::library::Library;
use crate::puzzle::Puzzle;
use crate::render::Item;
use crate::store::Store;
use crate::ui::widgets::{Control, Swatch, Widget, WidgetEvent, WidgetId};
use crate::ui::{Arrow, Column, SPACING, UiStyle, Viewport};

/// The id of the screen.
pub const ID: ScreenId = ScreenId("new puzzle");

/// The name of every card's widget. Its index is that of its template.
const CARD: &str = "template";

// These sizes are in points.
const MIN_CARD_WIDTH: f32 = 128.0;
const CARD_HEIGHT: f32 = 136.0;

/// Opens the screen, once the scripts to choose from have been listed.
pub fn open(_from: &dyn Screen, context: &mut Context) {
    let library = context.env.library.clone();
    let store = context.env.store.clone();
    let list = move || list_templates(&library, store.as_ref());
    context.load("a new puzzle", list, |templates, context| {
        context.push(NewPuzzleScreen {
            templates,
            selected: 0,
            scroll: PageScroll::default(),
            thumbnails: Thumbnails::default(),
        });
    });
}

struct NewPuzzleScreen {
    templates: Vec<Template>,
    /// The index of the template that Enter begins with. Its page is the one in view.
    selected: usize,
    scroll: PageScroll,
    thumbnails: Thumbnails,
}

/// Where everything is on one page. Rectangles are in pixels.
struct Page {
    style: UiStyle,
    columns: usize,
    /// The place of each card that the page has room for.
    cards: Vec<Rect>,
}

impl Page {
    fn new(viewport: Viewport) -> Self {
        let style = viewport.style();
        let zoom = style.zoom;
        let area = top_bar::area_below(viewport);
        let mut column = Column::new(area, style);

        let count_within = |pixels: f32, points: f32| {
            ((pixels / zoom + SPACING) / (points + SPACING)).max(1.0) as usize
        };
        let columns = count_within(area.width, MIN_CARD_WIDTH);
        let rows = count_within(area.height, CARD_HEIGHT);
        Self {
            style,
            columns,
            cards: column.grid(columns * rows, columns, CARD_HEIGHT),
        }
    }
}

impl NewPuzzleScreen {
    /// The indices of the templates that are on the page in view.
    fn in_view(&self, page: &Page) -> Range<usize> {
        let first = self.selected - self.selected % page.cards.len();
        first..self.templates.len().min(first + page.cards.len())
    }

    fn select_by(&mut self, distance: usize, forward: bool) {
        self.selected = if forward {
            (self.selected + distance).min(self.templates.len() - 1)
        } else {
            self.selected.saturating_sub(distance)
        };
    }

    /// Replaces this screen with the editor.
    fn start(&self, index: usize, context: &mut Context) {
        let template = self.templates[index].clone();
        let library = context.env.library.clone();
        let store = context.env.store.clone();
        let open = move || OpenDocument::start(&library, store, &template);
        context.load(&self.templates[index].name, open, |opened, context| {
            let editor = EditorScreen::new(opened, None, context.env);
            context.pop();
            context.push(editor);
        });
    }

    /// The top bar, with buttons that turn the page if there are several pages.
    fn top_bar(&self, page: &Page, view: &ViewContext) -> TopBar {
        if self.templates.len() <= page.cards.len() {
            return TopBar::new(view, &[]);
        }
        let previous = Command::Page { forward: false };
        let next = Command::Page { forward: true };
        let mut bar = TopBar::new(view, &[previous, next]);
        let in_view = self.in_view(page);
        if in_view.start == 0 {
            bar.disable(previous, view);
        }
        if in_view.end == self.templates.len() {
            bar.disable(next, view);
        }
        bar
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
        let mut widgets = self.top_bar(&page, view).buttons;
        for (index, &rect) in self.in_view(&page).zip(&page.cards) {
            let name = self.templates[index].name.clone();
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
        let mut items = vec![self.top_bar(&page, view).draw_title("Choose the rules")];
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
            let template = self.templates[in_view.start + position].clone();
            move || load_first_level(&library, store, &template)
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
    template: &Template,
) -> Option<Arc<Puzzle>> {
    let store = store.filter(|_| matches!(template.kind, TemplateKind::Unsaved { .. }));
    let opened = OpenDocument::start(library, store, template).ok()?;
    let loaded = match &opened.recovered {
        Some(draft) => opened.document.preview(&draft.text, 0).ok()?,
        None => opened.loaded,
    };
    Some(loaded.puzzle)
}
