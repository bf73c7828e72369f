//! What follows a win: the panel, its medals, sharing from it, and the payoff.

use slidebox::app::PointerEvent;
use slidebox::geometry::{Point, Rect};
use slidebox::session::Medals;

use crate::saves::{played, with_lane};
use crate::support::{Folder, Player, blocks, diagnostics, png, script, tiles};

const LIME: [u8; 4] = [0, 255, 0, 255];
const LIME_A: &str = "looks = { A = { color = 'lime', label = '' } }";

fn overlap(first: Rect, second: Rect) -> bool {
    first.x < second.right()
        && second.x < first.right()
        && first.y < second.bottom()
        && second.y < first.bottom()
}

/// Whether the screen is about as green as lime at a point.
fn is_lime_at(player: &Player, point: Point) -> bool {
    let frame = player.frame();
    let [red, green, _, _] = frame.pixels[point.y as usize * frame.area.width() + point.x as usize];
    red < 60 && green > 200
}

/// A won game, whose piece A is lime and lies at an exit in the middle of the right side.
fn won_at_exit(fields: &str) -> Player {
    let source = blocks("___/_A_/___", ".../..A/...", &format!("{LIME_A}, {fields}"));
    let mut player = Player::new(&source);
    player.keys("Right");
    player
}

#[test]
fn the_win_panel_is_inside_the_window_and_off_the_board_at_any_size() {
    for [width, height] in [[800, 600], [1280, 800], [600, 900], [700, 700], [400, 300]] {
        let mut player = won_at_exit("par = 1");
        player.resize(width, height, 1.0);
        let window = Rect::new(0.0, 0.0, width as f32, height as f32);
        let board = player
            .play()
            .on_screen(player.game().puzzle().board.bounds());
        for name in [
            "win.next",
            "win.again",
            "play.solve",
            "play.share",
            "play.share_puzzle",
            "play.cancel",
        ] {
            let rect = player.widget(name).rect;
            assert!(!overlap(rect, board), "{name} at {width}×{height}");
            assert!(
                rect.corners()
                    .into_iter()
                    .all(|corner| window.contains(corner)),
                "{name}"
            );
        }
    }
}

#[test]
fn closing_the_panel_brings_the_controls_back_and_solve_then_reads_replay() {
    let mut player = won_at_exit("");
    assert!(player.find_widget("play.undo").is_none());
    player.click_button("play.cancel").assert_shows("Replay");
    assert!(player.window_actions.is_empty());
    player.click_button("play.restart").assert_shows("Solve");
}

#[test]
fn medals_are_for_winning_for_half_as_much_again_as_par_and_for_par() {
    for (length, par, earned) in [
        (81, 81, 3),
        (80, 81, 3),
        (82, 81, 2),
        (121, 81, 2),
        (122, 81, 1),
        (3, 1, 2),
        (4, 1, 1),
    ] {
        let medals = Medals::new(Some(length), Some(par));
        assert_eq!(
            [medals.earned, medals.possible],
            [earned, 3],
            "{length} against {par}"
        );
    }
    let without_par = Medals::new(Some(500), None);
    assert_eq!([without_par.earned, without_par.possible], [1, 1]);
}

#[test]
fn the_panel_shows_the_medals_and_what_earns_the_next() {
    let folder = with_lane();
    for (keys, expected) in [
        (
            "Right Left Right Left Right Right Right Right",
            "★ Solved in 8 steps, 4 over par Your first win. The next medal is for 6 steps.",
        ),
        (
            "r Right Left Right Right Right Right",
            "★ ★ Solved in 6 steps",
        ),
        (
            "r Right Right Right Right",
            "★ ★ ★ Solved in 4 steps, at par",
        ),
        ("r p . . .", "It sets no record, and earns no medal."),
    ] {
        played(&folder, keys).assert_shows(expected);
    }
}

#[test]
fn the_puzzle_is_shared_alone_or_with_its_moves_and_alone_it_is_the_receiver_s_own_game() {
    let folder = with_lane();
    let mut player = played(&folder, "Right Right Right Right");
    let with_moves = player.click_button("play.share").clipboard.clone();
    let alone = player.click_button("play.share_puzzle").clipboard.clone();

    let other_user = with_lane();
    let mut receiver = played(&other_user, "");
    assert_eq!(receiver.paste(&with_moves).board(), "____A");
    assert_eq!(receiver.paste(&alone).board(), "A____");
    receiver
        .keys("Right Right Right Right")
        .assert_shows("★ ★ ★ Solved");
}

#[test]
fn a_shuffle_that_is_shared_alone_keeps_its_deal_and_sets_no_record() {
    let shuffle = "shuffle = function(board) board:step(board:piece '3', 'R') end";
    let mut player = Player::new(&tiles(2, 2, shuffle));
    let dealt = player.board();
    let alone = player.keys("Left ctrl+shift+c").clipboard.clone();
    assert_eq!(player.paste(&alone).board(), dealt);
    player.keys("Left").assert_shows("It sets no record");
}

