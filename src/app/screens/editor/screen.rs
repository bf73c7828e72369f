//! Opens the editor, and routes what the app gives it.

use super::details_dialog::DetailsDialog;
use super::level_strip::LEVEL;
use super::look_dialog::LookDialog;
use super::palette::{BRUSH, PAGE};
use super::panel::{STEPPERS, TAB};
use super::state::{EditorScreen, ID, PlayedPosition};
use super::suggestions_dialog::SuggestionsDialog;
use crate::app::command::{Command, ScreenId};
use crate::app::effect::{Cursor, Wake};
use crate::app::event::PointerEvent;
use crate::app::screen::{Context, Screen};
use crate::app::screens::play::PlayScreen;
use crate::app::view_context::ViewContext;
use crate::board::Cell;
use crate::edit::{OpenDocument, Tab, Tool};
use crate::geometry::Point;
use crate::render::Item;
use crate::tween::Time;
use crate::ui::Viewport;
use crate::ui::widgets::{Action, Widget, WidgetEvent};

/// Opens the editor on the puzzle that is played on `from`.
pub fn open(from: &dyn Screen, context: &mut Context) {
    let Some(request) = from
        .downcast::<PlayScreen>()
        .and_then(PlayScreen::request)
        .cloned()
    else {
        return;
    };
    let name = request.name.clone();
    let played = played_position(from);
    let library = context.env.library.clone();
    let store = context.env.store.clone();
    let read = move || OpenDocument::read(&library, store, &request);
    context.load(&name, read, |opened, context| {
        let editor = EditorScreen::new(opened, played, context.env);
        context.push(editor);
    });
}

/// The position on a play screen, or `None` for any other screen.
fn played_position(screen: &dyn Screen) -> Option<PlayedPosition> {
    let game = screen.downcast::<PlayScreen>()?.game();
    Some(PlayedPosition {
        puzzle: game.puzzle().clone(),
        position: game.position().clone(),
    })
}

impl EditorScreen {
    /// The cell that the keyboard's cursor is on or, if that is hidden, the one under the pointer.
    fn pointed_cell(&self, view: &ViewContext) -> Option<Cell> {
        let under_pointer = || {
            self.model
                .shown
                .board
                .cell_near(self.board.view.to_board(view.pointer?))
        };
        self.cursor_cell().or_else(under_pointer)
    }

    fn choose_tab(&mut self, position: usize) {
        let layout = self.model.layout().clone();
        self.model
            .tools
            .choose_tab(Tab::all_of(&layout)[position], &layout);
        self.solution = None;
    }
}

impl Screen for EditorScreen {
    fn id(&self) -> ScreenId {
        ID
    }

    fn title(&self) -> Option<String> {
        let unsaved = if self.model.is_unsaved() {
            " · unsaved"
        } else {
            ""
        };
        let title = &self.model.shown.metadata.title;
        Some(format!("{title} · editing · Slidebox{unsaved}"))
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        self.all_widgets(view)
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        let pointed = self.pointed_cell(view);
        let mut items = match &self.solution {
            Some(solution) => self.board.view.draw(&solution.animator.frame(view.now)),
            None if self.is_board_outdated => self.board.draw_outdated(&self.model, pointed),
            None => self.board.draw(&self.model, self.problems(), pointed),
        };
        items.extend(self.draw_panel(view));
        items
    }

    fn cursor(&self, _view: &ViewContext) -> Cursor {
        if self.model.stroke.is_some() {
            Cursor::Grabbing
        } else {
            Cursor::Arrow
        }
    }

    fn status(&self, _view: &ViewContext) -> Option<String> {
        let search = self.hardest_start.as_ref();
        search.map(|_| "Looking for the hardest start…".to_owned())
    }

    fn toast_position(&self, _viewport: Viewport) -> Point {
        let board = self.layout.board;
        Point::new(
            board.centre().x,
            board.bottom() - 12.0 * self.layout.style.zoom,
        )
    }

    fn wake(&self, now: Time) -> Wake {
        match &self.solution {
            Some(solution) if now < solution.animator.busy_until() => Wake::NextFrame,
            _ => Wake::Never,
        }
    }

    fn on_open(&mut self, context: &mut Context) {
        if let Some(message) = self.opening_message(context) {
            context.show_toast(message);
        }
        self.on_change(context);
    }

    fn update(&mut self, context: &mut Context) {
        match self.text_from_dialog.take() {
            Some(Ok(text)) => {
                self.model.change_text(text);
                self.on_change(context);
            }
            Some(Err(refusal)) => context.show_toast(refusal.to_string()),
            None => {}
        }
        self.poll_tasks(context);
    }

    fn on_active_changed(&mut self, _is_active: bool, context: &mut Context) {
        self.end_stroke(context);
    }

    fn on_child_closed(&mut self, child: &dyn Screen) {
        if let Some(played) = played_position(child) {
            self.played = Some(played);
        } else if let Some(dialog) = child.downcast::<DetailsDialog>() {
            self.text_from_dialog = Some(dialog.changed_text());
        } else if let Some(dialog) = child.downcast::<LookDialog>() {
            self.text_from_dialog = Some(dialog.changed_text());
        } else if let Some(dialog) = child.downcast::<SuggestionsDialog>() {
            self.text_from_dialog = dialog.chosen_text();
        }
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        self.run(command, context);
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        self.end_stroke(context);
        let index = event.id.index;
        match (event.id.name, event.action) {
            (TAB, _) => self.choose_tab(index),
            (BRUSH | PAGE, _) => self.run(Command::Tool(Tool::Brush(index)), context),
            (LEVEL, _) => self.open_level(index, context),
            (_, Action::Stepped { forward }) => {
                if let Some(stepper) = STEPPERS.iter().find(|stepper| stepper.id == event.id) {
                    self.run(
                        if forward {
                            stepper.next
                        } else {
                            stepper.previous
                        },
                        context,
                    );
                }
            }
            _ => {}
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        let is_over_levels = context
            .env
            .pointer
            .is_some_and(|pointer| self.layout.levels.contains(pointer));
        let zoom = context.env.viewport.zoom();
        if is_over_levels && let Some(command) = self.level_scroll.add(event, zoom) {
            self.run(command, context);
        } else {
            self.handle_pointer(event, context);
        }
    }
}
