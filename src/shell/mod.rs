//! The thin shell around the app: one window, whose event loop sleeps whenever the app has nothing to show.

mod clipboard;
mod display;
mod input;
mod presenter;
pub mod watcher;

use std::collections::HashMap;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use clipboard::Clipboard;
use presenter::Presenter;
pub use presenter::Renderer;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{CursorIcon, Fullscreen, Theme, Window, WindowId};

use crate::app::{App, Cursor, Effect, Event, Subject, Wake, WindowAction};
use crate::geometry::Size;
use crate::render::{Area, Compositor};
use crate::shell::watcher::Watch;
use crate::tween::Time;

const LEAST_SIZE: LogicalSize<f64> = LogicalSize::new(320.0, 320.0);

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WindowError(String);

/// Plays until the window is closed.
pub fn run(mut app: App, renderer: Renderer) -> Result<(), WindowError> {
    // Opening a window takes about as long as baking the first frame, so that is begun at the likeliest size.
    let (width, height) = app.settings().window;
    let effects = app.handle(
        Event::Resized {
            size: Size { width, height },
            scale: 1.0,
        },
        Time::ZERO,
    );
    let (scene, mut stage) = (app.scene(Time::ZERO), Compositor::default());
    let first_frame = thread::spawn(move || {
        stage.set(scene);
        stage
    });
    let event_loop = display::connect()?;
    let mut shell = Shell {
        app,
        renderer,
        proxy: event_loop.create_proxy(),
        watches: HashMap::new(),
        clipboard: None,
        input: input::Translator::default(),
        stage: Compositor::default(),
        head_start: Some((first_frame, effects)),
        screen: None,
        epoch: Instant::now(),
        due: None,
        failure: None,
    };
    event_loop
        .run_app(&mut shell)
        .map_err(|error| WindowError(format!("the display failed: {error}")))?;
    shell.failure.map_or(Ok(()), Err)
}

struct Screen {
    presenter: Presenter,
    window: Arc<Window>,
    size: PhysicalSize<u32>,
    first_size: PhysicalSize<u32>,
    title: String,
    cursor: Cursor,
    frame_time: Duration,
    /// What has been painted and not yet presented.
    damage: Area,
}

struct Shell {
    app: App,
    renderer: Renderer,
    proxy: EventLoopProxy<Event>,
    watches: HashMap<Subject, Watch>,
    clipboard: Option<Clipboard>,
    input: input::Translator,
    stage: Compositor,
    /// The first frame, and what the app asked for before there was a window.
    head_start: Option<(JoinHandle<Compositor>, Vec<Effect>)>,
    screen: Option<Screen>,
    epoch: Instant,
    /// When the frame that was last painted goes out of date.
    due: Option<Time>,
    failure: Option<WindowError>,
}

impl Shell {
    fn open(&self, event_loop: &ActiveEventLoop) -> Result<Screen, WindowError> {
        let mut size = LogicalSize::<f64>::from(self.app.settings().window);
        if let Some(monitor) = event_loop
            .primary_monitor()
            .filter(|monitor| monitor.size().height > 0)
        {
            let room: LogicalSize<f64> = monitor.size().to_logical(monitor.scale_factor());
            size = LogicalSize::new(
                size.width.min(0.9 * room.width),
                size.height.min(0.9 * room.height),
            );
        }
        let title = self.app.title();
        let attributes = Window::default_attributes()
            .with_inner_size(size)
            .with_min_inner_size(LEAST_SIZE);
        let window = event_loop.create_window(display::identified(attributes).with_title(&title));
        let window = Arc::new(
            window.map_err(|error| WindowError(format!("cannot open a window: {error}")))?,
        );
        Ok(Screen {
            presenter: Presenter::new(&window, self.renderer)?,
            size: window.inner_size(),
            first_size: window.inner_size(),
            window,
            title,
            cursor: Cursor::Arrow,
            frame_time: Duration::ZERO,
            damage: Area {
                right: i32::MAX,
                bottom: i32::MAX,
                ..Area::default()
            },
        })
    }

    fn send(&mut self, event_loop: &ActiveEventLoop, event: Event) {
        self.due = Some(Time::ZERO);
        let effects = self.app.handle(event, self.epoch.elapsed());
        self.perform(event_loop, effects);
    }

    fn perform(&mut self, event_loop: &ActiveEventLoop, effects: Vec<Effect>) {
        for effect in effects {
            let proxy = self.proxy.clone();
            // Sending fails only once the loop has ended, when there is nobody left to tell.
            let post = move |event| drop(proxy.send_event(event));
            match effect {
                Effect::Run(job) => drop(thread::spawn(move || post(job()))),
                Effect::Watch(vigil) => drop(
                    self.watches
                        .insert(vigil.subject, Watch::start(vigil, post)),
                ),
                Effect::Copy(text) => self
                    .clipboard
                    .get_or_insert_with(|| Clipboard::start(post))
                    .ask(Some(text)),
                Effect::Paste => self
                    .clipboard
                    .get_or_insert_with(|| Clipboard::start(post))
                    .ask(None),
                Effect::Window(action) => self.act(event_loop, action),
            }
        }
    }

