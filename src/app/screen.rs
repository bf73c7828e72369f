//! The `Screen` trait, and the `Context` through which a screen acts on the app.

use std::any::Any;
use std::time::Duration;

use image::RgbaImage;

use super::command::{Command, ScreenId};
use super::effect::{Cursor, Effect, SoundRequest, Wake};
use super::environment::Environment;
use super::event::PointerEvent;
use super::input_queue::Blocking;
use super::scrolling::DragScroll;
use super::task::Task;
use super::view_context::ViewContext;
use crate::board::Sound;
use crate::generate::Series;
use crate::geometry::Point;
use crate::library::{FileDeps, Request};
use crate::puzzle::Diagnostic;
use crate::render::Item;
use crate::script::Diagnostics;
use crate::store::MAX_VOLUME;
use crate::tween::Time;
use crate::ui::widgets::{Widget, WidgetEvent, WidgetState};
use crate::ui::{Key, KeyPress, Toast, Viewport, error_banner};

/// How long a toast stays on screen.
pub const TOAST_DURATION: Duration = Duration::from_secs(6);

const LOADING: Blocking = Blocking {
    name: "open",
    message: "Loading…",
    is_cancellable: true,
};

/// A line in the list of keys, for an input that is not in the table of commands.
pub struct ExtraKeys {
    /// The key that the input takes away from any command, if it takes one.
    pub key: Option<Key>,
    /// The key or the click in words.
    pub text: String,
    /// What the input does.
    pub help: String,
}

/// One layer of the interface: the game, the gallery, the editor or a dialog.
///
/// Only the top screen of the stack gets input. Every screen gets `update`.
#[allow(unused_variables)]
pub trait Screen: Any {
    /// The id under which the command table lists this screen's commands.
    fn id(&self) -> ScreenId;

    /// Draws the screen and its widgets. The app adds the toast and the error banner.
    fn draw(&self, view: &ViewContext) -> Vec<Item>;

    /// Whether the screen below this one stays in view.
    fn is_dialog(&self) -> bool {
        false
    }

    /// The id of a panel that is on show and whose commands come before the screen's own.
    fn active_panel(&self) -> Option<ScreenId> {
        None
    }

    /// The screen's inputs that are not in the table of commands, for the list of keys.
    fn extra_keys(&self) -> Vec<ExtraKeys> {
        Vec::new()
    }

    /// The window's title. `None` leaves it to the screen below.
    fn title(&self) -> Option<String> {
        None
    }

    /// Describes the screen's widgets, in drawing order.
    fn widgets(&self, view: &ViewContext) -> Vec<Widget> {
        Vec::new()
    }

    /// The shape of the pointer while it is over no widget.
    fn cursor(&self, view: &ViewContext) -> Cursor {
        Cursor::Arrow
    }

    /// A message to show in the toast's place for as long as there is no toast.
    fn status(&self, view: &ViewContext) -> Option<String> {
        None
    }

    /// Where the centre of a toast goes.
    fn toast_position(&self, viewport: Viewport) -> Point {
        let window = viewport.rect();
        Point::new(window.centre().x, window.bottom())
    }

    /// Draws the error banner, if there are errors.
    fn draw_errors(&self, view: &ViewContext) -> Vec<Item> {
        error_banner::draw(view.env.viewport, view.errors, None, "")
    }

    /// When a frame that was drawn at `now` goes out of date.
    fn wake(&self, now: Time) -> Wake {
        Wake::Never
    }

    /// Called once, when the screen has been pushed.
    fn on_open(&mut self, context: &mut Context) {}

    /// Called after every event, on every screen. This is where a screen polls its tasks and fits
    /// itself to the viewport.
    fn update(&mut self, context: &mut Context) {}

    /// Called when the screen starts or stops getting input. It stops when it is covered, when the
    /// window loses the focus, and while it waits for another screen to load.
    fn on_active_changed(&mut self, is_active: bool, context: &mut Context) {}

    /// Called when the screen above this one has closed itself.
    fn on_child_closed(&mut self, child: &dyn Screen) {}

    /// Called on a dialog after the screen under it has been updated, so that it can follow it.
    fn on_parent_updated(&mut self, parent: &dyn Screen) {}

    /// Offers a key before the command table is asked. Returns whether the screen has used it.
    fn on_key(&mut self, press: &KeyPress, context: &mut Context) -> bool {
        false
    }

