//! The event loop. It hands input to the app, carries out the app's effects, and sleeps whenever
//! there is nothing new to show.

use std::thread::{self, JoinHandle};
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use super::clipboard::{Clipboard, ClipboardEvent};
use super::file_chooser::{Choice, FileChooser};
use super::input::InputTranslator;
use super::presenter::{Presented, Renderer};
use super::sound::SoundPlayer;
use super::watcher::{FileWatcher, WatcherEvent};
use super::window::{GameWindow, USUAL_MONITOR};
use super::workers::WorkerPool;
use super::{WindowError, display};
use crate::app::{App, Effect, Event, FileKind, Wake, WindowAction};
use crate::geometry::Size;
use crate::render::Compositor;
use crate::tween::Time;

const GPU_WARNING: &str = "⚠ The graphics card has stopped working. Play goes on without it.";

/// What another thread sends to the event loop.
enum UserEvent {
    /// An event for the app.
    Event(Event),
    /// Something that the player should be told.
    Warning(String),
}

/// The work that is begun before there is a window.
struct Startup {
    /// The thread that rasterizes the first frame's sprites, which takes about as long as opening
    /// the window.
    first_frame: JoinHandle<Compositor>,
    effects: Vec<Effect>,
}

struct Shell {
    app: App,
    renderer: Renderer,
    input: InputTranslator,
    compositor: Compositor,
    window: Option<GameWindow>,
    startup: Option<Startup>,
    proxy: EventLoopProxy<UserEvent>,
    workers: WorkerPool,
    watcher: FileWatcher,
    /// The clipboard's thread, which is started when it is first needed.
    clipboard: Option<Clipboard>,
    file_chooser: FileChooser,
    /// The thread that plays sounds, which is started for the first one.
    sound: Option<SoundPlayer>,
    /// The moment from which the app's time is counted.
    epoch: Instant,
    /// When the last frame goes out of date. `None` if only input can change it.
    next_frame_at: Option<Time>,
    error: Option<WindowError>,
}

/// Opens the window and plays until it is closed.
pub fn run(mut app: App, renderer: Renderer) -> Result<(), WindowError> {
    let startup = Startup::begin(&mut app);
    let event_loop = display::connect()?;
    let mut shell = Shell::new(app, renderer, startup, event_loop.create_proxy());
    let result = event_loop.run_app(&mut shell);
    result.map_err(|error| WindowError(format!("the display failed: {error}")))?;
    shell.error.map_or(Ok(()), Err)
}

impl Startup {
    /// Lays the app out at the size that the window will most likely have, and starts drawing.
    fn begin(app: &mut App) -> Self {
        let wanted = app.settings().window;
        let size = Size {
            width: wanted.width.min(USUAL_MONITOR.width),
            height: wanted.height.min(USUAL_MONITOR.height),
        };
        let resized = Event::Resized { size, scale: 1.0 };
        let effects = app.handle(resized, Time::ZERO);
        let scene = app.scene(Time::ZERO);
        let first_frame = thread::spawn(move || {
            let mut compositor = Compositor::default();
            compositor.set_scene(scene);
            compositor
        });
        Self {
            first_frame,
            effects,
        }
    }
}

/// Sends a message to the event loop. Sending fails only after the loop has ended.
fn post(proxy: &EventLoopProxy<UserEvent>, message: UserEvent) {
    proxy.send_event(message).ok();
}

