//! The editor's Suggest.

use super::ICE;
use crate::support::{Folder, Player, blocks, script};

fn suggesting(folder: &Folder, script: &str) -> Player {
    folder.write("a.lua", script);
    let mut player = Player::saving_in(folder, "a.lua");
    player.keys("e").click_label("Suggest");
    player
}

/// The caption of each suggestion.
fn pars(player: &Player) -> Vec<String> {
    let widgets = player.app.widgets(player.now).into_iter();
    let cards = widgets.filter(|widget| widget.id.name == "suggestion");
    cards.map(|card| card.label.to_string()).collect()
}

fn text(player: &Player) -> String {
    player.editor().model().version().text.as_str().to_owned()
}

#[test]
fn a_click_takes_a_variation_with_the_par_that_it_showed_and_undo_takes_it_back() {
    let crates = script(
        "crates",
        "start = 'P___/_A__/___+', finish = '..../...A/....'",
    );
    for model in [ICE, &crates] {
        let folder = Folder::new();
        let mut player = suggesting(&folder, model);
        let pars = pars(&player);
        assert!(pars.len() >= 3, "{pars:?}");
        let par = pars.last().unwrap();
        player.click_label(par);
        assert_eq!(
            player.editor().verdict().unwrap(),
            format!("solvable in {par}")
        );
        assert_ne!(text(&player), model);
        assert_eq!(text(player.keys("ctrl+z")), model);
    }
}

#[test]
fn a_level_that_cannot_be_solved_gets_variations_that_can() {
    let folder = Folder::new();
    let mut player = suggesting(&folder, &blocks("AB+_/__+_", "...A/....", ""));
    player.keys("Right Return");
    assert!(player.editor().verdict().unwrap().starts_with("solvable"));
}

#[test]
fn escape_leaves_the_level_as_it_was_and_stops_the_search() {
    let folder = Folder::new();
    let mut player = suggesting(&folder, ICE);
    player.hold_tasks().keys("g");
    assert!(player.pending_tasks().contains(&"suggestions"));
    player.keys("Escape");
    assert!(!player.pending_tasks().contains(&"suggestions"));
    assert_eq!(text(&player), ICE);
}

#[test]
fn a_level_that_does_not_load_gets_advice() {
    let folder = Folder::new();
    let mut player = suggesting(&folder, &script("crates", "start = 'PA_', finish = '..A'"));
    player.keys("Escape 4");
    player.click_at(player.editor_cell(0));
    player
        .keys("g")
        .assert_shows("Suggestions Place the porter.");
}

#[test]
fn a_shuffled_level_begins_as_its_suggestion_shows() {
    let folder = Folder::new();
    let mut player = suggesting(
        &folder,
        &blocks("BC_/D_A", ".../..A", "shuffle = { moves = 20 }"),
    );
    let par = pars(&player).remove(0);
    player.keys("Return");
    assert_eq!(
        player.editor().verdict().unwrap(),
        format!("solvable in {par}")
    );
    assert!(text(&player).contains("shuffle = false"));
}

#[test]
fn a_level_at_its_hardest_start_is_not_offered_again_with_other_letters() {
    let folder = Folder::new();
    let model = blocks("BCAA/DCAA/_EE_/__FF/GHFF", "..../..../..../.AA./.AA.", "");
    let pars = pars(&suggesting(&folder, &model));
    assert!(pars.len() >= 3, "{pars:?}");
    assert!(!pars.contains(&"15 moves".to_owned()), "{pars:?}");
}
