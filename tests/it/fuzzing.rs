//! Seeded mutations of everything that Slidebox parses itself. `SLIDEBOX_FUZZ=SECONDS` makes each go on for longer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use slidebox::edit::Document;
use slidebox::game::Game;
use slidebox::library::Request;
use slidebox::puzzle::Random;
use slidebox::session::Share;
use slidebox::store::Settings;

use crate::bundled::is_whole;
use crate::support::{Folder, Player, blocks, bundled, try_load};

const TOKENS: &str = "\n \r\n / . : , # _ + A Z 0 9 - ( ) [ ] % %b %f * ? ^ $ = \" ' é \0 \u{feff} 99999999999999999999 start: ]] }";

fn fuzz(sample: &str, mut check: impl FnMut(&[u8])) {
    let seconds = std::env::var("SLIDEBOX_FUZZ").map_or(0, |seconds| seconds.parse().unwrap());
    let (deadline, tokens) = (
        Instant::now() + Duration::from_secs(seconds),
        Vec::from_iter(TOKENS.split(' ').chain([" "])),
    );
    for seed in (0..).take_while(|&seed| seed < 150 || Instant::now() < deadline) {
        let (mut random, mut bytes) = (Random::new(seed), sample.as_bytes().to_vec());
        let mut below = |bound: usize| random.below(bound as u64) as usize;
        for _ in 0..=below(4) {
            let at = below(bytes.len() + 1);
            let span = at..bytes.len().min(at + [0, 1, 1, 9][below(4)]);
            let copied = sample
                .as_bytes()
                .iter()
                .skip(below(sample.len()))
                .take(below(30))
                .copied()
                .collect();
            let choices = [
                Vec::new(),
                tokens[below(tokens.len())].into(),
                vec![below(256) as u8],
                copied,
            ];
            bytes.splice(span, choices[[0, 1, 1, 1, 2, 3][below(6)]].clone());
        }
        let checked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&bytes)));
        assert!(
            checked.is_ok(),
            "seed {seed}: {:?}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

/// It loads, or each fault is laid at the file's door and none at a plugin's. What loads can be edited and saved.
fn fuzz_file(name: &str, sample: &str, pick: &str) {
    let folder = Folder::new();
    let (mut library, request) = (folder.library(), folder.request(&format!("{name}{pick}")));
    library.data = Some(folder.path("data"));
    fuzz(sample, |bytes| {
        folder.write(name, bytes);
        if let Err(diagnostics) = library.load(&request).puzzle {
            return assert!(
                name.ends_with("lua")
                    || diagnostics
                        .0
                        .iter()
                        .all(|diagnostic| diagnostic.location.file.ends_with(name)),
                "{diagnostics}"
            );
        }
        let Ok((document, None)) = Document::open(&library, &request) else {
            return;
        };
        let mut sketch = document.as_saved().clone();
        sketch.start.extend(vec!['_'; sketch.columns]);
        sketch.finish.extend(vec!['.'; sketch.columns]);
        sketch.slots = None;
        if document.saved(&sketch).is_ok() && !document.has_fixed_slots() | name.ends_with("ini") {
            assert_eq!(
                Document::open(&library, &request)
                    .unwrap()
                    .0
                    .as_saved()
                    .start,
                sketch.start
            );
        }
    });
}

#[test]
fn grids_in_scripts_and_their_rewriting() {
    let script = "return require 'rules.blocks' { -- x\n title = 'T',\n start = [[\n  AAB_\n  C+B_\n ]],\n finish = '..AA/_...',\n slots = { [2] = { y = -0.5 } } }";
    fuzz_file("a.lua", script, "");
}

#[test]
fn ini_files_and_their_rewriting() {
    fuzz_file(
        "a.ini",
        "title:T\ndifficulty:2\npospieces:1,2\nmovement:shortest\n# x\nstart:\nAAB_\nC+B_\n\nfinish:\n..AA\n_...\n",
        "",
    );
}

#[test]
fn packs() {
    fuzz_file(
        "a.txt",
        "3 oooBooooxBooAAoBoooooooooooooooooCCo 9\n03 oooBooooxBooAAoBoooooooooooooooooCCo\n",
        "#2",
    );
    fuzz_file("a.txt", "1 2 3/4 5 6/7 0 8\n1 2/0 3\n", "#1");
}

#[test]
fn moves_and_shared_games() {
    let puzzles = ["rush-hour-1", "tiles", "honeycomb"].map(|id| Arc::new(bundled(id)));
    fuzz("B:R B-1 R2U :D 1:L,R G:W,SW *:U", |bytes| {
        for puzzle in &puzzles {
            let mut game = Game::new(puzzle.clone(), 0).unwrap();
            let _ = game.play_text(&String::from_utf8_lossy(bytes));
            assert!(is_whole(puzzle, game.position()));
        }
    });
    fuzz(
        "slidebox:1/tiles/columns=3.rows=3/4.1.2.5.3._.6.7.8//3:R.1:D",
        |bytes| {
            let share = Share::parse(&String::from_utf8_lossy(bytes)).and_then(Result::ok);
            let game = share.and_then(|share| share.play(puzzles[1].clone(), None).ok());
            assert!(game.is_none_or(|game| {
                game.position()
                    .placements(&puzzles[1].board)
                    .iter()
                    .all(|it| it.len() == 1)
            }));
        },
    );
}

#[test]
fn saves_and_settings() {
    fuzz(
        "theme = 'dark' # x\nanimation = 1.5\nnumbers = true\nwindow = \"800x600\"",
        |bytes| {
            let animation = Settings::parse(&String::from_utf8_lossy(bytes)).0.animation;
            assert!((0.0..=10.0).contains(&animation));
        },
    );
    let (folder, name) = (Folder::new(), "data/saves/3e612fdb2882da11/1-1.jsonl");
    fuzz(
        include_str!("../fixtures/stored-1/data/saves/3e612fdb2882da11/1-1.jsonl"),
        |bytes| {
            let _ = std::fs::remove_dir_all(folder.path("data"));
            folder.write(name, bytes);
            let ((mut app, store), params) = (
                crate::support::app(&folder),
                [("rows".into(), "2".into())].into(),
            );
            app.open(
                Request {
                    name: "tiles".into(),
                    params,
                },
                None,
            )
            .unwrap();
            let mut player = Player::at(app);
            player.store = Some(store);
            player.keys("ctrl+z ctrl+z Up End ctrl+y Left r");
            assert!(
                player
                    .game()
                    .position()
                    .placements(&player.game().puzzle().board)
                    .iter()
                    .all(|it| it.len() == 1)
            );
        },
    );
}

#[test]
fn patterns() {
    fuzz("^(%a+)%s*[%d_-]?(%b())%f[%w]().-%1$", |bytes| {
        let pattern: String = bytes.iter().map(|byte| format!("\\{byte:03}")).collect();
        let calls = format!(
            "local s, p = 'ab 1(c(d))x ab', '{pattern}' pcall(s.gsub, s, p, '%1') pcall(s.find, s, p, -9)"
        );
        assert!(try_load(&format!("{calls} {}", blocks("A_", ".A", ""))).is_ok());
    });
}
