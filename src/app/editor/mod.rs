//! The screen on which a layout is drawn with the mouse. Each change is loaded as the script that it would make,
//! so the looks and the verdict are those of the real rules.

mod edit;
mod panel;
mod trials;

use std::sync::Arc;

use crate::edit::{DraftStore, EditDrag, Layer, OpenDocument, Tool, preview};
pub use edit::Edit;
use panel::Page;
use trials::{dealt, hardest};

use super::assessor::Assessor;
use super::errand::Errand;
use super::inquiry::{Found, Inquiry, Reply};
use super::widgets::Viewport;
use super::{Cursor, Event, Order, Report};
use crate::edit::Document;
use crate::edit::Sketch;
use crate::game::Game;
use crate::geometry::{Point, Rect};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::session::{Seeds, Session};

const MOST_UNDONE: usize = 500;

pub struct Editor {
    document: Document,
    drafts: DraftStore,
    /// Never empty.
    history: Vec<Sketch>,
    current: usize,
    layer: Layer,
    tool: Tool,
    hand: Option<EditDrag>,
    /// The last sketch that loaded.
    dressed: Option<Arc<Puzzle>>,
    /// Where the pieces stood when the player came from a game.
    played: Option<Vec<char>>,
    loading: Option<Inquiry>,
    hardening: Option<Inquiry>,
    assessor: Assessor,
    page: Page,
    pointer: Option<Point>,
    pressed: Option<Edit>,
    failures: Vec<Diagnostic>,
    orders: Vec<Order>,
}

impl Editor {
    pub(super) fn new(
        OpenDocument {
            document,
            drafts,
            recovered,
            note,
        }: OpenDocument,
        viewport: Viewport,
    ) -> Self {
        let history: Vec<Sketch> = std::iter::once(document.as_saved().clone())
            .chain(recovered)
            .collect();
        let (current, layer, tool) = (history.len() - 1, Layer::Start, Tool::Piece);
        let page = Page::new(preview(&history[current], layer, None), viewport);
        let (
            hand,
            dressed,
            played,
            loading,
            hardening,
            assessor,
            pointer,
            pressed,
            failures,
            orders,
        ) = Default::default();
        let mut editor = Self {
            document,
            drafts,
            history,
            current,
            layer,
            tool,
            hand,
            dressed,
            played,
            loading,
            hardening,
            assessor,
            page,
            pointer,
            pressed,
            failures,
            orders,
        };
        let back =
            (current > 0).then(|| "Your unsaved edits are back. Ctrl+Z takes them away.".into());
        editor
            .orders
            .push(back.or(note).map_or(Order::Hush, Order::Say));
        editor.reconsider();
        editor
    }

    pub fn sketch(&self) -> &Sketch {
        self.hand
            .as_ref()
            .map_or(&self.history[self.current], |hand| &hand.sketch)
    }

