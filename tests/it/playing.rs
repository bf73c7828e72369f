//! Keys, clicks, buttons, the clock and the win, through the headless app.

use std::time::Duration;

use slidebox::app::play::Command;
use slidebox::app::{Event, Wake, WindowAction};
use slidebox::board::Grab;

use crate::support::{Player, blocks, bundled, fewest_moves, tile_solution, tiles};

fn unshuffled() -> Player {
    Player::new(&tiles(3, 3, "shuffle = false"))
}

#[test]
fn an_arrow_names_the_way_the_tile_travels() {
    let mut player = unshuffled();
    player.keys("Up Left");
    assert_eq!(player.board(), "123/456/78_");
    player.keys("Right Down");
    assert_eq!(
        (player.board().as_str(), player.app.title().as_str()),
        ("123/4_6/758", "Test · 2 steps · Slidebox")
    );
}

#[test]
fn a_move_commits_at_once_and_one_tween_of_130_ms_follows() {
    let mut player = unshuffled();
    player.keys("Right");
    assert_eq!(
        (player.board().as_str(), player.shown("8")),
        ("123/456/7_8", (1.0, 2.0))
    );
    assert_eq!(player.wait(65).shown("8"), (1.75, 2.0));
    assert_eq!(
        player.wait(64).app.wake(Duration::from_millis(129)),
        Wake::NextFrame
    );
    assert_eq!(player.wait(1).shown("8"), (2.0, 2.0));
}

#[test]
fn a_script_sets_the_timing() {
    let mut player = Player::new(&tiles(
        3,
        3,
        "shuffle = false, tween = { duration = 1000, easing = 'linear' }",
    ));
    player.keys("Right");
    assert_eq!(player.wait(300).shown("8"), (1.3, 2.0));
}

#[test]
fn a_tile_sent_back_in_mid_slide_turns_round_where_it_is_shown() {
    let mut player = unshuffled();
    player.keys("Down Right");
    player.wait(65).keys("Left");
    assert_eq!(player.shown("5"), (1.75, 1.0));
    assert_eq!(player.wait(65).shown("5"), (1.19, 1.0));
}

#[test]
fn fifty_keys_a_second_lose_none() {
    let mut player = Player::of(bundled("fifteen"), 3);
    for key in ["Down", "Left", "Up", "Right"].iter().cycle().take(200) {
        player.wait(20).keys(key);
    }
    assert_eq!(player.app.title(), "Fifteen · 200 steps · Slidebox");
}

#[test]
fn a_click_slides_a_tile_or_pushes_its_run_and_is_undone_as_one() {
    let mut player = unshuffled();
    assert_eq!(player.click((0.0, 0.0)).board(), "123/456/78_");
    assert_eq!(player.click((2.0, 1.0)).board(), "123/45_/786");
    assert_eq!(player.wait(500).click((0.0, 1.0)).board(), "123/_45/786");
    assert_eq!(
        (player.wait(65).shown("4"), player.shown("5")),
        ((0.75, 1.0), (1.75, 1.0))
    );
    assert_eq!(player.game().counts().steps, 3);
    player.keys("ctrl+z");
    assert_eq!(player.board(), "123/45_/786");
    player.keys("ctrl+shift+z");
    assert_eq!(player.board(), "123/_45/786");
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
    player.keys("Left");
    assert_eq!(player.board(), "A_+/+++/+B_");
    player.keys("Right");
    assert_eq!(player.board(), "A_+/+++/+B_");
    player.assert_shows("choose with Tab");
}

#[test]
fn the_keyboard_selects_visibly_and_moves_only_the_selection() {
    let mut player = Player::new(&blocks("ABC/+__", ".../..A", ""));
    let unselected = player.app.scene(player.now).items;
    player.keys("Tab");
    assert!(player.app.scene(player.now).items.len() > unselected.len());
    player.keys("Escape");
    assert_eq!(player.app.scene(player.now).items, unselected);

    // Tab passes over A, which cannot move.
    player.keys("Tab Down Right");
    assert_eq!(player.board(), "A_C/+_B");
    player.keys("shift+Tab Left shift+Left Right Down");
    assert_eq!(player.board(), "AC_/+_B");
    player.keys("shift+Right Down");
    assert_eq!(player.board(), "A__/+CB");
}

