//! Clicks that walk the only piece or tilt the board, and drags that are refused.

use crate::support::{Player, blocks, script};

/// A porter who pushes the crate C, in a puzzle that is never won.
fn porter(start: &str, fields: &str) -> Player {
    let fields = format!(
        "won = function() return false end, grab = {{ 'P' }}, metric = 'steps', {fields}
         move = function(board, porter, way)
           local ahead = board:where(porter)[1].links[way]
           local crate = ahead and board:at(ahead)
           if crate and not board:step(crate, way) then return false, 'It is stuck.' end
           if board:step(porter, way) then
             if ahead.tags.coin then board:set_property(ahead, 'taken', 1) end
             if ahead.tags.toll then board:set_variable('paid', board:variable 'paid' + 1) end
           end
         end"
    );
    Player::new(&blocks(start, "", &fields))
}

#[test]
fn a_click_walks_round_a_crate_counts_each_step_and_is_undone_whole() {
    let mut player = porter("PC__/____", "");
    assert_eq!(player.click((2.0, 0.0)).board(), "_CP_/____");
    assert_eq!(player.title(), "Test · 4 steps · Slidebox");
    for _ in 0..40 {
        let (x, y) = player.wait(10).shown("P");
        assert!(x == 0.0 || x == 2.0 || y == 1.0, "shown at {x}, {y}");
    }
    assert_eq!(player.keys("ctrl+z").board(), "PC__/____");
}

#[test]
fn a_click_with_no_clear_way_says_so_and_moves_nothing() {
    let mut player = porter("PC__", "");
    assert_eq!(player.click((2.0, 0.0)).board(), "PC__");
    player.assert_shows("There is no clear way there.");
}

#[test]
fn a_walk_picks_up_only_what_was_clicked() {
    let coin = "tags = { coin = '.x./...' }, cell_properties = { taken = 0 },";
    let mut player = porter("P__/___", coin);
    assert_eq!(player.click((2.0, 0.0)).game().counts().steps, 4);
    assert!(!player.game().position().values().contains(&1));
    assert_eq!(player.click((1.0, 0.0)).game().position().value(1), 1);
}

#[test]
fn a_walk_changes_a_variable_only_if_it_must() {
    let steps_past_toll = |start: &str| {
        let toll = "tags = { toll = '.x./...' }, variables = { paid = 0 },";
        porter(start, toll).click((2.0, 0.0)).game().counts().steps
    };
    assert_eq!(steps_past_toll("P__/___"), 4);
    assert_eq!(steps_past_toll("P__/_+_"), 2);
}

#[test]
fn a_walk_comes_back_over_a_cell_once_the_piece_has_changed() {
    let fields = "metric = 'steps',
        move = function(board, piece, way)
          local column = (board:where(piece)[1].links[way] or {}).column
          if column == 3 and board:property(piece, 'charged') == 0 then return false end
          if column == 1 then board:set_property(piece, 'charged', 1) end
          board:step(piece, way)
        end";
    let plain = blocks("_A___", "....A", fields);
    let mut player = Player::new(&format!(
        "local puzzle = (function() {plain} end)()
         puzzle.pieces[1].properties = {{ charged = 0 }} return puzzle"
    ));
    assert_eq!(player.click((3.0, 0.0)).board(), "___A_");
    assert_eq!(player.game().counts().steps, 4);
}

#[test]
fn a_search_that_runs_out_of_budget_says_so_and_the_game_goes_on() {
    let fields = "move = function(board, piece, way)
        while way == 'U' do end board:step(piece, way) end";
    let mut player = Player::new(&blocks("A____", "....A", fields));
    player.click((3.0, 0.0)).assert_shows("Try a nearer cell.");
    assert_eq!(player.keys("Right").board(), "_A___");
}

#[test]
fn a_click_on_a_cell_moves_a_lone_block_but_not_one_of_two() {
    let mut alone = Player::new(&blocks("A___", "...A", ""));
    assert_eq!(alone.click((2.0, 0.0)).board(), "__A_");
    let mut two = Player::new(&blocks("A__B", "...A", ""));
    assert_eq!(two.click((1.0, 0.0)).board(), "A__B");
}

#[test]
fn a_refused_drag_gives_the_scripts_reason() {
    let mut player = porter("P_C", "");
    player.press((0.0, 0.0)).point((1.3, 0.0));
    player.assert_does_not_show("It is stuck.");
    player.point((1.7, 0.0)).assert_shows("It is stuck.");
    player.release().assert_shows("It is stuck.");
}

#[test]
fn following_through_after_a_swipe_is_not_called_a_refusal() {
    let fields = "move = function(board, piece, way)
        if not board:step(piece, way) then return false, 'It is stuck.' end
        while board:step(piece, way) do end end";
    let mut player = Player::new(&blocks("A___/____", "..../...A", fields));
    player.press((0.0, 0.0)).point((0.6, 0.0)).point((3.0, 0.0));
    assert_eq!(player.release().board(), "___A/____");
    player.assert_does_not_show("It is stuck.");
}

#[test]
fn a_click_on_an_arrow_in_the_rim_tilts_the_board() {
    let tilt = script("tilt", "start = 'A__/___/___', finish = '.../.A./...'");
    let mut player = Player::new(&tilt);
    player.assert_shows("Swipe the board");
    assert_eq!(player.click((2.59, 1.0)).board(), "__A/___/___");
    assert_eq!(player.click((1.0, 2.59)).board(), "___/___/__A");
}
