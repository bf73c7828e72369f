//! `App`: takes events from the shell, and hands back effects and scenes.

use super::command::{Command, CommandSpec, ScreenId};
use super::commands::{self, command_table};
use super::console::Console;
use super::effect::{Cursor, Effect, FileKind, Wake, WindowAction};
use super::environment::Environment;
use super::event::{Event, PointerEvent};
use super::key_maps::KeyMaps;
use super::loader::Loader;
use super::open;
use super::routing;
use super::screen::{Context, OpenTarget, Screen, TOAST_DURATION};
use super::screenshots::Screenshots;
use super::stack::ScreenStack;
use super::task::{catch_panic, flatten};
use crate::geometry::{Rect, Size};
use crate::library::{Library, Request};
use crate::render::Scene;
use crate::script::Diagnostics;
use crate::session::without_outdated_params;
use crate::solver::Limits;
use crate::store::{KeyBindings, Setting, Settings, Store, ThemeChoice};
use crate::tween::Time;
use crate::ui::widgets::Widget;
use crate::ui::{KeyPress, Toast, Viewport, error_banner, theme};

/// The whole game, without its window.
pub struct App {
    env: Environment,
    stack: ScreenStack,
    console: Console,
    /// The tables with the player's keys. They are made when they are first needed.
    key_maps: Option<KeyMaps>,
    /// The whole window. The environment's viewport is what the console leaves of it.
    window: Viewport,
    has_focus: bool,
    is_system_dark: bool,
    /// A warning that belongs to no screen, such as a full disk. It stays when the player moves.
    warning: Option<Toast>,
    screenshots: Screenshots,
}

impl App {
    /// An app with no screen yet. Every seed that the player does not choose follows from
    /// `entropy`.
    pub fn new(mut library: Library, entropy: u64) -> Self {
        let console = Console::default();
        library.log = console.tee(library.log);
        let env = Environment::new(library, command_table(), entropy);
        Self {
            window: env.viewport,
            env,
            stack: ScreenStack::default(),
            console,
            key_maps: None,
            has_focus: true,
            is_system_dark: true,
            warning: None,
            screenshots: Screenshots::default(),
        }
    }

    /// This app, with its games and settings in `store`. Without a store nothing is saved.
    pub fn with_store(mut self, store: Option<Store>) -> Self {
        self.env.settings = store.as_ref().map(Store::settings).unwrap_or_default();
        if let Some(store) = &store {
            let key_maps = KeyMaps::new(store.key_bindings());
            store.warn_of_mistakes(&key_maps.mistakes);
            self.key_maps = Some(key_maps);
        }
        self.env.store = store;
        self.update_keys();
        self
    }

    /// This app, with other limits on its searches for hints and for the editor.
    pub fn with_search_limits(mut self, limits: Limits) -> Self {
        self.env.search_limits = limits;
        self
    }

    /// Opens a puzzle, a pack or a folder on this thread, before there is a window to hold up.
    pub fn open(&mut self, request: Request, seed: Option<u64>) -> Result<(), Diagnostics> {
        let name = request.name.clone();
        let loader = Loader::new(&self.env, seed);
        let opened = flatten(catch_panic(|| loader.load(request)), &name)?;
        self.stack
            .with_no_screen(&mut self.env, Time::ZERO, |context| {
                open::show(opened, context)
            });
        self.apply_stack_requests(Time::ZERO);
        Ok(())
    }

    /// Opens the puzzle that was last played or, failing that, the first one. Only the params of
    /// `choices` are used.
    pub fn resume(&mut self, choices: Request, seed: Option<u64>) -> Result<(), Diagnostics> {
        let mut errors = Vec::new();
        if let Some(last) = self.env.store.as_ref().and_then(Store::last_puzzle) {
            let request = Request {
                name: last.puzzle,
                params: last.params,
            };
            let library = &self.env.library;
            let mut request = without_outdated_params(library, &request).unwrap_or(request);
            request.params.extend(choices.params.clone());
            match self.open(request, seed) {
                Ok(()) => return Ok(()),
                Err(failure) => errors = failure.0,
            }
        }
        let name = self.env.library.first_puzzle()?;
        self.open(Request { name, ..choices }, seed)?;
        if let Some(message) = error_banner::one_line_summary(&errors) {
            self.with_top(Time::ZERO, |_, context| context.show_toast(message));
        }
        Ok(())
    }