#[test]
fn shuffle_and_restart_can_be_undone_with_their_counts_and_clock() {
    let mut player = Player::of(bundled("fifteen"), 3);
    let dealt = player.board();
    player.keys("Down Left");
    let played = player.wait(7000).board();
    assert_eq!(player.click_button(Command::Restart).board(), dealt);
    player.assert_shows("STEPS 0 TIME 0:00");
    let shuffled = player.wait(9000).click_button(Command::Shuffle).board();
    assert_ne!(shuffled, dealt);

    assert_eq!(
        player
            .click_button(Command::Undo)
            .click_button(Command::Undo)
            .board(),
        played
    );
    player.assert_shows("STEPS 2 TIME 0:07");
    assert_eq!(
        player
            .click_button(Command::Redo)
            .click_button(Command::Redo)
            .board(),
        shuffled
    );
    player.keys("ctrl+z ctrl+z Up");
    assert!(!player.game().can_redo() && player.game().counts().steps == 3);
}

#[test]
fn a_button_acts_only_if_the_pointer_is_released_on_it() {
    let mut player = Player::of(bundled("fifteen"), 3);
    let dealt = player.board();
    player.send(Event::PointerMoved(
        player.play().button(Command::Shuffle).unwrap().centre(),
    ));
    player.send(Event::PointerDown);
    assert_eq!(player.point((1.0, 2.0)).release().board(), dealt);
}

#[test]
fn the_solved_picture_is_no_win_and_nor_is_coming_back_to_it() {
    let mut player = Player::new(&tiles(3, 3, ""));
    let dealt = player.board();
    assert_eq!(player.click_button(Command::Reveal).board(), "123/456/78_");
    player.keys("Right Left");
    assert_eq!(
        (player.board().as_str(), player.app.title().as_str()),
        ("123/456/78_", "Test · 2 steps · Slidebox")
    );
    player.keys("r");
    assert_eq!(player.board(), dealt);
}

#[test]
fn what_a_puzzle_lacks_has_no_button_and_its_key_says_why() {
    let mut player = Player::of(bundled("ane-rouge"), 0);
    assert_eq!(
        [Command::Shuffle, Command::Reveal].map(|command| player.play().button(command)),
        [None, None]
    );
    player.keys("s");
    player.assert_shows("always starts the same way");
    player.keys("g");
    player.assert_shows("no one solved picture");
    assert!(!player.game().can_undo());
}

#[test]
fn the_clock_runs_from_the_first_move_to_a_win_that_can_be_undone() {
    let mut player = Player::new(&blocks("A__", "..A", "par = 1"));
    player.wait(60_000).keys("Right");
    player.wait(62_500).keys("Right Left");
    assert_eq!(player.app.title(), "Test · 1 move · Slidebox · solved");
    player
        .wait(10_000)
        .assert_shows("Solved in 1 move, at par 1:02");

    player.keys("ctrl+z");
    assert_eq!(
        (player.board().as_str(), player.app.title().as_str()),
        ("_A_", "Test · 1 move · Slidebox")
    );
    player.wait(1000).assert_shows("TIME 1:03");
    assert!(!player.text().contains("Solved in"));
}

#[test]
fn the_app_asks_to_be_woken_only_for_motion_and_the_clock_s_second() {
    let mut player = Player::new(&blocks("A__", "..A", ""));
    let wake = |player: &mut Player| player.app.wake(player.now);
    assert_eq!(wake(&mut player), Wake::Never);
    player.wait(250).keys("Right");
    assert_eq!(wake(&mut player), Wake::NextFrame);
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
        player.keys(key);
        player.assert_shows(message);
        assert_eq!(player.board(), "_A_/___");
    }
    player.keys("Right");
    // The console keeps what the banner no longer shows.
    player.assert_shows("no good");
    player.keys("F12");
    assert!(player.board() == "__A/___" && !player.text().contains("test.lua:"));
}