#[test]
fn the_piece_at_the_exit_leaves_by_it_and_is_back_when_the_panel_is_closed() {
    let mut player = won_at_exit("payoff = { confetti = false }");
    let target = player.spot((2.0, 1.0));
    let on_the_rim = player.spot((2.6, 1.0));
    assert!(is_lime_at(player.wait(300), target));
    assert!(!is_lime_at(&player, on_the_rim));
    assert!(is_lime_at(player.wait(980), on_the_rim));
    assert!(!is_lime_at(player.wait(5000), target));
    assert_eq!(player.board(), "___/__A/___");
    assert!(is_lime_at(player.keys("Escape"), target));
}

#[test]
fn a_script_moves_any_piece_in_its_payoff_or_does_without_one() {
    let mut player = won_at_exit("payoff = { pieces = { A = { x = -2, y = 1, angle = 90 } } }");
    let destination = player.spot((0.0, 2.0));
    assert!(is_lime_at(player.wait(5000), destination));

    let mut player = won_at_exit("payoff = false");
    let target = player.spot((2.0, 1.0));
    let item_count = player.wait(1000).scene().items.len();
    assert!(is_lime_at(player.wait(5000), target));
    assert_eq!(player.scene().items.len(), item_count);
}

#[test]
fn a_picture_becomes_whole_unless_the_script_says_not() {
    for (payoff, is_whole) in [("", true), ("payoff = { picture = false }", false)] {
        let folder = Folder::new();
        folder.write("lime.png", png(200, 200, |_, _| LIME));
        folder.write(
            "a.lua",
            tiles(
                2,
                2,
                &format!("picture = 'lime.png', start = '1 2/0 3', {payoff}"),
            ),
        );
        let mut player = played(&folder, "Left");
        player.wait(5000);
        let gap = player.spot((0.5, 0.0));
        let hole = player.spot((1.0, 1.0));
        assert_eq!(
            [is_lime_at(&player, gap), is_lime_at(&player, hole)],
            [is_whole; 2]
        );
    }
}

#[test]
fn a_wrong_payoff_names_its_line_and_a_script_s_own_field_of_that_name_is_left_alone() {
    for (payoff, message) in [
        ("true", "test.lua:2: payoff must be a table"),
        ("{ confeti = false }", "did you mean 'confetti'?"),
        (
            "{ pieces = { Z = {} } }",
            "is for a piece that the puzzle does not have",
        ),
        (
            "{ pieces = { A = { x = 1e9 } } }",
            "test.lua:2: payoff.pieces.A.x must be",
        ),
    ] {
        let errors = diagnostics(blocks("A_", ".A", &format!("payoff = {payoff}")));
        assert!(errors.contains(message), "{errors}");
    }
    let mut player = won_at_exit("fields = { 'payoff', 'keywords' }, payoff = 7, keywords = print");
    assert!(player.wait(5000).title().ends_with("solved"));
}

#[test]
fn a_double_click_on_next_or_again_does_nothing_to_the_new_game() {
    for button in ["win.next", "win.again"] {
        let mut player = Player::bundled("block-by-block#1");
        player.resize(600, 900, 1.0);
        player.keys("p").wait(1000).click_button(button);
        player.pointer(PointerEvent::Down).release();
        assert_eq!(player.game().hints(), 0, "{button}");
        assert_eq!(player.game().turn_count(), 0, "{button}");
    }
}

#[test]
fn the_puzzle_that_is_shared_from_the_solved_board_is_the_one_that_was_dealt() {
    let mut player = Player::bundled("fifteen");
    let dealt = player.board();
    let alone = player.keys("g ctrl+shift+c").clipboard.clone();
    assert_eq!(player.paste(&alone).board(), dealt);
}

#[test]
fn a_replay_that_is_paused_goes_on_as_a_replay_and_is_no_new_win() {
    let folder = with_lane();
    let mut player = played(&folder, "Right Right Right Right p");
    player.wait(1000).keys("p").assert_shows("Replay");
    assert_eq!(player.wait(5000).board(), "_A___");
    player.keys("p").wait(1000).wait(1000).wait(1000).flush();
    player.assert_shows("★ ★ ★ Solved in 4 steps, at par");
    assert_eq!(folder.read("data/records.jsonl").lines().count(), 1);
}

#[test]
fn saving_a_won_script_shows_its_payoff_again_with_the_verdict() {
    let mut player = won_at_exit("");
    let target = player.spot((2.0, 1.0));
    assert!(!is_lime_at(player.wait(5000), target));
    let fields = format!("{LIME_A}, payoff = {{ confetti = false }}");
    player.reload(&blocks("___/_A_/___", ".../..A/...", &fields));
    assert!(is_lime_at(player.wait(300), target));
    player.assert_shows("Next");
    player.assert_shows("1 move");
    player.assert_shows("test.lua");
}

#[test]
fn a_crate_stays_on_its_mark_at_an_exit() {
    let fields = format!("start = '___/PA_/___', finish = '.../..A/...', {LIME_A}");
    let mut player = Player::new(&script("crates", &fields));
    let before = player.keys("Right").wait(5000).scene().items.len();
    let mut without_payoff = Player::new(&script("crates", &format!("{fields}, payoff = false")));
    assert_eq!(
        without_payoff.keys("Right").wait(5000).scene().items.len(),
        before
    );
}

#[test]
fn the_editor_s_test_play_offers_no_sharing() {
    let folder = with_lane();
    let player = played(&folder, "e e Right Right Right Right");
    assert!(player.find_widget("test_win.back").is_some());
    player.assert_does_not_show("Share");
}
