//! Drives the app without a window, on a clock that only the test advances.
//!
//! After each event a `Player` finishes every task and notices every file change, as a quick
//! machine would. After `hold_tasks`, the test does those itself, in any order.

use std::time::Duration;

use slidebox::app::screens::editor::EditorScreen;
use slidebox::app::screens::gallery::GalleryScreen;
use slidebox::app::screens::play::PlayScreen;
use slidebox::app::{App, Effect, Event, FileKind, PointerEvent, SoundRequest, WindowAction};
use slidebox::board::Cell;
use slidebox::game::Game;
use slidebox::geometry::{Point, Rect, Size};
use slidebox::library::{Library, Request};
use slidebox::render::{Offscreen, Pose, Raster, Scene};
use slidebox::solver::Limits;
use slidebox::store::{Folders, Store};
use slidebox::tween::Time;
use slidebox::ui::widgets::{Part, Widget};
use slidebox::ui::{Key, KeyPress};

use super::shell::FakeShell;
use super::{Folder, drawn, key_press};

/// Searches stop by counting positions, so that a busy machine changes no result.
pub const SEARCH_LIMITS: Limits = Limits {
    time: Duration::MAX,
    memory: 1 << 30,
    threads: 1,
    positions: 5_000_000,
    ..Limits::DEFAULT
};

/// The file in which `Player::new` puts its script.
const SCRIPT_FILE: &str = "test.lua";

/// A place on the board, as a column and a row counted from the centre of the top left cell.
type Spot = (f32, f32);

/// The app, with no screen yet, for a user whose own folders are in `folder`.
pub fn app(folder: &Folder) -> (App, Store) {
    let store = Store::new(Folders {
        data: folder.path("data"),
        config: folder.path("config"),
    });
    let mut library = Library::new(vec![folder.path("data")]);
    library.data = Some(folder.path("data"));
    let app = App::new(library, 0)
        .with_store(Some(store.clone()))
        .with_search_limits(SEARCH_LIMITS);
    (app, store)
}

pub struct Player {
    pub app: App,
    pub now: Time,
    pub clipboard: String,
    pub store: Option<Store>,
    /// What the app has asked of the window, the oldest first.
    pub window_actions: Vec<WindowAction>,
    /// The file choosers that the app has asked for, the oldest first.
    pub file_choosers: Vec<FileKind>,
    /// The sounds that the app has asked for, the oldest first.
    pub sounds: Vec<SoundRequest>,
    shell: FakeShell,
    is_holding_tasks: bool,
    /// The folder of the script, if the player was made from one.
    folder: Option<Folder>,
}

/// Starting the app.
impl Player {
    /// Plays a script from a real file. Nothing is saved.
    pub fn new(script: &str) -> Self {
        Self::with_seed(script, 0)
    }

    pub fn with_seed(script: &str, seed: u64) -> Self {
        let folder = Folder::new();
        folder.write(SCRIPT_FILE, script);
        let mut player = Self::start(folder.library(), folder.request(SCRIPT_FILE), seed);
        player.folder = Some(folder);
        player
    }

    /// Plays a bundled puzzle. Nothing is saved.
    pub fn bundled(id: &str) -> Self {
        Self::bundled_with_seed(id, 0)
    }

    pub fn bundled_with_seed(id: &str, seed: u64) -> Self {
        Self::start(Library::new(Vec::new()), Request::new(id), seed)
    }

    pub fn open(library: Library, request: Request) -> Self {
        Self::start(library, request, 0)
    }

    /// One run of the game that saves in `folder`. `name` is a file there, or else an id.
    pub fn saving_in(folder: &Folder, name: &str) -> Self {
        Self::saving_with_limits(folder, name, SEARCH_LIMITS)
    }

    pub fn saving_with_limits(folder: &Folder, name: &str, limits: Limits) -> Self {
        let (app, store) = app(folder);
        let mut app = app.with_search_limits(limits);
        let is_file = folder.path(name).exists();
        let request = if is_file {
            folder.request(name)
        } else {
            Request::new(name)
        };
        app.open(request, None).unwrap();
        let mut player = Self::at(app);
        player.store = Some(store);
        player
    }

    /// Takes over an app, and gives it a window of the usual size.
    pub fn at(app: App) -> Self {
        let mut player = Self {
            app,
            now: Time::ZERO,
            clipboard: String::new(),
            store: None,
            window_actions: Vec::new(),
            file_choosers: Vec::new(),
            sounds: Vec::new(),
            shell: FakeShell::default(),
            is_holding_tasks: false,
            folder: None,
        };
        player.resize(1040, 700, 1.0);
        player
    }

