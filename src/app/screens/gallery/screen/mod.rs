//! `GalleryScreen`: takes the gallery's input, and keeps the cards near the view loaded.

mod navigation;

use std::time::Duration;

use super::card_cache::CardCache;
use super::card_face::CardSize;
use super::continue_bar::{self, RECENT_BUTTON};
use super::grid::{Grid, GridKind};
use super::listing::{Listing, OWN_PICTURE, Relister};
use super::overview::Overview;
use super::scroll::Scroll;
use super::view::{FILTER, GalleryView};
use crate::app::command::{Command, ScreenId};
use crate::app::effect::{Effect, FileKind, Wake};
use crate::app::environment::Environment;
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, OpenTarget, Screen};
use crate::app::screens::play;
use crate::app::view_context::ViewContext;
use crate::geometry::Rect;
use crate::library::Collection;
use crate::puzzle::printable;
use crate::render::Item;
use crate::tween::Time;
use crate::ui::Viewport;
use crate::ui::widgets::{Action, TextBuffer, Widget, WidgetEvent};

/// The id of every gallery, whether of the library, a folder or a pack.
pub const ID: ScreenId = ScreenId("gallery");

const MAX_FILTER_LENGTH: usize = 60;
/// How many rows above and below the view are drawn in advance.
const PRELOADED_ROWS: f64 = 2.0;

/// How often the count of files is shown afresh while a folder is being read.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// Opens the gallery that has the puzzle in play: that of its pack, or else the one that it was
/// chosen from, or else the library's.
pub fn open(_from: &dyn Screen, context: &mut Context) {
    let in_play = context.env.puzzle_in_play.as_ref();
    if let Some(level) = in_play.filter(|in_play| in_play.index_in_pack.is_some()) {
        let pack = Collection::Pack(level.source_name.clone());
        let library = context.env.library.clone();
        // A pack whose file has just been broken must not bar the way to the other puzzles.
        let list = move || {
            Listing::read(&library, pack).or_else(|_| Listing::read(&library, Collection::Library))
        };
        context.load("the list of levels", list, show);
    } else if context.open_screens.contains(&ID) {
        context.raise(ID);
    } else {
        open_library(context, |_| {});
    }
}

/// Puts a gallery of `listing` on top of the other galleries, in place of any of the same
/// collection.
pub fn show(listing: Listing, context: &mut Context) {
    let collection = listing.catalogue.collection.clone();
    context.close_where(move |screen| {
        let gallery = screen.downcast::<GalleryScreen>();
        gallery.is_some_and(|gallery| *gallery.collection() == collection)
    });
    context.raise(ID);
    let gallery = GalleryScreen::new(listing, context);
    context.push(gallery);
}

/// Lists the library, and then calls `before_showing` and shows its gallery.
fn open_library(context: &mut Context, before_showing: fn(&mut Context)) {
    let library = context.env.library.clone();
    let list = move || Listing::read(&library, Collection::Library);
    context.load("the list of puzzles", list, move |listing, context| {
        before_showing(context);
        show(listing, context);
    });
}

fn grid_kind(collection: &Collection, env: &Environment) -> GridKind {
    GridKind {
        card_size: match collection {
            Collection::Pack(_) => CardSize::Compact,
            Collection::Library | Collection::Folder(_) => CardSize::Full,
        },
        has_continue_bar: env.puzzle_in_play.is_some() || *collection == Collection::Library,
    }
}

/// The screen that shows the puzzles of the library, a folder or a pack.
pub struct GalleryScreen {
    cards: CardCache,
    relister: Relister,
    overview: Overview,
    grid: Grid,
    filter: TextBuffer,
    scroll: Scroll,
    /// The number of the card that Enter opens.
    selected: Option<usize>,
    /// Whether the gallery was in view at its last update.
    was_visible: bool,
    /// Whether the gallery has yet to be shown since it was made, or since the player left it for
    /// the game.
    is_new_visit: bool,
    /// Whether Enter was pressed before the best match for the filter was known.
    is_waiting_to_open: bool,
}

impl GalleryScreen {
    fn new(listing: Listing, context: &mut Context) -> Self {
        let relister = Relister::new(&listing, context);
        let kind = grid_kind(&listing.catalogue.collection, context.env);
        let cards = CardCache::new(listing.catalogue, context.env);
        Self {
            grid: Grid::new(context.env.viewport, kind, &cards.section_sizes()),
            overview: Overview::default(),
            cards,
            relister,
            filter: TextBuffer::new(MAX_FILTER_LENGTH),
            scroll: Scroll::default(),
            selected: None,
            was_visible: false,
            is_new_visit: true,
            is_waiting_to_open: false,
        }
    }

