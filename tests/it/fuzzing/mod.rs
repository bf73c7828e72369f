//! Feeds damaged input to everything that Slidebox parses itself.
//!
//! The cases are the same on every run. `SLIDEBOX_FUZZ=10000` tries that many for each sample.

mod bundles;
mod collections;
mod levels;
mod mutation;
mod stored_files;

use std::cell::Cell;
use std::sync::Arc;

use slidebox::edit::{EditorModel, OpenDocument, Pars, SaveRequest, SizeChange};
use slidebox::game::{Game, Origin};
use slidebox::library::{Library, Request};
use slidebox::session::Share;
use slidebox::solver::Limits;
use slidebox::store::{KeyBindings, Settings};
use slidebox::ui::Shortcut;

use crate::bundled::is_whole;
use crate::support::{Folder, Player, blocks, bundled, load};
use mutation::{Verdict, fuzz};

/// Whether the editor can write a changed layout back into a kind of file.
#[derive(Clone, Copy, PartialEq)]
enum Editing {
    /// It can, unless the script's `slots` fix the size of the board.
    UnlessSlotsAreFixed,
    /// It can, whatever the file says of its slots.
    Always,
}

/// A file to be fuzzed.
struct SampleFile {
    name: &'static str,
    /// What opens the puzzle, which for a pack includes its number.
    puzzle: &'static str,
    text: &'static str,
    editing: Editing,
}

/// Checks that each mutation of a file either loads or has errors that name that file, and that
/// one which loads can be edited and saved. Returns how many were saved and read back.
fn fuzz_file(sample: &SampleFile) -> usize {
    let saved_count = Cell::new(0);
    fuzz(sample.text, |bytes| {
        // A fresh folder keeps each case independent of the others, which shrinking relies on.
        let folder = Folder::new();
        folder.write(sample.name, bytes);
        let mut library = folder.library();
        library.data = Some(folder.path("data"));
        let request = folder.request(sample.puzzle);

        if let Err(diagnostics) = library.load(&request).puzzle {
            // A script can cause an error inside a plugin, but other formats must not.
            if !Library::is_script(sample.name.as_ref()) {
                for diagnostic in &diagnostics.0 {
                    let file = &diagnostic.location.file;
                    assert!(file.ends_with(sample.name), "{diagnostics}");
                }
            }
            return Verdict::Rejected;
        }
        if add_a_row_and_read_it_back(&library, &request, sample.editing) {
            saved_count.set(saved_count.get() + 1);
        }
        Verdict::Accepted
    });
    println!("{} were saved and read back", saved_count.get());
    saved_count.get()
}

/// Adds an empty row to a layout, saves it, and checks that the file then has that layout.
/// Returns false if the editor cannot make that change to the file itself.
fn add_a_row_and_read_it_back(library: &Library, request: &Request, editing: Editing) -> bool {
    let Ok(opened) = OpenDocument::read(library, None, request) else {
        return false;
    };
    let mut model = EditorModel::new(opened);
    let mut layout = model.layout().clone();
    let Some(shape) = layout.shape_after(SizeChange::AddRow) else {
        return false;
    };
    layout.resize(shape);
    if model.document.is_new() || model.change_layout(layout.clone()).is_err() {
        return false;
    }
    let save = SaveRequest {
        document: model.document.clone(),
        version: model.version().clone(),
        pars: Pars::new(),
        limits: Limits {
            positions: 1000,
            ..Limits::DEFAULT
        },
    };
    if save.run().is_err() {
        return false;
    }
    if editing == Editing::UnlessSlotsAreFixed && !layout.slots.is_editable {
        return false;
    }
    let reopened = OpenDocument::read(library, None, request).unwrap();
    assert!(reopened.loaded.layout.has_grids_of(&layout));
    true
}

/// The fewest cases that must get as far as saving, for a kind of file that the editor can save.
const MIN_SAVED: usize = 10;

#[test]
fn a_damaged_script_is_refused_or_can_be_edited() {
    let saved_count = fuzz_file(&SampleFile {
        name: "a.lua",
        puzzle: "a.lua",
        text: "return require 'rules.blocks' { -- x\n title = 'T',\n \
               start = [[\n  AAB_\n  C+B_\n ]],\n finish = '..AA/_...',\n \
               slots = { [2] = { y = -0.5 } } }",
        editing: Editing::UnlessSlotsAreFixed,
    });
    assert!(saved_count >= MIN_SAVED);
}

#[test]
fn a_damaged_ini_file_is_refused_or_can_be_edited() {
    let saved_count = fuzz_file(&SampleFile {
        name: "a.ini",
        puzzle: "a.ini",
        text: "title:T\ndifficulty:2\npospieces:1,2\nmovement:shortest\n# x\n\
               start:\nAAB_\nC+B_\n\nfinish:\n..AA\n_...\n",
        editing: Editing::Always,
    });
    assert!(saved_count >= MIN_SAVED);
}

