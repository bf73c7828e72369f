//! Drives the headless app with timed events.

use std::time::Duration;

use slidebox::app::play::{Command, Play};

use slidebox::app::{App, Effect, Event, Job, Key, Modifiers, Vigil, WindowAction};
use slidebox::game::Game;
use slidebox::geometry::Size;
use slidebox::geometry::{Point, Rect};
use slidebox::library::{FileDeps, Library, Loaded, Request};
use slidebox::puzzle::Puzzle;
use slidebox::render::Pose;
use slidebox::store::Store;
use slidebox::tween::Time;

pub struct Player {
    pub app: App,
    pub now: Time,
    /// While this is set, work for other threads is kept in it instead of being done at once.
    pub put_off: Option<Vec<Job>>,
    pub vigil: Option<Vigil>,
    pub clipboard: String,
    pub store: Option<Store>,
}

impl Player {
    pub fn new(script: &str) -> Self {
        Self::of(super::load(script), 0)
    }

    pub fn of(puzzle: Puzzle, seed: u64) -> Self {
        let mut app = App::new(Library::new(Vec::new()), seed);
        app.begin(
            Request::new("test"),
            Loaded {
                puzzle: Ok(puzzle),
                deps: FileDeps::default(),
            },
            None,
        )
        .unwrap();
        Self::at(app)
    }

    pub fn open(library: Library, request: Request) -> Self {
        let mut app = App::new(library, 0);
        app.open(request, None).unwrap();
        Self::at(app)
    }

    /// A run of the game that keeps things in `folder`. `name` is a file there, or else an id.
    pub fn sitting(folder: &super::Folder, name: &str) -> Self {
        let (mut app, store) = super::app(folder);
        app.open(
            if folder.path(name).exists() {
                folder.request(name)
            } else {
                Request::new(name)
            },
            None,
        )
        .unwrap();
        let mut player = Self::at(app);
        player.store = Some(store);
        player
    }

    pub fn bundled(id: &str) -> Self {
        Self::open(Library::new(Vec::new()), Request::new(id))
    }

    pub fn at(app: App) -> Self {
        let mut player = Self {
            app,
            now: Time::ZERO,
            put_off: None,
            vigil: None,
            clipboard: String::new(),
            store: None,
        };
        player.resize(1040, 700, 1.0);
        player
    }

    pub fn play(&self) -> &Play {
        self.app.play().unwrap()
    }

    pub fn game(&self) -> &Game {
        self.play().game()
    }

    pub fn send(&mut self, event: Event) -> Option<WindowAction> {
        let mut asked = None;
        for effect in self.app.handle(event, self.now) {
            match (effect, &mut self.put_off) {
                (Effect::Window(action), _) => asked = Some(action),
                (Effect::Watch(vigil), _) => self.vigil = Some(vigil),
                (Effect::Copy(text), _) => self.clipboard = text,
                (Effect::Paste, _) => _ = self.send(Event::Pasted(self.clipboard.clone())),
                (Effect::Run(job), Some(jobs)) => jobs.push(job),
                (Effect::Run(job), None) => asked = self.send(job()).or(asked),
            }
        }
        asked
    }

    /// Does the work that was put off.
    pub fn catch_up(&mut self) -> &mut Self {
        for job in self.put_off.take().unwrap() {
            self.send(job());
        }
        self
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.send(Event::Tick);
        self
    }

    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        self.send(Event::Resized {
            size: Size { width, height },
            scale,
        });
    }

    /// Keys as xdotool names them: `Up ctrl+z shift+Tab`. Returns the last one's effect.
    pub fn keys(&mut self, keys: &str) -> Option<WindowAction> {
        let mut effect = None;
        for chord in keys.split_whitespace() {
            let key = match chord.rsplit('+').next().unwrap() {
                "Up" => Key::Up,
                "Down" => Key::Down,
                "Left" => Key::Left,
                "Right" => Key::Right,
                "Tab" => Key::Tab,
                "Return" => Key::Enter,
                "Escape" => Key::Escape,
                "BackSpace" => Key::Backspace,
                "Home" => Key::Home,
                "End" => Key::End,
                "Next" => Key::PageDown,
                "F2" => Key::F2,
                "F5" => Key::F5,
                "F11" => Key::F11,
                "F12" => Key::F12,
                letter => Key::Character(letter.parse().unwrap()),
            };
            let [control, shift, repeat] =
                ["ctrl+", "shift+", "held+"].map(|name| chord.contains(name));
            let modifiers = Modifiers {
                control,
                shift,
                repeat,
            };
            effect = self.send(Event::Key(key, modifiers));
        }
        effect
    }

    /// A point on screen, given in cells from the centre of the top left one.
    pub fn spot(&self, (column, row): (f32, f32)) -> Point {
        if let Some(editor) = self.app.editor() {
            return editor.on_screen(Rect::new(column, row, 1.0, 1.0)).centre();
        }
        let board = &self.game().puzzle().board;
        let first = self
            .play()
            .on_screen(board[board.cells().next().unwrap()].slot.bounds());
        first.centre() + Point::new(column * first.width, row * first.height)
    }

    pub fn point(&mut self, spot: (f32, f32)) -> &mut Self {
        self.send(Event::PointerMoved(self.spot(spot)));
        self
    }

    pub fn press(&mut self, spot: (f32, f32)) -> &mut Self {
        self.point(spot).send(Event::PointerDown);
        self
    }

    pub fn release(&mut self) -> &mut Self {
        self.send(Event::PointerUp);
        self
    }

    pub fn click(&mut self, spot: (f32, f32)) -> &mut Self {
        self.press(spot).release()
    }

    pub fn click_button(&mut self, command: Command) -> &mut Self {
        self.send(Event::PointerMoved(
            self.play().button(command).unwrap().centre(),
        ));
        self.send(Event::PointerDown);
        self.release()
    }

    pub fn reload(&mut self, script: &str) -> &mut Self {
        self.send(Event::Reloaded(
            Request::new("test"),
            Loaded {
                puzzle: super::try_load(script),
                deps: FileDeps::default(),
            }
            .into(),
        ));
        self
    }

    pub fn board(&self) -> String {
        super::drawn(self.game().puzzle(), self.game().position())
    }

    pub fn pose(&self, id: &str) -> Pose {
        self.play().piece_sprites(self.now)
            [self.game().puzzle().board.piece_named(id).unwrap().index()]
        .pose
    }

    /// The top left of a piece as it is shown, in the board's units and to two decimals.
    pub fn shown(&self, id: &str) -> (f32, f32) {
        let corner = (self.pose(id).rect.origin() * 100.0).round();
        (corner.x / 100.0, corner.y / 100.0)
    }

    /// All the text on screen.
    pub fn text(&self) -> String {
        let scene = self.app.scene(self.now);
        scene
            .items
            .iter()
            .flat_map(|item| item.drawing.texts())
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(
            self.text().contains(text),
            "{text:?} is not in {:?}",
            self.text()
        );
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.store.iter().for_each(Store::flush);
    }
}