    /// What the gallery shows.
    pub fn collection(&self) -> &Collection {
        &self.cards.catalogue().collection
    }

    /// The name of each card in view, with where it is.
    pub fn cards_in_view(&self, now: Time) -> Vec<(String, Rect)> {
        let scroll = self.scroll.position(now);
        let cards = self.grid.cards_in_view(scroll);
        cards
            .map(|card| (self.name_of(card), self.grid.rect_of(card, scroll)))
            .collect()
    }

    /// The name of the card that Enter opens, if one is selected.
    pub fn selected_name(&self) -> Option<String> {
        self.selected.map(|card| self.name_of(card))
    }

    fn view(&self, now: Time) -> GalleryView<'_> {
        GalleryView {
            cards: &self.cards,
            grid: &self.grid,
            overview: &self.overview,
            filter: &self.filter,
            selected: self.selected,
            scroll: self.scroll.position(now),
            examined_files: self.examined_files(),
        }
    }

    /// How many files have been examined, while there are no cards because they are being listed.
    fn examined_files(&self) -> Option<usize> {
        let is_empty = self.cards.catalogue().sections.is_empty();
        self.relister.examined_files().filter(|_| is_empty)
    }

    fn name_of(&self, card: usize) -> String {
        self.cards.name(self.grid.place_of(card))
    }

    fn open_card(&self, card: usize, context: &mut Context) {
        let name = self.name_of(card);
        if name == OWN_PICTURE {
            context.effect(Effect::ChooseFile(FileKind::Picture));
        } else {
            context.open(OpenTarget::AsLastPlayed(name));
        }
    }

    /// Opens the selected card, once it is sure to be the best match if it is selected as that.
    fn open_selected(&mut self, context: &mut Context) {
        let is_best_match = self.selected.unwrap_or(0) == 0;
        self.is_waiting_to_open = is_best_match && self.cards.will_soon_rank_again();
        if let Some(card) = self.selected.filter(|_| !self.is_waiting_to_open) {
            self.open_card(card, context);
        }
    }

    /// Goes back to the game or, with none open, to the puzzle that was played last.
    fn resume(&self, context: &mut Context) {
        if context.open_screens.contains(&play::ID) {
            context.raise(play::ID);
        } else if let Some(last) =
            continue_bar::puzzle_to_continue(&self.overview.recent, context.env)
        {
            context.open(OpenTarget::AsLastPlayed(last.puzzle.clone()));
        }
    }

    /// Empties the filter, and goes to the puzzle in play if it is listed.
    fn begin_visit(&mut self, context: &mut Context) {
        self.is_new_visit = false;
        context.state.widgets.focus = None;
        self.set_filter(TextBuffer::new(MAX_FILTER_LENGTH));
        let kind = grid_kind(self.collection(), context.env);
        self.grid = Grid::new(context.env.viewport, kind, &self.cards.section_sizes());
        self.select_puzzle_in_play(context.env);
    }

    /// Goes from the library to the game, and from a pack or a folder to the gallery before it.
    /// A folder that is still being read gives way to whatever it was opened from.
    fn go_back(&self, context: &mut Context) {
        let gallery_count = context.open_screens.iter().filter(|&&id| id == ID).count();
        let is_cancelling = self.examined_files().is_some() && context.open_screens.len() > 1;
        if *self.collection() == Collection::Library {
            context.raise(play::ID);
        } else if gallery_count > 1 || is_cancelling {
            context.pop();
        } else {
            open_library(context, |context| context.pop());
        }
    }

    fn set_filter(&mut self, filter: TextBuffer) {
        let has_changed = filter.text() != self.filter.text();
        self.filter = filter;
        if has_changed {
            self.cards.set_filter(self.filter.text());
            self.selected = None;
            self.is_waiting_to_open = false;
            self.lay_out(self.grid.viewport);
            self.jump_to(0.0);
        }
    }

    /// Lays the page out afresh, and keeps the selection and the scroll position on it.
    fn lay_out(&mut self, viewport: Viewport) {
        self.grid = Grid::new(viewport, self.grid.kind, &self.cards.section_sizes());
        if self.selected.is_none() && self.cards.is_filtered() {
            // While the player types, Enter opens the best match.
            self.selected = Some(0);
        }
        self.selected = match self.grid.card_count().checked_sub(1) {
            Some(last) => self.selected.map(|card| card.min(last)),
            None => None,
        };
        if self.scroll.target() > self.grid.max_scroll() {
            self.jump_to(self.grid.max_scroll());
        }
    }

    /// Asks for the cards in view, then for those below it, and then for those above it.
    fn load_cards(&mut self, context: &mut Context) {
        let in_view = self.grid.cards_in_view(self.scroll.target());
        let near = self
            .grid
            .cards_near_view(self.scroll.target(), PRELOADED_ROWS);
        let above = (near.start..in_view.start).rev();
        let cards = (in_view.start..near.end).chain(above);
        let wanted: Vec<String> = cards.map(|card| self.name_of(card)).collect();
        self.cards.load(&wanted, self.grid.card_style, context);
    }

    fn update_listing(&mut self, context: &mut Context) {
        match self
            .relister
            .update(&self.cards.catalogue().collection, context)
        {
            Some(Ok(catalogue)) => {
                context.state.errors.clear();
                self.cards.set_catalogue(catalogue);
                self.overview.refresh(self.cards.catalogue(), context);
                self.lay_out(self.grid.viewport);
            }
            Some(Err(errors)) => context.show_errors(errors),
            None => {}
        }
    }
}

