//! Pieces under the pointer.

use slidebox::app::Event;

use crate::support::{Player, blocks, tiles};

/// A block puzzle that is never won.
fn endless(start: &str) -> Player {
    Player::new(&blocks(start, "", "won = function() return false end"))
}

#[test]
fn a_block_keeps_to_the_pointer_and_settles_on_release() {
    let mut player = endless("A__/+++");
    player.press((0.2, 0.1));
    for tenth in 1..=13 {
        let travel = tenth as f32 / 10.0;
        assert_eq!(
            player.wait(10).point((0.2 + travel, 0.3)).shown("A"),
            (travel, 0.0)
        );
    }
    assert_eq!(player.title(), "Test · 1 move · Slidebox");
    assert_eq!(player.release().board(), "_A_/+++");
    assert_eq!(player.shown("A"), (1.3, 0.0));
    assert_eq!(player.wait(130).shown("A"), (1.0, 0.0));
}

#[test]
fn in_the_open_a_block_follows_along_both_axes() {
    assert_eq!(
        endless("A_/__")
            .press((0.0, 0.0))
            .point((0.3, 0.2))
            .shown("A"),
        (0.3, 0.2)
    );
}

#[test]
fn a_block_goes_round_a_corner_and_is_never_shown_in_the_wall() {
    let mut player = endless("A__/++_/++_");
    let assert_keeps_to_the_path = |player: &mut Player| {
        for _ in 0..150 {
            let (x, y) = player.wait(1).shown("A");
            assert!(y == 0.0 || x == 2.0, "shown at {x}, {y}");
        }
    };
    assert_keeps_to_the_path(
        player
            .press((0.0, 0.0))
            .point((2.0, 2.0))
            .wait(5)
            .point((2.0, 1.9)),
    );
    assert_eq!(player.release().wait(200).board(), "___/++_/++A");
    assert_eq!(player.game().counts().moves, 1);
    assert_eq!(player.game().counts().steps, 4);

    player.keys("ctrl+z");
    assert_keeps_to_the_path(&mut player);
    assert_eq!(player.board(), "A__/++_/++_");

    // Even when it is let go before it has caught up.
    assert_keeps_to_the_path(player.press((0.0, 0.0)).point((2.0, 2.0)).wait(5).release());
    assert_eq!(player.shown("A"), (2.0, 2.0));
}

#[test]
fn a_flick_stops_at_the_first_obstacle() {
    let mut player = endless("A__B__");
    assert_eq!(
        player
            .press((0.0, 0.0))
            .point((50.0, 0.0))
            .wait(100)
            .shown("A"),
        (2.0, 0.0)
    );
    assert_eq!(player.release().board(), "__AB__");
}

#[test]
fn a_drag_that_comes_back_or_falls_short_is_no_move() {
    let mut player = endless("A_/__");
    player
        .press((0.0, 0.0))
        .point((1.0, 0.0))
        .point((1.0, 1.0))
        .point((0.0, 1.0))
        .point((0.0, 0.0))
        .release();
    player.press((0.0, 0.0)).point((0.4, 0.0)).release();
    assert_eq!(player.board(), "A_/__");
    assert!(!player.game().can_undo());
    assert!(!player.game().clock_is_running());
}

#[test]
fn a_click_with_an_unsteady_hand_is_still_a_click() {
    assert_eq!(
        endless("A_")
            .press((0.0, 0.0))
            .point((-0.08, 0.05))
            .release()
            .board(),
        "_A"
    );
}

#[test]
fn a_dragged_tile_pushes_its_run() {
    let mut player = Player::new(&tiles(3, 3, "shuffle = false"));
    player.press((0.0, 2.0)).point((0.3, 2.0));
    assert_eq!(player.shown("7"), (0.3, 2.0));
    assert_eq!(player.shown("8"), (1.3, 2.0));
    assert_eq!(player.point((0.9, 2.0)).release().board(), "123/456/_78");
}

#[test]
fn escape_abandons_a_drag_and_losing_the_focus_ends_it() {
    let mut player = endless("A__");
    player.press((0.0, 0.0)).point((1.2, 0.0)).keys("Escape");
    assert_eq!(player.release().wait(500).board(), "A__");
    assert_eq!(player.shown("A"), (0.0, 0.0));
    player
        .press((0.0, 0.0))
        .point((1.2, 0.0))
        .send(Event::FocusLost);
    assert_eq!(player.point((2.0, 0.0)).release().board(), "_A_");
}

#[test]
fn under_a_move_hook_a_swipe_is_a_step() {
    let glide = "move = function(board, piece, way) while board:step(piece, way) do end end";
    let mut player = Player::new(&blocks("A___/____/____", "..../.A../....", glide));
    player
        .press((0.0, 0.0))
        .point((0.6, 0.1))
        .point((0.3, 0.1))
        .point((0.8, 0.9))
        .release();
    assert_eq!(player.board(), "____/____/___A");
    assert_eq!(player.game().counts().steps, 2);
}

#[test]
fn hit_tests_follow_the_slots() {
    let mut player = Player::new(&blocks(
        "A_",
        ".A",
        "slots = { { x = 0, y = 0 }, { x = 0, y = 3, width = 2 } }",
    ));
    assert_eq!(
        player.press((0.0, 0.0)).point((0.5, 2.9)).release().board(),
        "_A"
    );
    assert_eq!(player.wait(500).pose("A").rect.width, 2.0);
}