    fn start(library: Library, request: Request, seed: u64) -> Self {
        let mut app = App::new(library, seed).with_search_limits(SEARCH_LIMITS);
        app.open(request, None).unwrap();
        Self::at(app)
    }
}

/// Tasks and file changes.
impl Player {
    /// From now on no task finishes, and no file change is noticed, until the test says so.
    pub fn hold_tasks(&mut self) -> &mut Self {
        self.is_holding_tasks = true;
        self
    }

    /// Finishes everything that has been held, and holds nothing more.
    pub fn catch_up(&mut self) -> &mut Self {
        self.is_holding_tasks = false;
        self.send(Event::Tick)
    }

    /// The names of the tasks that are being held and have not been cancelled, the oldest first.
    pub fn pending_tasks(&self) -> Vec<&'static str> {
        self.shell.pending_jobs()
    }

    /// Finishes the oldest held task that has this name.
    #[track_caller]
    pub fn finish_task(&mut self, name: &str) -> &mut Self {
        let pending = self.pending_tasks();
        let Some(index) = pending.iter().position(|&pending| pending == name) else {
            panic!("there is no task {name:?} in {pending:?}");
        };
        self.finish_task_at(index)
    }

    /// Finishes the task that has this index in `pending_tasks`.
    pub fn finish_task_at(&mut self, index: usize) -> &mut Self {
        self.shell.run_job(index);
        self.send(Event::Tick)
    }

    /// Lets the app know of any watched file that has changed.
    pub fn notice_file_changes(&mut self) -> &mut Self {
        self.shell.notice_file_changes();
        self.send(Event::Tick)
    }

    /// Saves a new version of the script that the player was made from.
    pub fn reload(&mut self, script: &str) -> &mut Self {
        self.folder.as_ref().unwrap().write(SCRIPT_FILE, script);
        self.send(Event::Tick)
    }

    /// Waits until the store has written all that it has been given.
    pub fn flush(&mut self) -> &mut Self {
        self.store.as_ref().unwrap().flush();
        self
    }
}

/// Input.
impl Player {
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.handle(event);
        while !self.is_holding_tasks {
            if !self.pending_tasks().is_empty() {
                self.shell.run_job(0);
            } else if !self.shell.notice_file_changes() {
                break;
            }
            self.handle(Event::Tick);
        }
        self
    }

    fn handle(&mut self, event: Event) {
        let mut is_pasting = false;
        for effect in self.app.handle(event, self.now) {
            match effect {
                Effect::Run(job) => self.shell.add_job(job),
                Effect::Watch(request) => self.shell.add_watch(request),
                Effect::Copy(text) => self.clipboard = text,
                Effect::Paste => is_pasting = true,
                Effect::ChooseFile(kind) => self.file_choosers.push(kind),
                Effect::Sound(request) => self.sounds.push(request),
                Effect::Window(action) => self.window_actions.push(action),
            }
        }
        if is_pasting {
            self.handle(Event::Pasted(self.clipboard.clone()));
        }
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.send(Event::Tick)
    }

    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        self.send(Event::Resized {
            size: Size { width, height },
            scale,
        });
    }

    /// Presses keys, which are named as xdotool names them: `Up ctrl+z shift+Tab`.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split_whitespace() {
            self.send(Event::Key(key_press(chord)));
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.clipboard = text.to_owned();
        self.keys("ctrl+v")
    }

    pub fn pointer(&mut self, event: PointerEvent) -> &mut Self {
        self.send(Event::Pointer(event))
    }

    /// Moves the pointer to a point in pixels.
    pub fn move_to(&mut self, point: Point) -> &mut Self {
        self.pointer(PointerEvent::Moved(point))
    }

    /// Clicks at a point in pixels.
    pub fn click_at(&mut self, point: Point) -> &mut Self {
        self.move_to(point).pointer(PointerEvent::Down).release()
    }

    pub fn point(&mut self, spot: Spot) -> &mut Self {
        self.move_to(self.spot(spot))
    }

    pub fn press(&mut self, spot: Spot) -> &mut Self {
        self.point(spot).pointer(PointerEvent::Down)
    }

    pub fn release(&mut self) -> &mut Self {
        self.pointer(PointerEvent::Up)
    }

    pub fn click(&mut self, spot: Spot) -> &mut Self {
        self.click_at(self.spot(spot))
    }

    /// Clicks the widget that has this name. A command's button has the command's name.
    #[track_caller]
    pub fn click_button(&mut self, name: &str) -> &mut Self {
        self.click_at(self.widget(name).rect.centre())
    }

    /// Clicks the widget that has this label, such as a tab, a brush or a card.
    #[track_caller]
    pub fn click_label(&mut self, label: &str) -> &mut Self {
        self.click_at(self.labelled(label).rect.centre())
    }

    /// Types some text.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            let mut press = KeyPress::from(Key::Character(character.to_ascii_lowercase()));
            press.text = character.into();
            self.send(Event::Key(press));
        }
        self
    }

    /// Clicks a part of the widget that has this label.
    #[track_caller]
    pub fn click_part(&mut self, label: &str, part: Part) -> &mut Self {
        self.click_at(self.labelled(label).part_rect(part).unwrap().centre())
    }
}