    /// Handles a key that is no command and that no widget wants.
    fn on_unbound_key(&mut self, press: &KeyPress, context: &mut Context) {}

    /// Runs one of the screen's commands.
    fn on_command(&mut self, command: Command, context: &mut Context) {}

    /// Handles what the player has done to a widget that is not a command's button.
    fn on_widget(&mut self, event: WidgetEvent, context: &mut Context) {}

    /// Handles the pointer, except for presses on widgets. Its position is in the environment.
    fn on_pointer(&mut self, event: PointerEvent, context: &mut Context) {}

    /// Whether dragging the screen's list or its background reaches `on_pointer` as scrolling.
    fn scrolls_by_dragging(&self) -> bool {
        false
    }
}

impl dyn Screen {
    /// This screen as its own type, if that is `S`.
    pub fn downcast<S: Screen>(&self) -> Option<&S> {
        (self as &dyn Any).downcast_ref()
    }

    /// The ids whose commands apply just now, those that take precedence first.
    pub fn command_scopes(&self) -> Vec<ScreenId> {
        let mut scopes = Vec::from_iter(self.active_panel());
        scopes.push(self.id());
        if self.is_dialog() {
            scopes.push(ScreenId::ANY_DIALOG);
        } else {
            scopes.push(ScreenId::ANY_FULL_SCREEN);
        }
        scopes
    }
}

/// Something to open in place of the present game.
pub enum OpenTarget {
    /// A puzzle, a pack, a folder, a typed board or a share text.
    Request(Request),
    /// The pack with this name, or the puzzle with the params that the player last chose for it.
    AsLastPlayed(String),
    /// The puzzle to play after winning the one with this name.
    PuzzleAfter(String),
    /// A new level for a pack.
    NewLevel(Series),
    /// Whatever this pasted text names.
    PastedText(String),
    /// A puzzle that is cut from this pasted picture.
    PastedPicture(RgbaImage),
}

/// A change to the stack of screens. It is made once the screen that asked for it has returned.
pub enum StackRequest {
    /// Put a new screen on top.
    Push(Box<dyn Screen>),
    /// Close the top screen.
    Pop,
    /// Move the screens with this id to the top, keeping their order.
    Raise(ScreenId),
    /// Close every screen that passes this test.
    CloseWhere(ScreenTest),
    /// Load something, and show it as a game or as a gallery.
    Open(OpenTarget),
}

/// A question about a screen.
pub type ScreenTest = Box<dyn Fn(&dyn Screen) -> bool>;

/// The second half of `Context::load`, which is called on the window's thread.
pub type OnLoaded = Box<dyn FnOnce(&mut Context) + Send>;

/// Another screen that is being loaded on behalf of the present one.
pub struct ScreenLoad {
    /// The name of what is being loaded, for an error message.
    pub name: String,
    /// The task that loads it.
    pub task: Task<Result<OnLoaded, Diagnostics>>,
}

/// What the app keeps for each screen on its behalf.
#[derive(Default)]
pub struct ScreenState {
    /// The screen's own toast, which no other screen can replace or remove.
    pub toast: Option<Toast>,
    /// What the screen's error banner shows.
    pub errors: Vec<Diagnostic>,
    /// Which of the screen's widgets is pressed or focused.
    pub widgets: WidgetState,
    /// The press that is scrolling the screen, or may come to.
    pub(super) drag_scroll: Option<DragScroll>,
    /// The screen that is being loaded from this one, if one is.
    pub load: Option<ScreenLoad>,
}

/// What a screen can do to the app: show messages, start tasks, and open or close screens.
pub struct Context<'a> {
    /// The time of the event that is being handled.
    pub now: Time,
    /// What all screens share.
    pub env: &'a mut Environment,
    /// What the app keeps for this screen.
    pub state: &'a mut ScreenState,
    /// Whether the screen is in view: on top, or under nothing but dialogs.
    pub is_visible: bool,
    /// The ids of all the screens on the stack, from the bottom up.
    pub open_screens: &'a [ScreenId],
    /// The changes to the stack that have been asked for so far.
    pub requests: &'a mut Vec<StackRequest>,
}

