//! Keys, clicks, buttons, the clock and the win, through the app without a window.

use std::time::Duration;

use slidebox::app::{PointerEvent, Wake, WindowAction};
use slidebox::board::{Grab, PieceId};

use crate::support::{Player, blocks, fewest_moves, tile_solution, tiles};

fn unshuffled() -> Player {
    Player::new(&tiles(3, 3, "shuffle = false"))
}

fn fifteen() -> Player {
    Player::bundled_with_seed("fifteen", 3)
}

fn wake(player: &Player) -> Wake {
    player.app.wake(player.now)
}

#[test]
fn an_arrow_names_the_way_the_tile_travels() {
    let mut player = unshuffled();
    assert_eq!(player.keys("Up Left").board(), "123/456/78_");
    assert_eq!(player.keys("Right Down").board(), "123/4_6/758");
    assert_eq!(player.title(), "Test · 2 steps · Slidebox");
}

#[test]
fn a_move_commits_at_once_and_one_tween_of_130_ms_follows() {
    let mut player = unshuffled();
    assert_eq!(player.keys("Right").board(), "123/456/7_8");
    assert_eq!(player.shown("8"), (1.0, 2.0));
    assert_eq!(player.wait(65).shown("8"), (1.75, 2.0));
    assert_eq!(wake(player.wait(64)), Wake::NextFrame);
    assert_eq!(player.wait(1).shown("8"), (2.0, 2.0));
}

#[test]
fn a_script_sets_the_timing() {
    let fields = "shuffle = false, tween = { duration = 1000, easing = 'linear' }";
    let mut player = Player::new(&tiles(3, 3, fields));
    assert_eq!(player.keys("Right").wait(300).shown("8"), (1.3, 2.0));
}

#[test]
fn a_tile_sent_back_in_mid_slide_turns_round_where_it_is_shown() {
    let mut player = unshuffled();
    player.keys("Down Right").wait(65).keys("Left");
    assert_eq!(player.shown("5"), (1.75, 1.0));
    assert_eq!(player.wait(65).shown("5"), (1.19, 1.0));
}

#[test]
fn fifty_keys_a_second_lose_none() {
    let mut player = fifteen();
    for key in ["Down", "Left", "Up", "Right"].iter().cycle().take(200) {
        player.wait(20).keys(key);
    }
    assert_eq!(player.title(), "Fifteen · 200 steps · Slidebox");
}

#[test]
fn a_click_slides_a_tile_or_pushes_its_run_and_is_undone_as_one() {
    let mut player = unshuffled();
    assert_eq!(player.click((0.0, 0.0)).board(), "123/456/78_");
    assert_eq!(player.click((2.0, 1.0)).board(), "123/45_/786");
    assert_eq!(player.wait(500).click((0.0, 1.0)).board(), "123/_45/786");
    player.wait(65);
    assert_eq!(player.shown("4"), (0.75, 1.0));
    assert_eq!(player.shown("5"), (1.75, 1.0));
    assert_eq!(player.game().counts().steps, 3);
    assert_eq!(player.keys("ctrl+z").board(), "123/45_/786");
    assert_eq!(player.keys("ctrl+shift+z").board(), "123/_45/786");
}

#[test]
fn a_click_sends_a_block_to_its_only_place_or_offers_the_choice() {
    let mut player = Player::new(&blocks("A_+B/+++_/C_+_", ".A../..../.C.B", ""));
    assert_eq!(player.click((0.0, 0.0)).board(), "_A+B/+++_/C_+_");
    assert_eq!(player.click((3.0, 0.0)).board(), "_A+B/+++_/C_+_");
    assert_eq!(player.click((3.0, 2.0)).board(), "_A+_/+++_/C_+B");
}

#[test]
fn an_arrow_that_suits_one_piece_moves_it_without_selecting_it() {
    let mut player = Player::new(&blocks("_A+/+++/+B_", ".../.../..B", ""));
    assert_eq!(player.keys("Left").board(), "A_+/+++/+B_");
    assert_eq!(player.keys("Right").board(), "A_+/+++/+B_");
    player.assert_shows("choose with Tab");
}

#[test]
fn the_keyboard_selects_visibly_and_moves_only_the_selection() {
    let mut player = Player::new(&blocks("ABC/+__", ".../..A", ""));
    let unselected = player.scene().items;
    assert!(player.keys("Tab").scene().items.len() > unselected.len());
    assert_eq!(player.keys("Escape").scene().items, unselected);

    // Tab passes over A, which cannot move.
    assert_eq!(player.keys("Tab Down Right").board(), "A_C/+_B");
    assert_eq!(
        player.keys("shift+Tab Left shift+Left Right Down").board(),
        "AC_/+_B"
    );
    assert_eq!(player.keys("shift+Right Down").board(), "A__/+CB");
}

