//! A monkey at the app: random input, saves and task orders, all of which follow from one seed.
//!
//! Nothing runs on another thread or by the clock, so a failure repeats with the same seed.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use slidebox::app::screens::play::PlayScreen;
use slidebox::app::{Event, PointerEvent};
use slidebox::geometry::{Point, Size};
use slidebox::library::{Library, Request};
use slidebox::puzzle::Random;
use slidebox::render::Offscreen;
use slidebox::solver::Limits;

use crate::bundled::is_whole;
use crate::support::{Folder, Player, app, key_press};

/// Searches end after a few positions, long before any clock could matter.
const SEARCH_LIMITS: Limits = Limits {
    time: Duration::MAX,
    memory: 1 << 22,
    threads: 1,
    positions: 500,
    ..Limits::DEFAULT
};

const EVENTS_BETWEEN_OPENINGS: usize = 200;
const EVENTS_BETWEEN_FRAMES: usize = 64;

const SCREEN_KEYS: &str = "e e e h h h p . l i o ? s n - = ] u r 1 2 3 4 5 , ctrl+d ctrl+Delete shift+Next \
     ctrl+Right t t v b m";
const RARE_KEYS: &str =
    "ctrl+c ctrl+v ctrl+s ctrl+n ctrl+f ctrl+a ctrl+x F5 F12 BackSpace Delete Next";
const LETTER_KEYS: &str = "q w z x r g , 1 2 3 4 space";
const HISTORY_KEYS: &str = "ctrl+z ctrl+z ctrl+y";
const COMMON_KEYS: &str =
    "Up Down Left Right Up Down Left Right Tab Tab Return Escape Escape Home End Prior";

/// What an input method may compose or type.
const TEXTS: [&str; 5] = ["", "hua rong", "华容道", "שלום 1", "e\u{301}\u{2029}🐐"];

/// The top screen and the window's title after each event. They are hashed rather than kept, so
/// that the memory which a long run measures is the app's.
#[derive(Default)]
struct Trace {
    event_count: usize,
    screens: HashSet<&'static str>,
    hasher: DefaultHasher,
}

impl Trace {
    fn record(&mut self, screen: &'static str, title: &str) {
        self.event_count += 1;
        self.screens.insert(screen);
        (screen, title).hash(&mut self.hasher);
    }
}