/// What is on screen.
impl Player {
    #[track_caller]
    pub fn play(&self) -> &PlayScreen {
        self.app
            .screen()
            .expect("the play screen should be in view")
    }

    #[track_caller]
    pub fn editor(&self) -> &EditorScreen {
        self.app.screen().expect("the editor should be in view")
    }

    #[track_caller]
    pub fn gallery(&self) -> &GalleryScreen {
        self.app.screen().expect("a gallery should be in view")
    }

    /// The id of the top screen.
    pub fn top_screen(&self) -> &'static str {
        self.app.screen_ids()[0].0
    }

    #[track_caller]
    pub fn game(&self) -> &Game {
        self.play().game()
    }

    pub fn title(&self) -> String {
        self.app.title()
    }

    pub fn scene(&self) -> Scene {
        self.app.scene(self.now)
    }

    /// What the player sees, painted from nothing.
    pub fn frame(&self) -> Raster {
        let mut offscreen = Offscreen::default();
        offscreen.paint(self.scene());
        offscreen.frame().clone()
    }

    pub fn find_widget(&self, name: &str) -> Option<Widget> {
        self.app
            .widgets(self.now)
            .into_iter()
            .find(|widget| widget.id.name == name)
    }

    #[track_caller]
    pub fn widget(&self, name: &str) -> Widget {
        self.find_widget(name)
            .expect("the widget should be on screen")
    }

    #[track_caller]
    pub fn labelled(&self, label: &str) -> Widget {
        let mut widgets = self.app.widgets(self.now).into_iter();
        let found = widgets.find(|widget| widget.label == label);
        found.unwrap_or_else(|| panic!("no widget is labelled {label:?}"))
    }

    /// The middle of a cell in the editor, in pixels. Cells are counted from 0, in reading order.
    pub fn editor_cell(&self, index: usize) -> Point {
        let editor = self.editor();
        let board = &editor.model().shown.board;
        editor
            .on_screen(board[Cell::new(index)].slot.bounds())
            .centre()
    }

    /// Converts a place on the board to pixels.
    pub fn spot(&self, (column, row): Spot) -> Point {
        if let Some(editor) = self.app.screen::<EditorScreen>() {
            return editor.on_screen(Rect::new(column, row, 1.0, 1.0)).centre();
        }
        let board = &self.game().puzzle().board;
        let first_cell = board.cells().next().unwrap();
        let first = self.play().on_screen(board[first_cell].slot.bounds());
        first.centre() + Point::new(column * first.width, row * first.height)
    }

    /// The game's position, as `AB_/CC+`.
    #[track_caller]
    pub fn board(&self) -> String {
        drawn(self.game().puzzle(), self.game().position())
    }

    /// How the piece with this id is shown.
    pub fn pose(&self, id: &str) -> Pose {
        let piece = self.game().puzzle().board.piece_named(id).unwrap();
        let frame = self.play().board_frame(self.now);
        frame.sprite_of(piece).unwrap().pose
    }

    /// The top left of a piece as it is shown, in the board's units and to two decimals.
    pub fn shown(&self, id: &str) -> (f32, f32) {
        let hundredths = (self.pose(id).rect.origin() * 100.0).round();
        (hundredths.x / 100.0, hundredths.y / 100.0)
    }

    /// All the text on screen.
    pub fn text(&self) -> String {
        let scene = self.scene();
        let texts: Vec<&str> = scene
            .items
            .iter()
            .flat_map(|item| item.drawing.texts())
            .collect();
        texts.join(" ")
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        let text = &as_labelled_on_this_system(text);
        assert!(
            self.text().contains(text),
            "{text:?} is not in {:?}",
            self.text()
        );
    }

    #[track_caller]
    pub fn assert_does_not_show(&self, text: &str) {
        assert!(
            !self.text().contains(text),
            "{text:?} is in {:?}",
            self.text()
        );
    }
}

/// `text` with its shortcuts named as the screen names them, which is with Cmd on a Mac.
fn as_labelled_on_this_system(text: &str) -> String {
    if cfg!(target_os = "macos") {
        text.replace("Ctrl+", "Cmd+")
    } else {
        text.to_owned()
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if let Some(store) = &self.store {
            store.flush();
        }
    }
}
