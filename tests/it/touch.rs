//! Touch screens and touchpads.

use slidebox::app::PointerEvent;
use slidebox::geometry::Point;

use crate::support::{Player, blocks};

fn cancel(player: &mut Player) -> &mut Player {
    player
        .pointer(PointerEvent::Cancelled)
        .pointer(PointerEvent::Left)
}

fn top_of_first_card(player: &Player) -> f32 {
    let (_, rect) = player.gallery().cards_in_view(player.now)[0];
    rect.y
}

fn centre_of_first_card(player: &Player) -> Point {
    let (_, rect) = player.gallery().cards_in_view(player.now)[0];
    rect.centre()
}

#[test]
fn a_cancelled_touch_neither_clicks_nor_moves_a_piece() {
    let mut player = Player::new(&blocks("A_+/+++/___", ".../.../..A", ""));
    assert_eq!(cancel(player.press((0.0, 0.0))).game().turns_done(), 0);
    player.press((0.0, 0.0)).point((1.0, 0.0));
    assert_eq!(cancel(&mut player).game().turns_done(), 0);
    assert_eq!(player.wait(1000).shown("A"), (0.0, 0.0));
    assert_eq!(player.click((0.0, 0.0)).game().turns_done(), 1);
}

#[test]
fn a_cancelled_touch_presses_no_button() {
    let mut player = Player::bundled("fifteen");
    let button = player.widget("open.gallery").rect.centre();
    cancel(player.move_to(button).pointer(PointerEvent::Down));
    assert_eq!(player.top_screen(), "play");
    assert_eq!(player.click_at(button).top_screen(), "gallery");
}

#[test]
fn a_cancelled_touch_paints_nothing_in_the_editor() {
    let mut player = Player::new(&blocks("A__/___", "..A/...", ""));
    let title = player.keys("e 2").title();
    let cell = player.editor_cell(4);
    cancel(player.move_to(cell).pointer(PointerEvent::Down));
    assert_eq!(player.title(), title);
    assert_ne!(player.click_at(cell).title(), title);
}

#[test]
fn dragging_a_card_scrolls_the_gallery_and_opens_nothing() {
    let mut player = Player::bundled("fifteen");
    player.keys("l Home").wait(1000);
    let top = top_of_first_card(&player);
    let start = centre_of_first_card(&player);
    player.move_to(start).pointer(PointerEvent::Down);
    for lift in [4.0, 30.0, 60.0] {
        player.move_to(start - Point::new(0.0, lift));
    }
    player.pointer(PointerEvent::Up).move_to(start);
    assert_eq!(player.top_screen(), "gallery");
    assert_eq!(top_of_first_card(&player), top - 60.0);
}

#[test]
fn a_tap_that_slips_a_little_still_opens_its_card() {
    let mut player = Player::bundled("fifteen");
    player.keys("l Home").wait(1000);
    let start = centre_of_first_card(&player);
    player.move_to(start).pointer(PointerEvent::Down);
    player.move_to(start + Point::new(3.0, -5.0));
    assert_ne!(player.pointer(PointerEvent::Up).top_screen(), "gallery");
}

#[test]
fn a_touchpad_scrolls_the_gallery_by_its_own_pixels_at_any_scale() {
    for scale in [1, 2] {
        let mut player = Player::bundled("fifteen");
        player.resize(1040 * scale, 700 * scale, scale as f32);
        player.keys("l Home").wait(1000);
        let top = top_of_first_card(&player);
        player.pointer(PointerEvent::ScrollPixels(25.0));
        assert_eq!(top_of_first_card(&player), top - 25.0);
    }
}

#[test]
fn the_small_steps_of_a_touchpad_add_up_to_another_level_in_the_editor() {
    let levels = "levels = { { title = 'One' }, { title = 'Two' }, { title = 'Three' } }";
    let mut player = Player::new(&blocks("A_", ".A", levels));
    player.keys("Return e");
    let strip = player.widget("level").rect.centre();
    player.move_to(strip);
    for _ in 0..15 {
        player.pointer(PointerEvent::ScrollPixels(10.0));
    }
    assert!(player.title().contains("Two"), "{}", player.title());
}
