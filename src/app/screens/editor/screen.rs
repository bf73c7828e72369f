//! `EditorScreen`: takes the editor's input, and keeps its preview and verdict up to date.

use std::sync::Arc;

use super::actions::{is_enabled, size_after};
use super::jobs::{self, LoadedSketch};
use super::layout::EditorLayout;
use super::view::{COLUMNS, EditorView, ROWS};
use crate::app::command::{Command, ScreenId};
use crate::app::effect::Cursor;
use crate::app::event::PointerEvent;
use crate::app::input_queue::Blocking;
use crate::app::screen::{Context, OpenTarget, Screen};
use crate::app::screens::play::PlayScreen;
use crate::app::solvability::SolvabilityCheck;
use crate::app::task::{Task, flatten};
use crate::app::view_context::ViewContext;
use crate::edit::{
    Document, EditDrag, EditorModel, Layer, OpenDocument, SavedDocument, Sketch, preview,
};
use crate::geometry::{Point, Rect};
use crate::puzzle::{Diagnostic, Puzzle};
use crate::render::Item;
use crate::script::Diagnostics;
use crate::ui::Viewport;
use crate::ui::widgets::{Action, Widget, WidgetEvent};

/// The id of the editor.
pub const ID: ScreenId = ScreenId("editor");

const SAVING: Blocking = Blocking {
    name: "save",
    message: "Saving…",
    is_cancellable: false,
};

/// Opens the editor on the puzzle that is played on `from` or, from any other screen, on an empty
/// board.
pub fn open(from: &dyn Screen, context: &mut Context) {
    let request = from
        .downcast::<PlayScreen>()
        .and_then(PlayScreen::request)
        .cloned();
    let name = request
        .as_ref()
        .map_or("a new puzzle".into(), |request| request.name.clone());
    let played = played_position(from);
    let library = context.env.library.clone();
    let store = context.env.store.clone();
    let read = move || OpenDocument::read(&library, store, request);
    context.load(&name, read, |opened, context| {
        let mut editor = EditorScreen::new(opened, context);
        editor.model.played_start = played;
        context.push(editor);
    });
}

/// The position on a play screen, as a start grid.
fn played_position(screen: &dyn Screen) -> Option<Vec<char>> {
    let game = screen.downcast::<PlayScreen>()?.game();
    Sketch::marks_of(&game.puzzle().board, game.position())
}

/// The screen on which a layout is edited.
pub struct EditorScreen {
    model: EditorModel,
    layout: EditorLayout,
    /// The last version of the layout that loaded. The preview takes its looks from it.
    last_loaded: Option<Arc<Puzzle>>,
    solvability: Option<SolvabilityCheck>,
    sketch_load: Option<Task<Result<LoadedSketch, Diagnostic>>>,
    hardest_start: Option<Task<Result<Vec<char>, String>>>,
    /// Gives the saved document, and what to tell the player.
    save: Option<Task<Result<SavedDocument, Diagnostics>>>,
    /// What to tell the player when the screen opens.
    opening_message: Option<String>,
}

impl EditorScreen {
    fn new(mut opened: OpenDocument, context: &Context) -> Self {
        let mut opening_message = opened.message.take();
        let model = EditorModel::new(opened);
        if model.is_unsaved() {
            let undo = context.env.commands.shortcut_text(ID, Command::Undo);
            opening_message = Some(format!(
                "Your unsaved edits are back. {undo} takes them away."
            ));
        }
        Self {
            layout: EditorLayout::new(
                preview(model.sketch(), model.layer, None),
                context.env.viewport,
            ),
            model,
            last_loaded: None,
            solvability: None,
            sketch_load: None,
            hardest_start: None,
            save: None,
            opening_message,
        }
    }

    /// The layout as it is shown, with the changes of a drag that is under way.
    pub fn sketch(&self) -> &Sketch {
        self.model.sketch()
    }

    /// Converts a rectangle from the board's units to pixels.
    pub fn on_screen(&self, rect: Rect) -> Rect {
        self.layout.board_view.on_screen(rect)
    }