#[test]
fn the_stages_of_a_move_are_shown_in_turn_and_undone_in_reverse() {
    let rule = "move = function(board, piece) board:step(piece, 'R') board:stage() board:remove(board:piece 'B') end";
    let mut player = Player::new(&blocks("A_B", "..A", &format!("grab = {{ 'A' }}, {rule}")));
    player.keys("Right");
    assert_eq!(
        (player.wait(65).shown("A"), player.pose("B").presence),
        ((0.75, 0.0), 1.0)
    );
    assert_eq!(
        (player.wait(130).shown("A"), player.pose("B").presence),
        ((1.0, 0.0), 0.25)
    );
    player.wait(500).keys("ctrl+z");
    assert_eq!(
        (player.wait(65).shown("A"), player.pose("B").presence),
        ((1.0, 0.0), 0.75)
    );
}

#[test]
fn a_script_s_reasons_are_shown_and_a_lost_game_waits_to_be_undone() {
    let rules = "lost = function(board) return board:at(board.cells[2]) end,
        move = function(board, piece, way) return board:step(piece, way), 'Only sideways.' end";
    let mut player = Player::new(&blocks("A__B", "..A.", rules));
    player.keys("Down");
    player.assert_shows("Only sideways.");
    player.keys("Right Right");
    player.assert_shows("no winning from here");
    assert_eq!(player.board(), "_A_B");
    player.keys("ctrl+z Left");
    assert_eq!(player.board(), "A_B_");
}

#[test]
fn holding_a_key_repeats_moves_and_undo_but_not_shuffles_or_full_screen() {
    let mut player = Player::of(bundled("fifteen"), 3);
    assert_eq!(
        player.keys("Down held+Down held+Down held+ctrl+z held+s held+f"),
        None
    );
    assert_eq!(player.app.title(), "Fifteen · 2 steps · Slidebox");
}

#[test]
fn a_direction_s_own_key_moves_a_piece() {
    let mut player = Player::new(include_str!("../fixtures/hexagons.lua"));
    player.keys("e shift+Tab Right");
    assert!(player.app.title().ends_with("solved"), "{}", player.board());
}

#[test]
fn escape_lets_go_of_the_selection_before_it_leaves_full_screen() {
    let mut player = unshuffled();
    let effects = ["F11", "Tab Escape", "Escape", "ctrl+q"].map(|keys| player.keys(keys));
    assert_eq!(
        effects,
        [
            Some(WindowAction::ToggleFullScreen),
            None,
            Some(WindowAction::LeaveFullScreen),
            Some(WindowAction::Quit)
        ]
    );
}

#[test]
fn the_fifteen_puzzle_can_be_won_with_the_arrow_keys() {
    let mut player = Player::of(bundled("fifteen"), 3);
    let keys = tile_solution(player.game().puzzle(), player.game().position());
    player.keys(&keys.join(" "));
    assert_eq!(
        player.app.title(),
        format!("Fifteen · {} steps · Slidebox · solved", keys.len())
    );
}

#[test]
fn the_block_puzzles_can_be_won_at_par_by_keyboard_alone() {
    for id in ["ane-rouge", "rush-hour-1"] {
        let mut player = Player::of(bundled(id), 0);
        let puzzle = player.game().puzzle().clone();
        for steps in fewest_moves(&puzzle) {
            let Grab::Piece(piece) = steps[0].grab else {
                unreachable!()
            };
            let place = |player: &Player| player.game().position().cells_of(piece);
            let keys: Vec<_> = steps
                .iter()
                .map(|it| ["Up", "Down", "Left", "Right"][it.direction.index()])
                .collect();
            // Tab on until it is the right piece that answers the key.
            let found = (1..=puzzle.board.pieces().len()).any(|tabs| {
                let (before, board) = (place(&player), player.board());
                player.keys(&format!("Escape {} {}", "Tab ".repeat(tabs), keys[0]));
                let moved = place(&player) != before;
                player.keys(if !moved && player.board() != board {
                    "ctrl+z"
                } else {
                    ""
                });
                moved
            });
            assert!(found, "Tab never reaches {}", puzzle.board[piece].id);
            player.keys(&keys[1..].join(" "));
        }
        let (title, par) = (&puzzle.metadata.title, puzzle.metadata.par.unwrap());
        assert_eq!(
            player.app.title(),
            format!("{title} · {par} moves · Slidebox · solved")
        );
    }
}