#[test]
fn shuffle_and_restart_can_be_undone_with_their_counts_and_clock() {
    let mut player = fifteen();
    let dealt = player.board();
    let played = player.keys("Down Left").wait(7000).board();
    assert_eq!(player.click_button("play.restart").board(), dealt);
    player.assert_shows("STEPS 0 TIME 0:00");
    let shuffled = player.wait(9000).click_button("play.shuffle").board();
    assert_ne!(shuffled, dealt);

    player.click_button("play.undo").click_button("play.undo");
    assert_eq!(player.board(), played);
    player.assert_shows("STEPS 2 TIME 0:07");
    player.click_button("play.redo").click_button("play.redo");
    assert_eq!(player.board(), shuffled);
    player.keys("ctrl+z ctrl+z Up");
    assert!(!player.game().can_redo());
    assert_eq!(player.game().counts().steps, 3);
}

#[test]
fn a_button_acts_only_if_the_pointer_is_released_on_it() {
    let mut player = fifteen();
    let dealt = player.board();
    player.move_to(player.widget("play.shuffle").rect.centre());
    player.pointer(PointerEvent::Down);
    assert_eq!(player.point((1.0, 2.0)).release().board(), dealt);
}

#[test]
fn the_solved_picture_is_no_win_and_nor_is_coming_back_to_it() {
    let mut player = Player::new(&tiles(3, 3, ""));
    let dealt = player.board();
    assert_eq!(player.click_button("play.reveal").board(), "123/456/78_");
    assert_eq!(player.keys("Right Left").board(), "123/456/78_");
    assert_eq!(player.title(), "Test · 2 steps · Slidebox");
    assert_eq!(player.keys("r").board(), dealt);
}

#[test]
fn what_a_puzzle_lacks_has_no_button_and_its_key_says_why() {
    let mut player = Player::bundled("ane-rouge");
    assert!(player.find_widget("play.shuffle").is_none());
    assert!(player.find_widget("play.reveal").is_none());
    player.keys("s").assert_shows("always starts the same way");
    player.keys("g").assert_shows("no one solved board");
    assert!(!player.game().can_undo());
}

#[test]
fn the_clock_runs_from_the_first_move_to_a_win_that_can_be_undone() {
    let mut player = Player::new(&blocks("A__", "..A", "par = 1"));
    player.wait(60_000).keys("Right");
    player.wait(62_500).keys("Right Left");
    assert_eq!(player.title(), "Test · 1 move · Slidebox · solved");
    player
        .wait(10_000)
        .assert_shows("Solved in 1 move, at par 1:02");

    assert_eq!(player.keys("ctrl+z").board(), "_A_");
    assert_eq!(player.title(), "Test · 1 move · Slidebox");
    player.wait(1000).assert_shows("TIME best 1:02 1:03");
    player.assert_does_not_show("Solved in");
}

#[test]
fn the_app_asks_to_be_woken_only_for_motion_and_the_clock_s_second() {
    let mut player = Player::new(&blocks("A__", "..A", ""));
    assert_eq!(wake(&player), Wake::Never);
    assert_eq!(wake(player.wait(250).keys("Right")), Wake::NextFrame);
    assert_eq!(
        wake(player.wait(130)),
        Wake::At(Duration::from_millis(1250))
    );
    player.keys("Right");
    assert_eq!(wake(player.wait(1000)), Wake::NextFrame);
    assert_eq!(wake(player.wait(2000)), Wake::Never);
}

#[test]
fn a_hook_that_fails_or_runs_away_refuses_its_move_and_play_goes_on() {
    let rule = "move = function(board, piece, way)
        board:step(piece, way)
        if way == 'D' then error('no good') end
        while way == 'L' do end
      end";
    let mut player = Player::new(&blocks("_A_/___", ".../A..", rule));
    for (key, message) in [("Down", "test.lua:4"), ("Left", "100 ms of Lua")] {
        player.keys(key).assert_shows(message);
        assert_eq!(player.board(), "_A_/___");
    }
    // The console still has what the banner has stopped showing.
    player.keys("Right").assert_shows("no good");
    player.keys("F12").assert_does_not_show("test.lua:");
    assert_eq!(player.board(), "__A/___");
}