    /// The player's settings.
    pub fn settings(&self) -> Settings {
        self.env.settings
    }

    /// The screen that is in view, under any dialogs, if it is an `S`.
    pub fn screen<S: Screen>(&self) -> Option<&S> {
        self.stack.main_screen()?.downcast()
    }

    /// The ids of the open screens, from the top down.
    pub fn screen_ids(&self) -> Vec<ScreenId> {
        self.stack.screens().map(Screen::id).collect()
    }

    /// The widgets of the top screen.
    pub fn widgets(&self, now: Time) -> Vec<Widget> {
        self.stack.widgets(&self.env, now)
    }

    /// The window's title.
    pub fn title(&self) -> String {
        let title = self.stack.screens().find_map(Screen::title);
        title.unwrap_or_else(|| "Slidebox".to_owned())
    }

    /// The shape of the pointer.
    pub fn cursor(&self, now: Time) -> Cursor {
        self.stack.cursor(&self.env, now)
    }

    /// Where the text field that typed text would go to is. An input method is wanted only while
    /// there is one, since it would take the letters that are shortcuts.
    pub fn text_field_area(&self, now: Time) -> Option<Rect> {
        self.stack.text_field_area(&self.env, now)
    }

    /// Waits until everything that is to be saved has been written.
    pub fn finish_saving(&self) {
        if let Some(store) = &self.env.store {
            store.flush();
        }
    }

    /// Everything that is on screen at `now`.
    pub fn scene(&self, now: Time) -> Scene {
        let warning = self
            .warning
            .as_ref()
            .and_then(|warning| warning.text_at(now));
        let message = self.env.input.message(now).or(warning.map(String::from));
        let mut items = self.stack.draw(&self.env, message, now);
        let console_key = self
            .env
            .commands
            .shortcut_text(ScreenId::EVERYWHERE, Command::Console);
        items.extend(self.console.draw(self.window, console_key));
        Scene {
            size: self.window.size,
            background: self.window.theme.background,
            items,
        }
    }

    /// When a scene that was made at `now` goes out of date, if no event comes first.
    pub fn wake(&self, now: Time) -> Wake {
        let mut wake = self.stack.wake(now).min(self.env.input.wake(now));
        if let Some(warning) = &self.warning
            && now < warning.until
        {
            wake = wake.min(Wake::At(warning.until));
        }
        match wake {
            // A move that is overdue is waiting for a blocking task, and must not keep a core busy.
            Wake::At(time) if time <= now && self.env.input.is_blocked() => Wake::NextFrame,
            wake => wake,
        }
    }

    /// Shows a warning over whichever screen is on top, such as that the clipboard cannot be used.
    pub fn warn(&mut self, text: String, now: Time) {
        self.warning = Some(Toast {
            text,
            until: now + 2 * TOAST_DURATION,
        });
    }

    /// Handles an event and the results of any finished tasks. Returns what the shell must do.
    pub fn handle(&mut self, event: Event, now: Time) -> Vec<Effect> {
        self.receive(event, now);
        self.env.input.cancel_on_escape(now);
        self.update(now);
        while let Some(event) = self.env.input.pop() {
            self.dispatch(event, now);
            self.update(now);
        }
        std::mem::take(&mut self.env.effects)
    }

