//! A seeded monkey at the headless app.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use slidebox::app::{App, Effect, Event, Key, Modifiers};
use slidebox::geometry::Point;
use slidebox::geometry::Size;
use slidebox::library::{Library, Request};
use slidebox::puzzle::Random;
use slidebox::render::Offscreen;

use crate::bundled::is_whole;
use crate::support::{Folder, app};

struct Monkey {
    app: App,
    random: Random,
    now: Duration,
    size: Size,
    clipboard: String,
    /// Work is done on threads, as under a window, so a search can be overtaken by the next event.
    news: (Sender<Event>, Receiver<Event>),
}

impl Monkey {
    fn below(&mut self, bound: usize) -> usize {
        self.random.below(bound as u64) as usize
    }

    fn send(&mut self, event: Event) {
        for effect in self.app.handle(event, self.now) {
            match effect {
                Effect::Run(job) => {
                    let post = self.news.0.clone();
                    std::thread::spawn(move || {
                        let job = std::panic::catch_unwind(std::panic::AssertUnwindSafe(job));
                        drop(post.send(job.unwrap_or(Event::Notice("PANIC".into()))));
                    });
                    self.take_pending_events(Duration::from_millis(20));
                }
                Effect::Copy(text) => self.clipboard = text,
                Effect::Paste => self.send(Event::Pasted(self.clipboard.clone())),
                Effect::Window(_) | Effect::Watch(_) => {}
            }
        }
    }

    fn take_pending_events(&mut self, patience: Duration) {
        if let Ok(event) = self.news.1.recv_timeout(patience) {
            assert!(!matches!(&event, Event::Notice(notice) if notice == "PANIC"));
            self.send(event);
        }
    }

    fn event(&mut self) -> Event {
        use Key::*;
        const NAMED: [Key; 16] = [
            Up, Down, Left, Right, Up, Down, Left, Right, Tab, Tab, Enter, Escape, Escape, Home,
            End, PageUp,
        ];
        let modifiers = Modifiers {
            control: false,
            shift: self.below(12) == 0,
            repeat: self.below(12) == 0,
        };
        let letter =
            |letters: &str, at: usize| Character(letters.as_bytes()[at % letters.len()].into());
        match (self.below(1000), self.below(9999)) {
            (0..3, _) => {
                let [width, height] = [(); 2].map(|()| [1, 2, 37, 320, 420, 560][self.below(6)]);
                self.size = Size { width, height };
                Event::Resized {
                    size: self.size,
                    scale: [1.0, 1.25, 2.0][self.below(3)],
                }
            }
            (3..12, at) => Event::Key(letter("ehhhp.lio?sn-=]u", at), modifiers),
            (12..16, at) => Event::Key(
                letter("cvsn", at),
                Modifiers {
                    control: true,
                    ..modifiers
                },
            ),
            (16..18, at) => Event::Key([F12, Backspace, PageDown][at % 3], modifiers),
            (18..22, at) => [Event::FocusLost, Event::FocusGained, Event::PointerLeft]
                .into_iter()
                .nth(at % 3)
                .unwrap(),
            (22..30, at) => Event::Scroll((at % 7) as f32 - 3.0),
            (30..60, at) => Event::Key(letter("qwzxrg,1234 ", at), modifiers),
            (60..100, at) => Event::Key(
                letter("zzy", at),
                Modifiers {
                    control: true,
                    ..modifiers
                },
            ),
            (100..400, at) => Event::Key(NAMED[at % NAMED.len()], modifiers),
            (400..470, _) => Event::PointerDown,
            (470..540, _) => Event::PointerUp,
            (540..550, _) => Event::RightClick,
            (550..650, _) => Event::Tick,
            _ => {
                let [x, y] = [self.size.width, self.size.height]
                    .map(|side| self.below(side as usize + 20) as f32 - 10.0);
                Event::PointerMoved(Point::new(x, y))
            }
        }
    }
}

/// `events` for each puzzle in each round, and `after_round` in between.
fn soak(rounds: u64, events: usize, mut after_round: impl FnMut()) {
    let (bundled, mut offscreen, size) = (
        Library::new(Vec::new()),
        Offscreen::default(),
        Size {
            width: 560,
            height: 420,
        },
    );
    let mut monkey = Monkey {
        app: App::new(bundled.clone(), 0),
        random: Random::new(1),
        now: Duration::ZERO,
        size,
        clipboard: String::new(),
        news: channel(),
    };
    for _ in 0..rounds {
        let folder = Folder::new();
        folder.write(
            "own/_traffic.lua",
            include_str!("../../puzzles/4-cars/_traffic.lua"),
        );
        monkey.app = app(&folder).0;
        monkey.send(Event::Resized { size, scale: 1.0 });
        for id in bundled.ids() {
            let (good, file) = (bundled.source(&id).unwrap().text, format!("own/{id}.lua"));
            for turn in 0..events {
                if turn % 200 == 0 {
                    folder.write(&file, &good);
                    monkey
                        .app
                        .open(
                            if turn % 400 == 0 {
                                folder.request(&file)
                            } else {
                                Request::new(&id)
                            },
                            None,
                        )
                        .ok();
                } else if monkey.below(150) == 0 {
                    let saves = [
                        good.clone(),
                        good.replacen('_', "Z", 1),
                        good.replace("return", "retrun"),
                        good.replace("title =", "tween = { duration = 0 }, title ="),
                    ];
                    folder.write(&file, &saves[monkey.below(saves.len())]);
                    monkey.send(Event::Key(Key::F5, Modifiers::default()));
                }
                let (event, pause) = (monkey.event(), monkey.below(80));
                monkey.now += Duration::from_millis(pause as u64);
                monkey.send(event);
                monkey.take_pending_events(Duration::ZERO);
                if turn % 64 == 0 {
                    offscreen.paint(monkey.app.scene(monkey.now));
                }
                assert!(
                    monkey
                        .app
                        .play()
                        .is_none_or(|play| is_whole(play.game().puzzle(), play.game().position())),
                    "{id}"
                );
            }
        }
        after_round();
    }
}

#[test]
fn a_monkey_breaks_nothing() {
    soak(1, 250, || ());
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "takes minutes"]
fn nor_does_it_in_a_million_events_and_memory_stays_flat() {
    let mut sizes = Vec::new();
    soak(10, 2200, || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        sizes.push(
            status
                .split("RssAnon:")
                .nth(1)
                .unwrap()
                .split_whitespace()
                .next()
                .unwrap()
                .parse::<u64>()
                .unwrap()
                / 1024,
        );
        println!("MiB after each round: {sizes:?}");
    });
    assert!(sizes[5..].iter().min().unwrap() <= sizes[..5].iter().max().unwrap());
}