#[test]
fn the_stages_of_a_move_are_shown_in_turn_and_undone_in_reverse() {
    let fields = "grab = { 'A' }, move = function(board, piece)
        board:step(piece, 'R')
        board:stage()
        board:remove(board:piece 'B')
      end";
    let mut player = Player::new(&blocks("A_B", "..A", fields));
    player.keys("Right").wait(65);
    assert_eq!(player.shown("A"), (0.75, 0.0));
    assert_eq!(player.pose("B").presence, 1.0);
    player.wait(130);
    assert_eq!(player.shown("A"), (1.0, 0.0));
    assert_eq!(player.pose("B").presence, 0.25);
    player.wait(500).keys("ctrl+z").wait(65);
    assert_eq!(player.shown("A"), (1.0, 0.0));
    assert_eq!(player.pose("B").presence, 0.75);
}

#[test]
fn a_script_s_reasons_are_shown_and_a_lost_game_waits_to_be_undone() {
    let rules = "lost = function(board) return board:at(board.cells[2]) end,
        move = function(board, piece, way) return board:step(piece, way), 'Only sideways.' end";
    let mut player = Player::new(&blocks("A__B", "..A.", rules));
    player.keys("Down").assert_shows("Only sideways.");
    player
        .keys("Right Right")
        .assert_shows("no winning from here");
    assert_eq!(player.board(), "_A_B");
    assert_eq!(player.keys("ctrl+z Left").board(), "A_B_");
}

#[test]
fn holding_a_key_repeats_moves_and_undo_but_not_shuffles_or_full_screen() {
    let mut player = fifteen();
    player.keys("Down held+Down held+Down held+ctrl+z held+s held+f");
    assert_eq!(player.window_actions, []);
    assert_eq!(player.title(), "Fifteen · 2 steps · Slidebox");
}

#[test]
fn a_direction_s_own_key_moves_a_piece() {
    let mut player = Player::new(include_str!("../fixtures/hexagons.lua"));
    player.keys("e shift+Tab Right");
    assert!(player.title().ends_with("solved"), "{}", player.board());
}

#[test]
fn escape_drops_the_selection_before_it_leaves_full_screen() {
    let mut player = unshuffled();
    player.keys("F11 Tab Escape");
    assert_eq!(player.window_actions, [WindowAction::ToggleFullScreen]);
    player.keys("Escape ctrl+q");
    assert_eq!(
        player.window_actions[1..],
        [WindowAction::LeaveFullScreen, WindowAction::Quit]
    );
}

#[test]
fn the_fifteen_puzzle_can_be_won_with_the_arrow_keys() {
    let mut player = fifteen();
    let keys = tile_solution(player.game().puzzle(), player.game().position());
    player.keys(&keys.join(" "));
    assert_eq!(
        player.title(),
        format!("Fifteen · {} steps · Slidebox · solved", keys.len())
    );
}

/// Tries one more Tab each time, until it is `piece` that the arrow key moves.
fn select_and_move(player: &mut Player, piece: PieceId, arrow: &str) {
    let cells_before = player.game().position().cells_of(piece);
    let board_before = player.board();
    for tabs in 1..=player.game().puzzle().board.pieces().len() {
        player.keys("Escape").keys(&"Tab ".repeat(tabs)).keys(arrow);
        if player.game().position().cells_of(piece) != cells_before {
            return;
        }
        if player.board() != board_before {
            player.keys("ctrl+z");
        }
    }
    panic!(
        "Tab never reaches {}",
        player.game().puzzle().board[piece].id
    );
}

#[test]
fn the_block_puzzles_can_be_won_at_par_by_keyboard_alone() {
    const ARROWS: [&str; 4] = ["Up", "Down", "Left", "Right"];
    for id in ["ane-rouge", "rush-hour-1"] {
        let mut player = Player::bundled(id);
        let puzzle = player.game().puzzle().clone();
        for steps in fewest_moves(&puzzle) {
            let Grab::Piece(piece) = steps[0].grab else {
                panic!("only pieces move in {id}");
            };
            select_and_move(&mut player, piece, ARROWS[steps[0].direction.index()]);
            for step in &steps[1..] {
                player.keys(ARROWS[step.direction.index()]);
            }
        }
        let title = &puzzle.metadata.title;
        let par = puzzle.metadata.par.unwrap();
        assert_eq!(
            player.title(),
            format!("{title} · {par} moves · Slidebox · solved")
        );
    }
}