    /// Handles at once what never waits for a blocking task, and queues the rest.
    fn receive(&mut self, event: Event, now: Time) {
        match event {
            // A tick only brings about the `update` that follows, in which tasks are polled.
            Event::Tick => {}
            Event::Resized { size, scale } => {
                self.window.size = size;
                self.window.scale = scale;
            }
            Event::SystemTheme { is_dark } => self.is_system_dark = is_dark,
            Event::Closing { resized_to } => {
                self.has_focus = false;
                if let Some(size) = resized_to {
                    self.env.settings.window = size;
                    self.env.save_setting(Setting::Window);
                }
            }
            Event::CloseRequested if self.skips_queue(Command::Quit) => self.quit(),
            Event::Key(press) => self.receive_key(press, now),
            Event::Pasted(_) | Event::PastedPicture(_) => {
                self.env.input.push_clipboard_answer(event)
            }
            event => self.env.input.push(event),
        }
    }

    fn receive_key(&mut self, press: KeyPress, now: Time) {
        match self.global_command(&press) {
            Some(_) if press.is_repeat => {}
            Some(row) if self.skips_queue(row.command) => self.execute(row, now),
            _ => self.env.input.push(Event::Key(press)),
        }
    }

    /// The command of a key, if it is one that applies on every screen.
    fn global_command(&self, press: &KeyPress) -> Option<&'static CommandSpec> {
        self.env.commands.for_press(&[ScreenId::EVERYWHERE], press)
    }

    /// Whether a command runs ahead of input that is waiting for a blocking task.
    fn skips_queue(&self, command: Command) -> bool {
        match command {
            Command::FullScreen | Command::Console => true,
            Command::Quit => !self.env.input.is_blocked_by_uncancellable_task(),
            _ => false,
        }
    }

    /// Hands a queued event to the top screen.
    fn dispatch(&mut self, event: Event, now: Time) {
        if event.is_press() && !self.has_focus {
            // Some window managers deliver the click that focuses a window before the focus.
            self.has_focus = true;
            self.update(now);
        }
        let mut command = None;
        match event {
            Event::Key(press) => command = self.route_key(&press, now),
            Event::Typed(text) => {
                self.with_top(now, |screen, context| {
                    routing::type_text(screen, &text, context)
                });
            }
            Event::Composing(text) => {
                self.with_top(now, |screen, context| {
                    routing::compose_text(screen, text, context)
                });
            }
            Event::Pointer(event) => {
                match event {
                    PointerEvent::Moved(point) => self.env.pointer = Some(point),
                    PointerEvent::Left => self.env.pointer = None,
                    _ => {}
                }
                command = self
                    .with_top(now, |screen, context| {
                        routing::route_pointer(screen, event, context)
                    })
                    .flatten();
            }
            Event::Pasted(text) => {
                self.with_top(now, |screen, context| {
                    routing::paste_text(screen, text, context)
                });
            }
            Event::PastedPicture(picture) => {
                self.with_top(now, |screen, context| {
                    routing::paste_picture(screen, picture, context)
                });
            }
            Event::Dropped(path) => {
                let request = Request::new(path.to_string_lossy());
                self.with_top(now, |_, context| context.open(OpenTarget::Request(request)));
            }
            Event::CloseRequested => self.quit(),
            Event::NoFileChooser => self.explain_missing_chooser(now),
            Event::FocusGained => self.has_focus = true,
            Event::FocusLost => self.has_focus = false,
            Event::Tick
            | Event::Resized { .. }
            | Event::SystemTheme { .. }
            | Event::Closing { .. } => {}
        }
        if let Some(row) = command {
            self.execute(row, now);
        }
    }

    /// Offers a key to the top screen, and returns the command that it stands for, if any.
    fn route_key(&mut self, press: &KeyPress, now: Time) -> Option<&'static CommandSpec> {
        if let Some(row) = self.global_command(press) {
            return Some(row);
        }
        self.with_top(now, |screen, context| {
            routing::route_key(screen, press, context)
        })?
    }

    fn execute(&mut self, row: &CommandSpec, now: Time) {
        match row.command {
            Command::Quit => self.quit(),
            Command::FullScreen => self
                .env
                .effects
                .push(Effect::Window(WindowAction::ToggleFullScreen)),
            Command::Paste => {
                self.env.effects.push(Effect::Paste);
                self.env.input.wait_for_clipboard(now);
            }
            Command::ChooseFile => self.env.effects.push(Effect::ChooseFile(FileKind::Any)),
            Command::Mute => self.toggle_mute(row, now),
            Command::Console => self.console.toggle(),
            Command::Screenshot => self.take_screenshot(now),
            Command::Open(_) => {
                if let Some(open) = commands::opener(row) {
                    self.with_top(now, |screen, context| {
                        context.clear_messages();
                        open(screen, context);
                    });
                }
            }
            command => {
                self.with_top(now, |screen, context| {
                    routing::route_command(screen, command, context)
                });
            }
        }
    }

    /// Brings everything up to date after an event: the viewport, the stack and the tasks.
    fn update(&mut self, now: Time) {
        loop {
            self.apply_stack_requests(now);
            self.update_viewport();
            self.update_keys();
            let was_blocked = self.env.input.is_blocked();
            self.stack.update(&mut self.env, now);
            // A screen may have been waiting for another screen's blocking task.
            let was_unblocked = was_blocked && !self.env.input.is_blocked();
            if !self.stack.has_requests() && !was_unblocked {
                break;
            }
        }
        self.stack.update_active(self.has_focus, &mut self.env, now);
        for message in self.screenshots.take_messages() {
            self.with_top(now, |_, context| context.show_toast(message));
        }

        let warnings = self
            .env
            .store
            .as_ref()
            .map(Store::take_warnings)
            .unwrap_or_default();
        if !warnings.is_empty() {
            self.warn(warnings.join("  "), now);
        }
    }

    fn apply_stack_requests(&mut self, now: Time) {
        let screen_before = self.stack.main_screen().map(Screen::id);
        while let Some(target) = self.stack.apply_requests(&mut self.env, now) {
            self.console.clear();
            open::start(target, &mut self.stack, &mut self.env, now);
        }
        if self.stack.main_screen().map(Screen::id) != screen_before {
            self.env.forget_pointer();
        }
    }

    fn update_keys(&mut self) {
        let without_own_keys = || KeyMaps::new(KeyBindings::default());
        let key_maps = self.key_maps.get_or_insert_with(without_own_keys);
        self.env.commands = key_maps.table(self.env.settings.move_keys);
    }

    fn quit(&mut self) {
        self.env.effects.push(Effect::Window(WindowAction::Quit));
    }

    fn explain_missing_chooser(&mut self, now: Time) {
        let commands = self.env.commands;
        let paste = commands.shortcut_text(ScreenId::EVERYWHERE, Command::Paste);
        let message = format!(
            "This desktop has no file chooser. Copy the file's path, the file itself or a \
             picture, and paste it here with {paste}."
        );
        self.warn(message, now);
    }

    fn toggle_mute(&mut self, row: &CommandSpec, now: Time) {
        let is_muted = !self.env.settings.is_muted;
        self.env.settings.is_muted = is_muted;
        self.env.save_setting(Setting::Muted);
        let message = if is_muted {
            format!("The sound is off. {} turns it on.", row.shortcut_text())
        } else {
            "The sound is on.".to_owned()
        };
        self.with_top(now, |_, context| context.show_toast(message));
    }

    fn update_viewport(&mut self) {
        let is_dark = match self.env.settings.theme {
            ThemeChoice::System => self.is_system_dark,
            ThemeChoice::Dark => true,
            ThemeChoice::Light => false,
        };
        self.window.theme = if is_dark { &theme::DARK } else { &theme::LIGHT };
        let console_height = self.console.height(self.window) as u32;
        let size = Size {
            width: self.window.size.width,
            height: self.window.size.height.saturating_sub(console_height),
        };
        self.env.viewport = Viewport {
            size,
            ..self.window
        };
    }

    fn take_screenshot(&mut self, now: Time) {
        self.with_top(now, |_, context| context.state.toast = None);
        let scene = self.scene(now);
        self.screenshots.start(scene, &mut self.env);
    }

    fn with_top<T>(
        &mut self,
        now: Time,
        action: impl FnOnce(&mut dyn Screen, &mut Context) -> T,
    ) -> Option<T> {
        self.stack.with_top(&mut self.env, now, action)
    }
}