    fn view(&self) -> EditorView<'_> {
        EditorView {
            model: &self.model,
            layout: &self.layout,
            title: self.puzzle_title(),
            solvability: self.solvability.as_ref(),
        }
    }

    fn puzzle_title(&self) -> &str {
        match &self.last_loaded {
            Some(puzzle) => &puzzle.metadata.title,
            None => "A new layout",
        }
    }

    fn file_name(&self) -> String {
        self.model.document.path.display().to_string()
    }

    /// Copies of the document and the layout, for a task to take to its thread.
    fn snapshot(&self) -> (Document, Sketch) {
        (self.model.document.clone(), self.model.sketch().clone())
    }

    /// Makes a change that can be undone.
    fn change(&mut self, context: &mut Context, edit: impl FnOnce(&mut Sketch)) {
        let mut sketch = self.model.history.current().clone();
        edit(&mut sketch);
        if self.model.history.push(sketch) {
            self.on_change(context);
        }
    }

    /// Stores a changed layout as a draft, shows it, and starts loading it. Replacing the tasks of
    /// the version before cancels them.
    fn on_change(&mut self, context: &mut Context) {
        self.model.save_draft();
        let (document, sketch) = self.snapshot();
        self.sketch_load =
            Some(context.spawn("load sketch", move || jobs::load(&document, &sketch)));
        self.hardest_start = None;
        self.solvability = None;
        self.refresh_preview();
    }

    fn refresh_preview(&mut self) {
        // The board keeps its size on screen while a slot is held, so the slot stays under the
        // pointer.
        if self.model.drag.as_ref().and_then(EditDrag::slot).is_none() {
            let preview = preview(
                self.model.sketch(),
                self.model.layer,
                self.last_loaded.as_deref(),
            );
            self.layout = EditorLayout::new(preview, self.layout.viewport);
        }
    }

    fn start_drag(&mut self, point: Point, context: &mut Context) {
        let model = &mut self.model;
        match EditDrag::press(
            model.sketch(),
            &self.layout.preview.board,
            model.layer,
            model.tool,
            point,
        ) {
            Ok(drag) => model.drag = drag,
            Err(reason) => context.show_toast(reason),
        }
        self.refresh_preview();
    }

    fn drag_to(&mut self, point: Point) {
        let Some(drag) = &mut self.model.drag else {
            return;
        };
        let before = drag.sketch.clone();
        drag.move_to(&self.layout.preview.board, point);
        if drag.sketch != before {
            self.refresh_preview();
        }
    }

    fn end_drag(&mut self, context: &mut Context) {
        if let Some(drag) = self.model.drag.take() {
            self.change(context, |sketch| *sketch = drag.sketch);
        }
    }

    /// Deletes the piece or the target that is at `point`.
    fn delete_at(&mut self, point: Point, context: &mut Context) {
        let Some(cell) = self.layout.preview.board.cell_near(point) else {
            return;
        };
        match self.model.layer {
            Layer::Start => self.change(context, |sketch| sketch.delete(cell.index())),
            Layer::Finish => self.change(context, |sketch| sketch.clear_finish_at(cell.index())),
            Layer::Slots => {}
        }
    }

    fn start_search_for_hardest(&mut self, context: &mut Context) {
        let (document, sketch) = self.snapshot();
        let limits = context.env.search_limits;
        let search = move || jobs::hardest_start(&document, &sketch, limits);
        self.hardest_start = Some(context.spawn("hardest start", search));
    }

    fn start_test_play(&self, context: &mut Context) {
        let (document, sketch) = self.snapshot();
        let begin = move || jobs::begin_test_game(&document, &sketch);
        context.load(&self.file_name(), begin, |session, context| {
            let screen = PlayScreen::test_play(session, context.env);
            context.push(screen);
        });
    }

    fn start_save(&mut self, context: &mut Context) {
        let (document, sketch) = self.snapshot();
        self.save = Some(context.spawn_blocking(SAVING, move || document.save(&sketch)));
    }

    /// Closes the editor, and plays its file if there is one.
    fn leave(&self, context: &mut Context) {
        context.pop();
        if self.model.document.is_written() {
            context.open(OpenTarget::Request(self.model.document.request.clone()));
        }
    }

    fn poll_load(&mut self, context: &mut Context) {
        let Some(result) = Task::take_finished(&mut self.sketch_load) else {
            return;
        };
        match flatten(result, &self.file_name()) {
            Ok(loaded) => {
                self.solvability = Some(SolvabilityCheck::start(
                    &loaded.puzzle,
                    &loaded.start,
                    context,
                ));
                self.last_loaded = Some(loaded.puzzle);
                self.refresh_preview();
            }
            Err(error) => self.solvability = Some(SolvabilityCheck::failed(&error)),
        }
    }

    fn poll_hardest_start(&mut self, context: &mut Context) {
        let Some(result) = Task::take_finished(&mut self.hardest_start) else {
            return;
        };
        match result.unwrap_or_else(|error| Err(error.to_string())) {
            // A drag that has begun since is changing the layout that was searched.
            Ok(_) if self.model.drag.is_some() => {}
            Ok(start) => self.change(context, |sketch| sketch.set_start(start)),
            Err(reason) => context.show_toast(reason),
        }
    }

    fn poll_save(&mut self, context: &mut Context) {
        let Some(result) = Task::take_finished(&mut self.save) else {
            return;
        };
        match flatten(result, &self.file_name()) {
            Ok(saved) => {
                self.model.mark_saved(saved.document);
                context.show_toast(saved.message);
            }
            Err(errors) => context.show_errors(errors),
        }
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
        Some(format!(
            "{} · editing · Slidebox{unsaved}",
            self.puzzle_title()
        ))
    }

    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        self.view().widgets(view)
    }

    fn draw(&self, view: &ViewContext) -> Vec<Item> {
        self.view().draw(view)
    }

    fn cursor(&self, _view: &ViewContext) -> Cursor {
        if self.model.drag.is_some() {
            Cursor::Grabbing
        } else {
            Cursor::Arrow
        }
    }

    fn status(&self, _view: &ViewContext) -> Option<String> {
        self.hardest_start
            .as_ref()
            .map(|_| "Looking for the hardest start…".to_owned())
    }

    fn toast_position(&self, _viewport: Viewport) -> Point {
        Point::new(self.layout.tray.centre().x, self.layout.tray.bottom())
    }

    fn on_open(&mut self, context: &mut Context) {
        if let Some(message) = self.opening_message.take() {
            context.show_toast(message);
        }
        self.on_change(context);
    }

    fn update(&mut self, context: &mut Context) {
        self.poll_save(context);
        self.poll_load(context);
        // The layout must stay as it is while it is being saved.
        if self.save.is_none() {
            self.poll_hardest_start(context);
        }
        if let Some(solvability) = &mut self.solvability {
            solvability.update();
        }
        if context.env.viewport != self.layout.viewport {
            self.layout = EditorLayout::new(self.layout.preview.clone(), context.env.viewport);
        }
    }

    fn on_active_changed(&mut self, _is_active: bool, context: &mut Context) {
        self.end_drag(context);
    }

    fn on_child_closed(&mut self, child: &dyn Screen) {
        if let Some(played) = played_position(child) {
            self.model.played_start = Some(played);
        }
    }

    fn on_command(&mut self, command: Command, context: &mut Context) {
        self.end_drag(context);
        if !is_enabled(command, &self.model) {
            return;
        }
        match command {
            Command::Layer(layer) => self.model.layer = layer,
            Command::SelectNext { .. } => self.model.layer = self.model.next_layer(),
            Command::Tool(tool) => self.model.tool = tool,
            Command::Arrow(arrow) => {
                if let Some(size) = size_after(arrow, &self.model) {
                    self.change(context, |sketch| sketch.resize(size.columns, size.rows));
                }
            }
            Command::Undo => {
                self.model.history.undo();
                self.on_change(context);
            }
            Command::Redo => {
                self.model.history.redo();
                self.on_change(context);
            }
            Command::StartAsPlayed => {
                if let Some(start) = self.model.usable_played_start().map(Vec::from) {
                    self.change(context, |sketch| sketch.set_start(start));
                }
            }
            Command::MakeHarder => self.start_search_for_hardest(context),
            Command::TestPlay => self.start_test_play(context),
            Command::Save => self.start_save(context),
            Command::Back => self.leave(context),
            _ => {}
        }
        self.refresh_preview();
    }

    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {
        let stepper = [COLUMNS, ROWS]
            .into_iter()
            .find(|stepper| stepper.id == event.id);
        if let (Some(stepper), Action::Stepped { forward }) = (stepper, event.action) {
            let arrow = if forward {
                stepper.grow
            } else {
                stepper.shrink
            };
            self.on_command(Command::Arrow(arrow), context);
        }
    }

    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {
        let point = context
            .env
            .pointer
            .map(|pointer| self.layout.board_view.to_board(pointer));
        match (event, point) {
            (PointerEvent::Down, Some(point)) => {
                self.end_drag(context);
                self.start_drag(point, context);
            }
            (PointerEvent::Moved(_), Some(point)) => self.drag_to(point),
            (PointerEvent::Up, _) => self.end_drag(context),
            (PointerEvent::RightClick, Some(point)) => {
                self.end_drag(context);
                self.delete_at(point, context);
            }
            _ => {}
        }
    }
}