#[test]
fn a_damaged_pack_loads_or_is_blamed_for_its_own_errors() {
    // The editor opens a copy of a pack's puzzle, so none of these is saved in place.
    fuzz_file(&SampleFile {
        name: "a.txt",
        puzzle: "a.txt#2",
        text: "3 oooBooooxBooAAoBoooooooooooooooooCCo 9\n03 oooBooooxBooAAoBoooooooooooooooooCCo\n",
        editing: Editing::UnlessSlotsAreFixed,
    });
    fuzz_file(&SampleFile {
        name: "a.txt",
        puzzle: "a.txt#1",
        text: "1 2 3/4 5 6/7 0 8\n1 2/0 3\n",
        editing: Editing::UnlessSlotsAreFixed,
    });
}

#[test]
fn damaged_moves_leave_every_piece_whole() {
    let samples = [
        ("rush-hour-1", "M:R F:U I+1 H+3 J:U L:R A:DDD B-1"),
        ("tiles", "4:D :D 5:R 3:U 7:L,R"),
        ("honeycomb", "C:SE E:W,W B:NW F:E,NE"),
    ];
    for (id, moves) in samples {
        let puzzle = Arc::new(bundled(id));
        fuzz(moves, |bytes| {
            let mut game = Game::new(puzzle.clone(), 0).unwrap();
            // The moves before an illegal one are still played.
            let _ = game.play_text(&String::from_utf8_lossy(bytes));
            assert!(is_whole(&puzzle, game.position()));
            if game.can_undo() {
                Verdict::Accepted
            } else {
                Verdict::Rejected
            }
        });
    }
}

#[track_caller]
fn assert_every_tile_has_one_cell(game: &Game) {
    let placements = game.position().placements(&game.puzzle().board);
    assert!(!placements.is_empty());
    for cells in placements {
        assert_eq!(cells.len(), 1);
    }
}

#[test]
fn a_damaged_shared_game_is_refused_or_has_every_tile() {
    let puzzle = Arc::new(bundled("tiles"));
    let sample = "slidebox:1/tiles/columns=3.rows=3/4.1.2.5.3._.6.7.8//3:R.1:D";
    fuzz(sample, |bytes| {
        let Some(Ok(share)) = Share::parse(&String::from_utf8_lossy(bytes)) else {
            return Verdict::Rejected;
        };
        let Ok(game) = share.play(puzzle.clone(), None) else {
            return Verdict::Rejected;
        };
        assert_every_tile_has_one_cell(&game);
        Verdict::Accepted
    });
}

#[test]
fn damaged_settings_never_give_an_animation_speed_out_of_range() {
    let sample = "theme = 'dark' # x\nanimation = 1.5\nnumbers = true\nwindow = \"800x600\"";
    fuzz(sample, |bytes| {
        let animation = Settings::parse(&String::from_utf8_lossy(bytes)).0.animation;
        assert!((0.0..=10.0).contains(&animation));
        if animation == Settings::default().animation {
            Verdict::Rejected
        } else {
            Verdict::Accepted
        }
    });
}

#[test]
fn damaged_key_bindings_are_read_or_name_a_line_of_their_file() {
    let sample = "[keys]\nplay.undo = ['U', 'Ctrl+Shift+F3']\n\"play.hint\" = 'Space'";
    fuzz(sample, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let read = KeyBindings::parse(&text);
        let line_count = text.split('\n').count();
        assert!(
            read.mistakes
                .iter()
                .all(|mistake| mistake.line <= line_count)
        );
        let mut keys = read.bindings.iter().flat_map(|binding| &binding.keys);
        if !read.bindings.is_empty() && keys.all(|key| key.parse::<Shortcut>().is_ok()) {
            Verdict::Accepted
        } else {
            Verdict::Rejected
        }
    });
}

#[test]
fn a_damaged_save_still_gives_a_game_that_can_be_played() {
    let sample = include_str!("../../fixtures/stored-1/data/saves/3e612fdb2882da11/1-1.jsonl");
    fuzz(sample, |bytes| {
        let folder = Folder::new();
        folder.write("data/saves/3e612fdb2882da11/1-1.jsonl", bytes);
        let (mut app, store) = crate::support::app(&folder);
        let mut request = Request::new("tiles");
        request.params.insert("rows".into(), "2".into());
        app.open(request, None).unwrap();
        let mut player = Player::at(app);
        player.store = Some(store);

        // The last attempt in the save is a shared game, which a fresh deal never is.
        let verdict = match player.game().origin() {
            Origin::Shared => Verdict::Accepted,
            _ => Verdict::Rejected,
        };
        player.keys("ctrl+z ctrl+z Up End ctrl+y Left r");
        assert_every_tile_has_one_cell(player.game());
        verdict
    });
}

#[test]
fn a_damaged_string_pattern_fails_in_a_way_that_the_script_can_catch() {
    fuzz("^(%a+)%s*[%d_-]?(%b())%f[%w]().-%1$", |bytes| {
        let escaped: String = bytes.iter().map(|byte| format!("\\{byte:03}")).collect();
        let puzzle = blocks("A_", ".A", "title = is_valid and 'valid' or 'malformed'");
        let script = format!(
            "local text, pattern = 'ab 1(c(d))x ab', '{escaped}'
             local is_valid = pcall(text.gsub, text, pattern, '%1')
             pcall(text.find, text, pattern, -9)
             {puzzle}"
        );
        match load(&script).metadata.title.as_str() {
            "valid" => Verdict::Accepted,
            _ => Verdict::Rejected,
        }
    });
}
