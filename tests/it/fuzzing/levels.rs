//! Damaged levels and layers, and the editor's rewriting of the scripts that still load.

use std::cell::Cell;

use slidebox::edit::{Detail, EditorModel, LevelChange, OpenDocument, PuzzleText, read_details};
use slidebox::library::{Library, Request};

use super::mutation::{Verdict, fuzz};
use super::{Editing, MIN_SAVED, SampleFile, fuzz_file};
use crate::bundled::is_whole;
use crate::support::{Folder, Player, drawn};

const LEVELS: &str = "return require 'rules.blocks' {
  title = 'P', finish = '.../..A',
  levels = { -- all
    -- One.
    { start = 'AB_/___', par = 1 }, -- easy
    { title = \"B\", start = [[
      _A_
      CC_
    ]]; fences = '.|./...' },
    { start = '__A/+B_' }
  },
}";

const LAYERS: &str = "return require 'rules.blocks' {
  title = 'L', start = 'AB__/_C__/____', finish = '..../..../...A',
  tags = { mud = '.m../..../..m.' }, cell_properties = { wet = 0 },
  layers = {
    shape = 'rectangle',
    { field = 'tags.mud', blank = '.', vary = true, brushes = {
      { label = 'Mud 1', mark = 'm', over = { m = 'B' } },
      { label = 'Pit 2', marks = 'ABC', unique = true },
    } },
  },
}";

/// A title with everything that could end a Lua string or a comment.
const AWKWARD_TITLE: &str = "]] \" ' \\ --[[ é";

/// The start of every level, or `None` if one of them does not load.
fn starts(model: &EditorModel, text: &PuzzleText) -> Option<Vec<String>> {
    let start_of = |level| {
        let puzzle = model.document.load(text, level).ok()?;
        Some(drawn(&puzzle, &puzzle.start))
    };
    (0..text.level_count()).map(start_of).collect()
}

/// Checks that each change to the list of levels is refused, or does what it says to the starts.
/// Returns how many were made.
fn change_levels(model: &EditorModel, before: &[String]) -> usize {
    let level = model.version().level;
    let mut changes_made = 0;
    for change in [
        LevelChange::Copy,
        LevelChange::Delete,
        LevelChange::MoveEarlier,
        LevelChange::MoveLater,
    ] {
        if !change.applies_to(model.version()) {
            continue;
        }
        let Ok(changed) = change.apply(model.version()) else {
            continue;
        };
        let mut expected = before.to_vec();
        match change {
            LevelChange::Copy => expected.insert(level, before[level].clone()),
            LevelChange::Delete => drop(expected.remove(level)),
            LevelChange::MoveEarlier => expected.swap(level, level - 1),
            _ => expected.swap(level, level + 1),
        }
        assert_eq!(starts(model, &changed.text), Some(expected), "{change:?}");
        changes_made += 1;
    }
    changes_made
}

/// Checks that a new title is refused, or is read back as it was typed.
fn change_title(model: &EditorModel) {
    let version = model.version();
    let details = read_details(&model.document, &version.text, version.level).unwrap();
    for field in details {
        if field.detail == Detail::Title
            && field.is_editable
            && let Ok(text) = field.write(&version.text, AWKWARD_TITLE)
        {
            let puzzle = model.document.load(&text, version.level).unwrap();
            assert_eq!(puzzle.metadata.title, AWKWARD_TITLE);
        }
    }
}

#[test]
fn a_damaged_pack_is_refused_or_has_a_level_that_can_be_resized() {
    let saved_count = fuzz_file(&SampleFile {
        name: "a.lua",
        puzzle: "a.lua#2",
        text: LEVELS,
        editing: Editing::UnlessSlotsAreFixed,
    });
    assert!(saved_count >= MIN_SAVED);
}

#[test]
fn the_levels_of_a_damaged_pack_are_copied_deleted_moved_and_renamed_exactly() {
    let changes_made = Cell::new(0);
    fuzz(LEVELS, |bytes| {
        let folder = Folder::new();
        folder.write("a.lua", bytes);
        let request = folder.request("a.lua#2");
        let Ok(opened) = OpenDocument::read(&folder.library(), None, &request) else {
            return Verdict::Rejected;
        };
        let model = EditorModel::new(opened);
        let Some(before) = starts(&model, &model.version().text) else {
            return Verdict::Rejected;
        };
        changes_made.set(changes_made.get() + change_levels(&model, &before));
        change_title(&model);
        Verdict::Accepted
    });
    assert!(changes_made.get() >= 4 * MIN_SAVED);
}

#[test]
fn damaged_layers_are_refused_or_can_be_painted() {
    fuzz(LAYERS, |bytes| {
        let folder = Folder::new();
        folder.write("a.lua", bytes);
        if folder
            .library()
            .load(&folder.request("a.lua"))
            .puzzle
            .is_err()
        {
            return Verdict::Rejected;
        }
        let mut player = Player::saving_in(&folder, "a.lua");
        if player.keys("e").top_screen() != "editor" {
            return Verdict::Rejected;
        }
        for _layer in 0..4 {
            player.keys("Tab 1 shift+Right space ] ctrl+Down 2 space");
            player.assert_does_not_show("failed unexpectedly");
        }
        // A layout that would not load is never written.
        player.keys("ctrl+s");
        assert!(
            folder
                .library()
                .load(&folder.request("a.lua"))
                .puzzle
                .is_ok()
        );
        Verdict::Accepted
    });
}

#[test]
fn the_damaged_name_of_a_generated_level_is_refused_or_has_whole_pieces() {
    let library = Library::new(Vec::new());
    let sample = "block-by-block#12?finish=..../..../..AA/..AA&start=AAB_/AAC_/_+__/____&par=9";
    fuzz(sample, |bytes| {
        let request = Request::new(String::from_utf8_lossy(bytes));
        let Ok(puzzle) = library.load(&request).puzzle else {
            return Verdict::Rejected;
        };
        assert!(is_whole(&puzzle, &puzzle.start));
        Verdict::Accepted
    });
}