impl Context<'_> {
    /// Shows a message over this screen for a few seconds, or until the player's next action.
    pub fn show_toast(&mut self, text: impl Into<String>) {
        self.state.toast = Some(Toast {
            text: text.into(),
            until: self.now + TOAST_DURATION,
        });
    }

    /// Shows errors in this screen's banner until the player's next action.
    pub fn show_errors(&mut self, errors: impl Into<Diagnostics>) {
        self.state.errors = errors.into().0;
        if self.is_visible {
            self.env.input.discard_presses();
        }
    }

    /// Removes this screen's toast and errors.
    pub fn clear_messages(&mut self) {
        self.state.toast = None;
        self.state.errors.clear();
    }

    /// Asks the shell to do something.
    pub fn effect(&mut self, effect: Effect) {
        self.env.effects.push(effect);
    }

    /// Plays a sound at the time `at`, unless the player has turned the sounds off.
    pub fn play_sound(&mut self, sound: Sound, at: Time) {
        let settings = self.env.settings;
        if !settings.is_muted && settings.volume > 0 {
            self.effect(Effect::Sound(SoundRequest {
                sound,
                delay: at.saturating_sub(self.now),
                volume: f32::from(settings.volume) / f32::from(MAX_VOLUME),
            }));
        }
    }

    /// Starts `work` on a worker thread. `name` says what the work is, for tests.
    pub fn spawn<T: Send + 'static>(
        &mut self,
        name: &'static str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        self.env.spawn(name, work)
    }

    /// Starts `work` on a worker thread, and holds input back until the task is dropped.
    pub fn spawn_blocking<T: Send + 'static>(
        &mut self,
        mut blocking: Blocking,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        // An Escape that is meant for another screen must not cancel the work of a hidden one.
        blocking.is_cancellable &= self.is_visible;
        let task = self.spawn(blocking.name, work);
        self.env
            .input
            .block(blocking, task.cancel_token(), self.now);
        task
    }

    /// Starts a task that finishes when any of `files` differs from what was read.
    pub fn watch(&mut self, files: FileDeps) -> Task<()> {
        let (task, request) = Task::file_change(files);
        self.effect(Effect::Watch(request));
        task
    }

    /// Loads what another screen needs, while input waits, and then calls `show` with it.
    ///
    /// If `work` fails, this screen stays and shows the error. `name` is what is being loaded.
    pub fn load<T: Send + 'static>(
        &mut self,
        name: &str,
        work: impl FnOnce() -> Result<T, Diagnostics> + Send + 'static,
        show: impl FnOnce(T, &mut Context) + Send + 'static,
    ) {
        self.load_as(LOADING, name, work, show);
    }

    /// Does what [`Context::load`] does, with another message for a player who has to wait.
    pub fn load_as<T: Send + 'static>(
        &mut self,
        blocking: Blocking,
        name: &str,
        work: impl FnOnce() -> Result<T, Diagnostics> + Send + 'static,
        show: impl FnOnce(T, &mut Context) + Send + 'static,
    ) {
        let task = self.spawn_blocking(blocking, move || {
            let loaded = work()?;
            let on_loaded: OnLoaded = Box::new(move |context| show(loaded, context));
            Ok(on_loaded)
        });
        self.state.load = Some(ScreenLoad {
            name: name.to_owned(),
            task,
        });
    }

    /// Puts a new screen on top of the stack.
    pub fn push(&mut self, screen: impl Screen) {
        self.requests.push(StackRequest::Push(Box::new(screen)));
    }

    /// Closes the top screen.
    pub fn pop(&mut self) {
        self.requests.push(StackRequest::Pop);
    }

    /// Closes the top screen unless `press` only repeats a key, such as the one that opened it.
    pub fn close_on_key(&mut self, press: &KeyPress) {
        if !press.is_repeat {
            self.pop();
        }
    }

    /// Closes the top screen if `event` is a press. The second half of a double click that has
    /// opened the screen has no position, and so does not count.
    pub fn close_on_press(&mut self, event: PointerEvent) {
        if event.is_press() && self.env.pointer.is_some() {
            self.pop();
        }
    }

    /// Moves the screens with this id to the top, keeping their order. It does nothing if none is
    /// open.
    pub fn raise(&mut self, id: ScreenId) {
        self.requests.push(StackRequest::Raise(id));
    }

    /// Closes every screen for which `test` is true.
    pub fn close_where(&mut self, test: impl Fn(&dyn Screen) -> bool + 'static) {
        self.requests.push(StackRequest::CloseWhere(Box::new(test)));
    }

    /// Loads a puzzle to play in place of the present one, or a pack or a folder to choose from.
    pub fn open(&mut self, target: OpenTarget) {
        self.requests.push(StackRequest::Open(target));
    }
}