struct Monkey {
    player: Player,
    folder: Folder,
    random: Random,
    size: Size,
    offscreen: Offscreen,
    trace: Trace,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let folder = Folder::new();
        folder.write(
            "own/_traffic.lua",
            include_str!("../../puzzles/4-cars/_traffic.lua"),
        );
        let (app, store) = app(&folder);
        let mut player = Player::at(app.with_search_limits(SEARCH_LIMITS));
        player.store = Some(store);
        let size = Size {
            width: 560,
            height: 420,
        };
        player.hold_tasks().resize(size.width, size.height, 1.0);
        Self {
            player,
            folder,
            random: Random::new(seed),
            size,
            offscreen: Offscreen::default(),
            trace: Trace::default(),
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.below(bound as u64) as usize
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Plays a bundled puzzle for a number of events, by turns from a file of its own and by its
    /// id.
    fn play(&mut self, id: &str, events: usize) {
        let script = Library::new(Vec::new()).source(id).unwrap().text;
        let file = format!("own/{id}.lua");
        for turn in 0..events {
            if turn % EVENTS_BETWEEN_OPENINGS == 0 {
                self.folder.write(&file, &script);
                let from_file = turn % (2 * EVENTS_BETWEEN_OPENINGS) == 0;
                let request = if from_file {
                    self.folder.request(&file)
                } else {
                    Request::new(id)
                };
                self.player.send(Event::Dropped(request.name.into()));
            } else if self.one_in(150) {
                let edited = self.edit(&script);
                self.folder.write(&file, edited);
            }
            self.player.now += Duration::from_millis(self.random.below(80));
            let event = self.event();
            self.player.send(event);
            self.do_some_background_work();
            self.check(turn, id);
        }
    }

    /// The script as it is, with another layout, broken, or with another timing.
    fn edit(&mut self, script: &str) -> String {
        match self.below(4) {
            0 => script.to_owned(),
            1 => script.replacen('_', "Z", 1),
            2 => script.replace("return", "retrun"),
            _ => script.replace("title =", "tween = { duration = 0 }, title ="),
        }
    }

    /// Sometimes notices file changes, and finishes some of the waiting tasks in any order.
    fn do_some_background_work(&mut self) {
        if self.one_in(10) {
            self.player.notice_file_changes();
        }
        while self.one_in(2) {
            let pending = self.player.pending_tasks().len();
            if pending > 0 {
                let index = self.below(pending);
                self.player.finish_task_at(index);
            }
        }
    }

    fn check(&mut self, turn: usize, id: &str) {
        let player = &self.player;
        if turn.is_multiple_of(EVENTS_BETWEEN_FRAMES) {
            self.offscreen.paint(player.scene());
            // The app turns a task's panic into this message.
            player.assert_does_not_show("failed unexpectedly");
        }
        if let Some(play) = player.app.screen::<PlayScreen>() {
            assert!(
                is_whole(play.game().puzzle(), play.game().position()),
                "{id}, event {turn}"
            );
        }
        if let Some(top) = player.app.screen_ids().first() {
            self.trace.record(top.0, &player.title());
        }
    }

    fn event(&mut self) -> Event {
        // The way to a new puzzle is two rare keys in a row.
        if self.player.top_screen() == "gallery" && self.one_in(20) {
            return self.key("ctrl+n");
        }
        match self.below(1000) {
            0..3 => self.resize(),
            3..15 => self.key(SCREEN_KEYS),
            15..22 => self.key(RARE_KEYS),
            22..26 => self.pick(&[
                Event::FocusLost,
                Event::FocusGained,
                Event::Pointer(PointerEvent::Left),
            ]),
            26..31 => Event::Pointer(PointerEvent::Scroll(self.below(7) as f32 - 3.0)),
            31..34 => Event::Pointer(PointerEvent::ScrollPixels(self.below(400) as f32 - 200.0)),
            34..64 => self.key(LETTER_KEYS),
            64..100 => self.key(HISTORY_KEYS),
            100..400 => self.key(COMMON_KEYS),
            400..470 => Event::Pointer(PointerEvent::Down),
            470..540 => Event::Pointer(PointerEvent::Up),
            540..550 => Event::Pointer(PointerEvent::RightClick),
            550..555 => Event::Pointer(PointerEvent::Cancelled),
            555..558 => Event::Typed(self.pick(&TEXTS).into()),
            558..561 => Event::Composing(self.pick(&TEXTS).into()),
            561..650 => Event::Tick,
            _ => self.pointer_move(),
        }
    }

    fn key(&mut self, keys: &str) -> Event {
        let keys: Vec<&str> = keys.split(' ').collect();
        let mut press = key_press(self.pick(&keys));
        press.shortcut.modifiers.shift = self.one_in(12);
        press.is_repeat = self.one_in(12);
        Event::Key(press)
    }

    fn resize(&mut self) -> Event {
        const SIDES: [u32; 6] = [1, 2, 37, 320, 420, 560];
        self.size = Size {
            width: self.pick(&SIDES),
            height: self.pick(&SIDES),
        };
        Event::Resized {
            size: self.size,
            scale: self.pick(&[1.0, 1.25, 2.0]),
        }
    }

    /// To anywhere in the window, or up to ten pixels outside it.
    fn pointer_move(&mut self) -> Event {
        let x = self.below(self.size.width as usize + 20) as f32 - 10.0;
        let y = self.below(self.size.height as usize + 20) as f32 - 10.0;
        Event::Pointer(PointerEvent::Moved(Point::new(x, y)))
    }
}

/// A monkey that has played each of `ids` for a number of events.
fn run_monkey(seed: u64, ids: &[String], events: usize) -> Monkey {
    let mut monkey = Monkey::new(seed);
    monkey
        .player
        .app
        .open(Request::new("fifteen"), None)
        .unwrap();
    for id in ids {
        monkey.play(id, events);
    }
    monkey
}

fn bundled_ids() -> Vec<String> {
    Library::new(Vec::new()).ids()
}

#[test]
fn a_monkey_visits_every_screen_and_breaks_nothing() {
    let trace = run_monkey(1, &bundled_ids(), 250).trace;
    for screen in [
        "play",
        "gallery",
        "editor",
        "new puzzle",
        "test play",
        "settings",
        "help",
        "info",
    ] {
        assert!(trace.screens.contains(screen), "{screen}");
    }
}

#[test]
fn a_monkey_does_the_same_again_from_the_same_seed() {
    let ids = ["tiles", "ane-rouge", "box-room"].map(String::from);
    let first = run_monkey(2, &ids, 600).trace;
    let second = run_monkey(2, &ids, 600).trace;
    assert_eq!(first.event_count, 1800);
    assert_eq!(first.hasher.finish(), second.hasher.finish());
}

/// The process's private memory, in MiB.
#[cfg(target_os = "linux")]
fn private_memory() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let (_, rest) = status.split_once("RssAnon:").unwrap();
    let kibibytes: u64 = rest.split_whitespace().next().unwrap().parse().unwrap();
    kibibytes / 1024
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes minutes"]
fn a_million_events_break_nothing_and_memory_stays_flat() {
    let mut sizes = Vec::new();
    for seed in 0..10 {
        run_monkey(seed, &bundled_ids(), 2200);
        sizes.push(private_memory());
        println!("MiB after each round: {sizes:?}");
    }
    let (early, late) = sizes.split_at(5);
    assert!(late.iter().min() <= early.iter().max());
}