impl Screen for GalleryScreen {
    fn id(&self) -> ScreenId {
        ID
    }

    fn title(&self) -> Option<String> {
        Some(format!(
            "{} · Slidebox",
            printable(&self.cards.catalogue().title)
        ))
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        self.view(view.now).widgets(view)
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        self.view(view.now).draw(view)
    }

    fn wake(&self, now: Time) -> Wake {
        if self.scroll.is_moving(now) {
            Wake::NextFrame
        } else if self.examined_files().is_some() {
            Wake::At(now + PROGRESS_INTERVAL)
        } else {
            Wake::Never
        }
    }

    fn update(&mut self, context: &mut Context) {
        self.update_listing(context);
        if self.cards.take_loaded() {
            self.lay_out(self.grid.viewport);
        }
        self.overview.update();
        if context.is_visible && !self.was_visible {
            // Games may have been played since the cards were drawn.
            self.cards.invalidate();
            self.overview.refresh(self.cards.catalogue(), context);
        }
        self.was_visible = context.is_visible;
        if context.open_screens.last() == Some(&play::ID) {
            self.is_new_visit = true;
            self.cards.clear();
        }

        let viewport = context.env.viewport;
        if !context.is_visible || viewport.size.width == 0 {
            return;
        }
        if self.is_new_visit {
            self.begin_visit(context);
        }
        if viewport != self.grid.viewport {
            let share_scrolled = self.scroll.target() / self.grid.height.max(1.0);
            self.lay_out(viewport);
            self.jump_to(share_scrolled * self.grid.height);
        }
        self.load_cards(context);
        if self.is_waiting_to_open {
            self.open_selected(context);
        }
    }

    /// A button that has opened a dialog gives up the focus, so that Enter opens a card again.
    fn on_active_changed(&mut self, _is_active: bool, context: &mut Context) {
        self.is_waiting_to_open = false;
        context.state.widgets.focus.take_if(|id| *id != FILTER);
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        let is_filtering = !self.filter.text().is_empty() || context.state.widgets.focus.is_some();
        match command {
            Command::Cancel if is_filtering => {
                self.set_filter(TextBuffer::new(MAX_FILTER_LENGTH));
                context.state.widgets.focus = None;
            }
            Command::Cancel | Command::Back => self.go_back(context),
            Command::Filter => context.state.widgets.focus = Some(FILTER),
            Command::Activate => self.open_selected(context),
            Command::Resume => self.resume(context),
            _ => {
                if let Some(card) = self.card_selected_by(command) {
                    self.select(card, context);
                }
            }
        }
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        match event.action {
            Action::Edited(filter) => {
                context.state.widgets.focus.take_if(|id| *id != FILTER);
                self.set_filter(filter);
            }
            Action::Clicked if event.id.name == RECENT_BUTTON => {
                if let Some(recent) = self.overview.recent.get(event.id.index) {
                    context.open(OpenTarget::AsLastPlayed(recent.puzzle.clone()));
                }
            }
            Action::Chosen(card) => self.open_card(card, context),
            Action::Slid(share) => self.jump_to(f64::from(share) * self.grid.max_scroll()),
            Action::Clicked | Action::Stepped { .. } => {}
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        match event {
            PointerEvent::Scroll(lines) => self.scroll_by_wheel(lines, context),
            PointerEvent::ScrollPixels(pixels) => {
                self.jump_to(self.scroll.target() + f64::from(pixels));
            }
            _ => {}
        }
    }

    fn scrolls_by_dragging(&self) -> bool {
        true
    }
}