    fn act(&self, event_loop: &ActiveEventLoop, action: WindowAction) {
        let Some(Screen { window, .. }) = &self.screen else {
            return;
        };
        match action {
            WindowAction::ToggleFullScreen if window.fullscreen().is_none() => {
                window.set_fullscreen(Some(Fullscreen::Borderless(None)));
            }
            WindowAction::ToggleFullScreen | WindowAction::LeaveFullScreen => {
                window.set_fullscreen(None)
            }
            WindowAction::Resize(width, height) => {
                _ = window.request_inner_size(LogicalSize::new(width, height))
            }
            WindowAction::Quit => event_loop.exit(),
        }
    }

    /// Tells the app of the window's scale, and of its size if that is new. The size comes from the event:
    /// a window manager may announce it before the window, if asked, would have it.
    fn measure(&mut self, event_loop: &ActiveEventLoop, size: Option<PhysicalSize<u32>>) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        screen.size = size.unwrap_or(screen.size);
        let millihertz = screen
            .window
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz());
        screen.frame_time =
            Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 30_000).unwrap_or(60_000);
        let size = Size {
            width: screen.size.width,
            height: screen.size.height,
        };
        let scale = screen.window.scale_factor() as f32;
        self.send(event_loop, Event::Resized { size, scale });
    }

    /// Paints a new frame if one is due.
    fn paint(&mut self) {
        let now = self.epoch.elapsed();
        let Some(screen) = self
            .screen
            .as_mut()
            .filter(|_| self.due.is_some_and(|due| due <= now))
        else {
            return;
        };
        screen.damage = screen.damage.union(self.stage.set(self.app.scene(now)));
        self.due = match self.app.wake(now) {
            Wake::NextFrame => Some(now + screen.frame_time),
            Wake::At(time) => Some(time),
            Wake::Never => None,
        };
        let (title, cursor) = (self.app.title(), self.app.cursor());
        if title != screen.title {
            screen.window.set_title(&title);
        }
        if cursor != screen.cursor {
            screen.window.set_cursor(match cursor {
                Cursor::Arrow => CursorIcon::Default,
                Cursor::Pointer => CursorIcon::Pointer,
                Cursor::Grabbing => CursorIcon::Grabbing,
            });
        }
        (screen.title, screen.cursor) = (title, cursor);
    }

    fn present(&mut self, event_loop: &ActiveEventLoop) {
        let Some(screen) = &mut self.screen else {
            return;
        };
        screen.window.pre_present_notify();
        match screen.presenter.present(&self.stage, screen.damage) {
            Ok(true) => screen.damage = Area::default(),
            Ok(false) => self.due = Some(self.epoch.elapsed() + screen.frame_time),
            Err(failure) => self.fail(event_loop, failure),
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, failure: WindowError) {
        self.failure = Some(failure);
        event_loop.exit();
    }
}

impl ApplicationHandler<Event> for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match self.open(event_loop) {
                Ok(screen) => self.screen = Some(screen),
                Err(failure) => self.fail(event_loop, failure),
            }
            if let Some((first_frame, effects)) = self.head_start.take() {
                self.perform(event_loop, effects);
                self.stage = first_frame.join().unwrap_or_default();
            }
            let theme = self
                .screen
                .as_ref()
                .and_then(|screen| screen.window.theme());
            self.send(event_loop, Event::SystemTheme(theme != Some(Theme::Light)));
            self.measure(event_loop, None);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: Event) {
        self.send(event_loop, event);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(size) => self.measure(event_loop, Some(size)),
            WindowEvent::ScaleFactorChanged { .. } => self.measure(event_loop, None),
            WindowEvent::RedrawRequested => {
                self.paint();
                self.present(event_loop);
            }
            other => self
                .input
                .translate(other)
                .into_iter()
                .for_each(|event| self.send(event_loop, event)),
        }
    }

    /// Every event that was waiting has been handled by now, so a burst of them costs one frame.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let was_due = self.due.is_some_and(|due| due <= self.epoch.elapsed());
        if was_due {
            self.send(event_loop, Event::Tick);
        }
        self.paint();
        if let Some(screen) = self
            .screen
            .as_ref()
            .filter(|screen| was_due && !screen.damage.is_empty())
        {
            screen.window.request_redraw();
        }
        event_loop.set_control_flow(self.due.map_or(ControlFlow::Wait, |due| {
            ControlFlow::WaitUntil(self.epoch + due)
        }));
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        let chosen = |it: &&Screen| {
            it.size != it.first_size
                && it.window.fullscreen().is_none()
                && !it.window.is_maximized()
        };
        let size = self
            .screen
            .as_ref()
            .filter(chosen)
            .map(|it| it.size.to_logical::<u32>(it.window.scale_factor()).into());
        self.send(event_loop, Event::Closing(size));
        // A surface must go before the connection to the display does.
        self.screen = None;
    }
}