impl Shell {
    fn new(
        app: App,
        renderer: Renderer,
        startup: Startup,
        proxy: EventLoopProxy<UserEvent>,
    ) -> Self {
        let worker_proxy = proxy.clone();
        let workers = WorkerPool::new(move || post(&worker_proxy, UserEvent::Event(Event::Tick)));
        let watcher_proxy = proxy.clone();
        let watcher = FileWatcher::start(move |event| match event {
            WatcherEvent::FilesChanged => post(&watcher_proxy, UserEvent::Event(Event::Tick)),
            WatcherEvent::Warning(text) => post(&watcher_proxy, UserEvent::Warning(text)),
        });
        #[cfg(all(unix, not(target_vendor = "apple")))]
        {
            let theme_proxy = proxy.clone();
            super::system_theme::follow(move |is_dark| {
                post(
                    &theme_proxy,
                    UserEvent::Event(Event::SystemTheme { is_dark }),
                );
            });
        }
        Self {
            app,
            renderer,
            input: InputTranslator::default(),
            compositor: Compositor::default(),
            window: None,
            startup: Some(startup),
            proxy,
            workers,
            watcher,
            clipboard: None,
            file_chooser: FileChooser::default(),
            sound: None,
            epoch: Instant::now(),
            next_frame_at: None,
            error: None,
        }
    }

    fn now(&self) -> Time {
        self.epoch.elapsed()
    }

    fn is_frame_due(&self) -> bool {
        self.next_frame_at.is_some_and(|time| time <= self.now())
    }

    fn send(&mut self, event: Event, event_loop: &ActiveEventLoop) {
        self.next_frame_at = Some(Time::ZERO);
        for effect in self.app.handle(event, self.now()) {
            self.apply_effect(effect, event_loop);
        }
    }

    fn apply_effect(&mut self, effect: Effect, event_loop: &ActiveEventLoop) {
        match effect {
            Effect::Run(job) => self.workers.run(job),
            Effect::Watch(request) => self.watcher.watch(request),
            Effect::Copy(text) => self.clipboard().copy(text),
            Effect::Paste => self.clipboard().paste(),
            Effect::ChooseFile(kind) => self.choose_file(kind),
            Effect::Sound(request) => self
                .sound
                .get_or_insert_with(SoundPlayer::start)
                .play(request),
            Effect::Window(action) => self.change_window(action, event_loop),
        }
    }

    fn change_window(&mut self, action: WindowAction, event_loop: &ActiveEventLoop) {
        let Some(window) = &self.window else {
            return;
        };
        match action {
            WindowAction::ToggleFullScreen => window.set_full_screen(!window.is_full_screen()),
            WindowAction::LeaveFullScreen => window.set_full_screen(false),
            WindowAction::Resize(size) => {
                if let Some(new_size) = window.request_size(size) {
                    self.measure_window(Some(new_size), event_loop);
                }
            }
            WindowAction::Quit => event_loop.exit(),
        }
    }

    fn clipboard(&mut self) -> &Clipboard {
        let proxy = self.proxy.clone();
        self.clipboard.get_or_insert_with(|| {
            Clipboard::start(move |event| match event {
                ClipboardEvent::Pasted(text) => post(&proxy, UserEvent::Event(Event::Pasted(text))),
                ClipboardEvent::PastedPicture(picture) => {
                    post(&proxy, UserEvent::Event(Event::PastedPicture(picture)))
                }
                ClipboardEvent::Warning(text) => post(&proxy, UserEvent::Warning(text)),
            })
        })
    }

    fn choose_file(&mut self, kind: FileKind) {
        let proxy = self.proxy.clone();
        self.file_chooser.open(kind, move |choice| match choice {
            Choice::File(path) => post(&proxy, UserEvent::Event(Event::Dropped(path))),
            Choice::Cancelled => {}
            Choice::Unavailable => post(&proxy, UserEvent::Event(Event::NoFileChooser)),
        });
    }

    fn measure_window(
        &mut self,
        new_size: Option<PhysicalSize<u32>>,
        event_loop: &ActiveEventLoop,
    ) {
        if let Some(window) = &mut self.window {
            let resized = window.measure(new_size);
            self.send(resized, event_loop);
        }
    }

    /// Takes a new scene from the app, if one is due, and notes what has changed.
    fn prepare_frame(&mut self) {
        let now = self.now();
        if !self.is_frame_due() {
            return;
        }
        let Some(window) = &mut self.window else {
            return;
        };
        window.damage = window
            .damage
            .union(self.compositor.set_scene(self.app.scene(now)));
        window.set_title(self.app.title());
        window.set_cursor(self.app.cursor(now));
        window.set_text_field(self.app.text_field_area(now));
        self.next_frame_at = match self.app.wake(now) {
            Wake::NextFrame => Some(now + window.frame_time),
            Wake::At(time) => Some(time),
            Wake::Never => None,
        };
    }

