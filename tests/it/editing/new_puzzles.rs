//! Starting a new puzzle from a family, from a script of one's own, or from a draft.

use slidebox::edit::list_templates;
use slidebox::ui::widgets::Control;

use super::{drag, grid, grids};
use crate::support::{Folder, Player};

fn choosing(folder: &Folder, name: &str) -> Player {
    let mut player = Player::saving_in(folder, name);
    player.keys("l ctrl+n");
    player
}

#[test]
fn every_plugin_is_offered_as_a_picture_and_begins_as_a_level_that_can_be_won() {
    let folder = Folder::new();
    let mut library = folder.library();
    library.data = Some(folder.path("data"));
    let templates = list_templates(&library, None).unwrap();
    for plugin in library.scripts_in("rules") {
        let name = plugin.replace("rules/", "\"rules.").replace(".lua", "\"");
        assert!(
            templates
                .iter()
                .any(|template| template.text.contains(&name)),
            "{name}"
        );
    }

    let mut player = choosing(&folder, "fifteen");
    for template in templates {
        let Control::Swatch(card) = player.labelled(&template.name).control else {
            panic!("{} should be a card", template.name);
        };
        assert!(card.picture.is_some(), "{}", template.name);
        player
            .click_label(&template.name)
            .assert_shows("solvable in");
        assert_eq!(player.editor().problems(), []);
        player.keys("Escape ctrl+n");
    }
    assert!(!folder.path("data/puzzles").exists());
}

#[test]
fn a_new_puzzle_survives_quitting_and_is_saved_under_its_title() {
    let folder = Folder::new();
    let mut player = choosing(&folder, "fifteen");
    player
        .keys("Return i ctrl+a")
        .type_text("Red Door")
        .keys("Return");
    drag(&mut player, (0.0, 3.0), (1.0, 3.0));
    drop(player);

    let mut player = choosing(&folder, "fifteen");
    player.click_label("Unsaved: Red Door");
    assert_eq!(grid(&player, "start"), "AAB_/AAC_/_DD_/EE__");
    player.keys("ctrl+s").assert_shows("my-red-door.lua");
    assert!(player.keys("Escape").title().starts_with("Red Door"));
    player.keys("l ctrl+n").assert_does_not_show("Unsaved");
    player.assert_shows("my-red-door.lua");
}

#[test]
fn a_new_puzzle_that_would_not_load_stays_a_draft() {
    let folder = Folder::new();
    let mut player = choosing(&folder, "fifteen");
    player.keys("Return Tab 4").click((3.0, 3.0));
    player.keys("ctrl+s").assert_shows("stays a draft");
    player.assert_shows("Mark where a piece must end up");
    assert!(!folder.path("data/puzzles").exists());
    assert!(grids(player.keys("Escape ctrl+n Return")).ends_with("..../..../..../...."));
}

#[test]
fn a_script_of_one_s_own_gives_its_rules_and_its_first_level_and_stays_as_it_was() {
    let folder = Folder::new();
    folder.write("mine/_ice.lua", "return require 'slidebox.slide'");
    let own = "return require 'rules.blocks' { title = 'Ice', metric = 'steps', move = require '_ice', levels = {
      { start = 'A__', finish = '..A' },
      { start = 'A___', finish = '...A' },
    } }";
    folder.write("mine/ice.lua", own);
    let mut player = Player::saving_in(&folder, &folder.request("mine/ice.lua#2").name);
    player.keys("l ctrl+n").click_label("ice.lua");
    player.assert_shows("solvable in 1 step");
    player.keys("Down ctrl+s");
    assert!(!folder.read("mine/my-ice.lua").contains("A___"));
    assert_eq!(folder.read("mine/ice.lua"), own);
}
