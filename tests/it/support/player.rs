//! Drives the headless app with timed events.

use std::time::Duration;

use slidebox::app::{App, Command, Effect, Event, Key, Modifiers};
use slidebox::board::Point;
use slidebox::puzzle::Puzzle;
use slidebox::render::{Drawing, Pose, Size};
use slidebox::tween::Time;

pub struct Player {
    pub app: App,
    pub now: Time,
}

impl Player {
    pub fn new(script: &str) -> Self {
        Self::of(super::load(script), 0)
    }

    pub fn of(puzzle: Puzzle, seed: u64) -> Self {
        let mut player = Self { app: App::new(puzzle, None, seed).unwrap(), now: Time::ZERO };
        player.resize(1040, 700, 1.0);
        player
    }

    pub fn send(&mut self, event: Event) -> Option<Effect> {
        self.app.handle(event, self.now)
    }

    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self
    }

    pub fn resize(&mut self, width: u32, height: u32, scale: f32) {
        self.send(Event::Resized { size: Size { width, height }, scale });
    }

    /// Keys as xdotool names them: `Up ctrl+z shift+Tab`. Returns the last one's effect.
    pub fn keys(&mut self, keys: &str) -> Option<Effect> {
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
                "F11" => Key::F11,
                letter => Key::Character(letter.parse().unwrap()),
            };
            let [control, shift, repeat] = ["ctrl+", "shift+", "held+"].map(|name| chord.contains(name));
            let modifiers = Modifiers { control, shift, repeat };
            effect = self.send(Event::Key(key, modifiers));
        }
        effect
    }

    /// A point on screen, given in cells from the centre of the top left one.
    pub fn spot(&self, (column, row): (f32, f32)) -> Point {
        let board = &self.app.game().puzzle().board;
        let first = self.app.on_screen(board[board.cells().next().unwrap()].slot.bounds());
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
        self.send(Event::PointerMoved(self.app.button(command).unwrap().centre()));
        self.send(Event::PointerDown);
        self.release()
    }

    pub fn reload(&mut self, script: &str) -> &mut Self {
        self.send(Event::Reloaded(super::try_load(script).map(Box::new)));
        self
    }

    pub fn board(&self) -> String {
        super::drawn(self.app.game().puzzle(), self.app.game().position())
    }

    pub fn pose(&self, id: &str) -> Pose {
        self.app.figures(self.now)[self.app.game().puzzle().board.piece_named(id).unwrap().index()].pose
    }

    /// The top left of a piece as it is shown, in the board's units and to two decimals.
    pub fn shown(&self, id: &str) -> (f32, f32) {
        let corner = (self.pose(id).rect.origin() * 100.0).round();
        (corner.x / 100.0, corner.y / 100.0)
    }

    /// All the text on screen.
    pub fn text(&self) -> String {
        fn words(drawing: &Drawing) -> Vec<&str> {
            match drawing {
                Drawing::Text { text, .. } => vec![text],
                Drawing::Group(parts) => parts.iter().flat_map(|(art, _)| words(art.drawing())).collect(),
                _ => Vec::new(),
            }
        }
        let scene = self.app.scene(self.now);
        scene.items.iter().flat_map(|item| words(item.art.drawing())).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.text().contains(text), "{text:?} is not in {:?}", self.text());
    }
}