    /// A rectangle in the board's units, in pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.page.board_view.on_screen(rect)
    }

    pub fn button(&self, edit: Edit) -> Option<Rect> {
        self.page
            .buttons
            .iter()
            .find(|(other, _)| *other == edit)
            .map(|&(_, rect)| rect)
    }

    pub(super) fn come_from(&mut self, game: &Game) {
        self.played = Sketch::marks_of(&game.puzzle().board, game.position());
    }

    pub(super) fn awaits(&self, reply: &Reply) -> bool {
        self.assessor.awaits(reply)
            || self
                .loading
                .iter()
                .chain(&self.hardening)
                .any(|it| it.is_answered_by(reply))
    }

    pub(super) fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.orders)
    }

    pub(super) fn fit(&mut self, viewport: Viewport) {
        if viewport != self.page.viewport {
            self.page = Page::new(self.page.puzzle.clone(), viewport);
        }
    }

    pub(super) fn handle(&mut self, event: Event) -> Vec<Order> {
        let point = self
            .pointer
            .map(|point| self.page.board_view.to_board(point));
        match event {
            Event::Key(key, modifiers) => self
                .edit_for(key, modifiers)
                .into_iter()
                .for_each(|edit| self.obey(edit)),
            Event::PointerMoved(pointer) => {
                self.pointer = Some(pointer);
                let before = self.hand.as_ref().map(|hand| hand.sketch.clone());
                self.hand.iter_mut().for_each(|it| {
                    it.move_to(
                        &self.page.puzzle.board,
                        self.page.board_view.to_board(pointer),
                    )
                });
                if before.is_some_and(|before| before != *self.sketch()) {
                    self.redraw();
                }
            }
            Event::PointerLeft => self.pointer = None,
            Event::PointerDown => {
                (self.pressed, self.failures) = (self.hovered(), Vec::new());
                point
                    .filter(|_| self.pressed.is_none())
                    .into_iter()
                    .for_each(|point| self.press(point));
            }
            Event::PointerUp | Event::FocusLost => {
                self.let_go();
                let released = self.pressed.take().filter(|&edit| {
                    matches!(event, Event::PointerUp) && self.hovered() == Some(edit)
                });
                released.into_iter().for_each(|edit| self.obey(edit));
            }
            Event::RightClick => {
                self.let_go();
                match (
                    point.and_then(|point| self.page.puzzle.board.cell_near(point)),
                    self.layer,
                ) {
                    (Some(cell), Layer::Start) => self.change(|sketch| sketch.delete(cell.index())),
                    (Some(cell), Layer::Finish) => self.change(|sketch| sketch.unaim(cell.index())),
                    _ => {}
                }
            }
            Event::Replied(reply) => self.receive(reply),
            Event::Returned(report) => match *report {
                Report::Saved(document, note) => {
                    self.drafts.move_on_to(&document);
                    self.document = *document;
                    self.orders.push(Order::Say(note));
                }
                Report::Failed(diagnostics) => self.failures = diagnostics.0,
                _ => {}
            },
            _ => {}
        }
        self.take_orders()
    }

    fn obey(&mut self, edit: Edit) {
        self.let_go();
        self.failures.clear();
        let (document, sketch) = (self.document.clone(), self.sketch().clone());
        match edit {
            _ if !self.can(edit) => {}
            Edit::Layer(layer) => self.layer = layer,
            Edit::Tool(tool) => self.tool = tool,
            Edit::Grow(columns, rows) => {
                self.grown(columns, rows)
                    .into_iter()
                    .for_each(|(columns, rows)| self.change(|it| it.resize(columns, rows)));
            }
            Edit::Undo | Edit::Redo => {
                self.current = if edit == Edit::Undo {
                    self.current - 1
                } else {
                    self.current + 1
                };
                self.reconsider();
            }
            Edit::UsePlayed => self
                .played
                .clone()
                .into_iter()
                .for_each(|marks| self.change(|it| it.restart_from(marks))),
            Edit::Harder => {
                let (inquiry, order) = Inquiry::start(move |progress| {
                    Found::Hardest(hardest(&document, &sketch, progress))
                });
                self.hardening = Some(inquiry);
                self.orders
                    .extend([Order::Say("Looking for the hardest start…".into()), order]);
            }
            Edit::Try => self
                .orders
                .push(Order::Run(Errand::new("Loading…", move || {
                    let game = document.load(&sketch).puzzle.and_then(|it| {
                        Ok(Session::begin(it.into(), None, &Seeds::new(None, 0), None)?)
                    });
                    game.map_or_else(Report::Failed, |game| {
                        Report::Trial(document.request, game.into())
                    })
                }))),
            Edit::Save => self.orders.push(Order::Run(Errand::new("Saving…", move || {
                document
                    .saved(&sketch)
                    .map_or_else(Report::Failed, |(document, note)| {
                        Report::Saved(document.into(), note)
                    })
            }))),
            Edit::Leave => {
                self.orders.extend([Order::Hush, Order::Back]);
                self.orders.extend(
                    document
                        .is_written()
                        .then_some(Order::Open(document.request)),
                );
            }
        }
        self.redraw();
    }

    fn press(&mut self, point: Point) {
        self.orders.push(Order::Hush);
        match EditDrag::press(
            self.sketch(),
            &self.page.puzzle.board,
            self.layer,
            self.tool,
            point,
        ) {
            Ok(hand) => self.hand = hand,
            Err(why) => self.orders.push(Order::Say(why.into())),
        }
        self.redraw();
    }

    fn let_go(&mut self) {
        if let Some(hand) = self.hand.take() {
            self.change(|sketch| *sketch = hand.sketch);
        }
    }

    fn change(&mut self, edit: impl FnOnce(&mut Sketch)) {
        let mut sketch = self.history[self.current].clone();
        edit(&mut sketch);
        if sketch != self.history[self.current] {
            self.history.truncate(self.current + 1);
            self.history
                .drain(..self.history.len().saturating_sub(MOST_UNDONE));
            self.current = self.history.len();
            self.history.push(sketch);
            self.reconsider();
        }
    }

    fn is_unsaved(&self) -> bool {
        self.sketch() != self.document.as_saved()
    }

    /// After a change: keeps it, shows it, and has it loaded.
    fn reconsider(&mut self) {
        self.drafts.keep(self.is_unsaved().then(|| self.sketch()));
        let (document, sketch) = (self.document.clone(), self.sketch().clone());
        let (inquiry, order) = Inquiry::start(move |_| Found::Drafted(dealt(&document, &sketch)));
        (self.loading, self.hardening, self.assessor) = (Some(inquiry), None, Assessor::default());
        self.orders.push(order);
        self.redraw();
    }

    fn receive(&mut self, reply: Reply) {
        self.assessor.receive(&reply);
        let is_awaited = [&mut self.loading, &mut self.hardening]
            .into_iter()
            .any(|it| it.take_if(|it| it.is_answered_by(&reply)).is_some());
        match reply.found {
            _ if !is_awaited => {}
            Found::Drafted(Ok((puzzle, start))) => {
                self.orders.push(self.assessor.assess(&puzzle, &start));
                self.dressed = Some(puzzle);
                self.redraw();
            }
            Found::Drafted(Err(diagnostic)) => self.assessor.object(&diagnostic),
            Found::Hardest(Ok(marks)) if self.hand.is_none() => {
                self.orders.push(Order::Hush);
                self.change(|sketch| sketch.restart_from(marks));
            }
            Found::Hardest(Err(why)) => self.orders.push(Order::Say(why)),
            Found::Hardest(_) => self.orders.push(Order::Hush),
            Found::SearchResult(..) => {}
        }
    }

    /// The board keeps its size on screen while a slot is held, so that the slot stays under the pointer.
    fn redraw(&mut self) {
        if self.hand.as_ref().and_then(EditDrag::slot).is_none() {
            self.page = Page::new(
                preview(self.sketch(), self.layer, self.dressed.as_deref()),
                self.page.viewport,
            );
        }
    }

    fn hovered(&self) -> Option<Edit> {
        let pointer = self.pointer.filter(|_| self.hand.is_none())?;
        self.page
            .buttons
            .iter()
            .find(|(edit, rect)| rect.contains(pointer) && self.can(*edit))
            .map(|&(edit, _)| edit)
    }

    pub(super) fn cursor(&self) -> Cursor {
        self.hand
            .as_ref()
            .map(|_| Cursor::Grabbing)
            .or(self.hovered().map(|_| Cursor::Pointer))
            .unwrap_or(Cursor::Arrow)
    }

    fn name(&self) -> &str {
        self.dressed
            .as_ref()
            .map_or("A new layout", |puzzle| &puzzle.metadata.title)
    }

    pub(super) fn title(&self) -> String {
        format!(
            "{} · editing · Slidebox{}",
            self.name(),
            if self.is_unsaved() { " · unsaved" } else { "" }
        )
    }
}