    fn present(&mut self, event_loop: &ActiveEventLoop) {
        let Some(window) = &mut self.window else {
            return;
        };
        match window.present(&self.compositor) {
            Ok(Presented::Shown) => {}
            Ok(Presented::TryAgain) => {
                self.next_frame_at = Some(self.epoch.elapsed() + window.frame_time)
            }
            Ok(Presented::FellBack) => self.carry_on_without_gpu(event_loop),
            Err(error) => self.fail(error, event_loop),
        }
    }

    fn carry_on_without_gpu(&mut self, event_loop: &ActiveEventLoop) {
        self.renderer = Renderer::Software;
        // Windows shows nothing that is drawn in software once Direct3D has drawn in a window.
        if cfg!(windows)
            && let Some(old_window) = self.window.take()
        {
            self.open_window(old_window.size_in_points(), event_loop);
            if let Some(window) = &self.window {
                window.set_full_screen(old_window.is_full_screen());
            }
            self.measure_window(None, event_loop);
        }
        self.warn(GPU_WARNING.to_owned(), event_loop);
    }

    fn open_window(&mut self, size: Size, event_loop: &ActiveEventLoop) {
        match GameWindow::open(event_loop, size, self.app.title(), self.renderer) {
            Ok(window) => self.window = Some(window),
            Err(error) => self.fail(error, event_loop),
        }
    }

    fn warn(&mut self, text: String, event_loop: &ActiveEventLoop) {
        self.app.warn(text, self.now());
        self.send(Event::Tick, event_loop);
    }

    fn fail(&mut self, error: WindowError, event_loop: &ActiveEventLoop) {
        self.error = Some(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<UserEvent> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(startup) = self.startup.take() else {
            return;
        };
        self.open_window(self.app.settings().window, event_loop);
        let Some(window) = &self.window else {
            return;
        };
        let is_dark = window.is_system_dark();
        for effect in startup.effects {
            self.apply_effect(effect, event_loop);
        }
        self.compositor = startup.first_frame.join().unwrap_or_default();
        self.send(Event::SystemTheme { is_dark }, event_loop);
        self.measure_window(None, event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: UserEvent) {
        match message {
            UserEvent::Event(event) => self.send(event, event_loop),
            UserEvent::Warning(text) => self.warn(text, event_loop),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if self.window.as_ref().map(GameWindow::id) != Some(id) {
            return;
        }
        match event {
            WindowEvent::CloseRequested => self.send(Event::CloseRequested, event_loop),
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.measure_window(Some(size), event_loop),
            WindowEvent::ScaleFactorChanged { .. } => self.measure_window(None, event_loop),
            WindowEvent::RedrawRequested => {
                self.prepare_frame();
                self.present(event_loop);
            }
            input => {
                for event in self.input.translate(input) {
                    self.send(event, event_loop);
                }
            }
        }
    }

    /// Draws a frame if one is due. winit calls this once it has delivered every waiting event,
    /// so a burst of events costs one frame.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_frame_due() {
            self.send(Event::Tick, event_loop);
            self.prepare_frame();
            if let Some(window) = &self.window {
                window.request_redraw_if_damaged();
            }
        }
        event_loop.set_control_flow(match self.next_frame_at {
            Some(time) => ControlFlow::WaitUntil(self.epoch + time),
            None => ControlFlow::Wait,
        });
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        // A surface must be dropped before the connection to the display is.
        let resized_to = self.window.take().and_then(GameWindow::close);
        self.send(Event::Closing { resized_to }, event_loop);
        // On a Mac, Cmd+Q ends the process without returning from the event loop.
        self.app.finish_saving();
    }
}
