//! What ends up in the framebuffer.

use slidebox::app::Event;
use slidebox::geometry::Point;
use slidebox::puzzle::Random;
use slidebox::render::{Drawing, Offscreen, Raster};

use crate::support::{Player, blocks, bundled, load, tiles};

fn frame(player: &Player) -> Raster {
    let mut offscreen = Offscreen::default();
    offscreen.paint(player.app.scene(player.now));
    offscreen.frame().clone()
}

fn pixel(frame: &Raster, at: Point) -> [u8; 4] {
    frame.pixels[at.y as usize * frame.area.width() + at.x as usize]
}

fn is_green([red, green, blue, _]: [u8; 4]) -> bool {
    green > 200 && red < 40 && blue < 40
}

#[test]
fn a_piece_is_one_rounded_shape_with_no_seams_even_across_gaps_between_slots() {
    for pitch in [1.0, 1.1] {
        let slots = format!(
            "slots = function(cell) return {{ x = cell.column * {pitch}, y = cell.row * {pitch} }} end"
        );
        let player = Player::new(&blocks(
            "AAB/AA_/A__",
            ".../.../..B",
            &format!("{slots}, looks = {{ A = {{ color = 'lime' }} }}"),
        ));
        let frame = frame(&player);
        let green = |column: f32, row: f32| {
            is_green(pixel(&frame, player.spot((column * pitch, row * pitch))))
        };
        assert!(
            (0..=100)
                .all(|along| green(along as f32 / 100.0, 0.5) && green(0.0, along as f32 / 50.0))
        );
        assert!(
            !green(1.0, 2.0) && !green(1.5, 0.0),
            "it spills into its notch or onto its neighbour"
        );
        assert!(
            green(-0.38, 0.0) && !green(-0.46 / pitch, -0.46 / pitch),
            "its corner is not rounded"
        );
    }
}

#[test]
fn pieces_strewn_across_the_board_are_drawn_a_cell_at_a_time() {
    let [forwards, backwards] = [
        String::from_iter('A'..='Z'),
        String::from_iter(('A'..='Z').rev()),
    ];
    let start = format!(
        "{forwards}{0}{backwards}/{backwards}{0}{forwards}",
        "_".repeat(26)
    );
    let mut player = Player::new(&blocks(
        &start,
        "",
        "won = print, looks = { A = { color = 'lime' } }",
    ));
    player.resize(2400, 700, 1.0);
    let scene = player.app.scene(player.now);
    let shadows = scene
        .items
        .iter()
        .filter(|item| matches!(&*item.drawing, Drawing::Shadow { .. }));
    assert_eq!(shadows.count(), 4 * 26);
    assert!(is_green(pixel(&frame(&player), player.spot((25.0, 1.0)))));
}

#[test]
fn a_wall_is_hatched_where_a_piece_is_smooth() {
    let player = Player::new(&blocks("A+B_", "...B", ""));
    let frame = frame(&player);
    let contrast = |column: f32| {
        let reds = || {
            (-25..25)
                .map(|along| pixel(&frame, player.spot((column + along as f32 / 100.0, 0.0)))[0])
        };
        reds().max().unwrap() - reds().min().unwrap()
    };
    assert!(
        contrast(1.0) > 25 && contrast(0.0) < 3,
        "{} and {}",
        contrast(1.0),
        contrast(0.0)
    );
}

#[test]
fn a_tile_s_number_rides_on_it() {
    let mut player = Player::new(&tiles(
        2,
        2,
        "shuffle = false, looks = { [3] = { label_color = 'lime' } }",
    ));
    let label_column = |player: &Player| {
        let (frame, corner) = (frame(player), player.spot((-0.5, 0.5)));
        let width = frame.area.width();
        let on_the_board = frame
            .pixels
            .iter()
            .enumerate()
            .skip(corner.y as usize * width);
        let columns: Vec<usize> = on_the_board
            .filter(|(_, it)| is_green(**it))
            .map(|(at, _)| at % width)
            .collect();
        let middle = (columns.iter().min().unwrap() + columns.iter().max().unwrap()) as f32 / 2.0;
        (middle - player.spot((0.0, 0.0)).x)
            / (player.spot((1.0, 0.0)).x - player.spot((0.0, 0.0)).x)
    };
    player.keys("Right");
    for (wait, expected) in [(0, 0.0), (65, 0.75), (65, 1.0)] {
        assert!((label_column(player.wait(wait)) - expected).abs() < 0.02);
    }
}

#[test]
fn the_goal_is_said_in_words_and_marked_on_the_board() {
    Player::of(bundled("ane-rouge"), 0).assert_shows("Lead the red donkey down to the gate.");
    let gold_around = |finish: &str| {
        let player = Player::new(&blocks("A___/_BBB/_BBB/_BBB", finish, ""));
        let frame = frame(&player);
        (0..100).any(|along| {
            pixel(&frame, player.spot((1.7 + along as f32 / 200.0, 1.5))) == [255, 209, 102, 255]
        })
    };
    assert!(gold_around("..../..../..A./....") && !gold_around("...A/..../..../...."));
}

#[test]
fn twice_the_scale_is_the_same_layout_drawn_afresh_at_twice_the_size() {
    let mut player = Player::of(bundled("fifteen"), 3);
    let small = player.spot((3.0, 3.0));
    player.resize(2080, 1400, 2.0);
    assert!((player.spot((3.0, 3.0)) - small * 2.0).length() < 6.0);
    assert!(
        player
            .app
            .scene(player.now)
            .items
            .iter()
            .all(|item| item.scale == Point::new(1.0, 1.0))
    );
}

#[test]
fn an_unchanged_scene_repaints_nothing_and_a_slide_little() {
    let (mut player, mut offscreen) = (Player::of(bundled("fifteen"), 3), Offscreen::default());
    player.keys("Down");
    offscreen.paint(
        player
            .wait(20)
            .app
            .scene(std::time::Duration::from_millis(20)),
    );
    assert!(offscreen.paint(player.app.scene(player.now)).is_empty());
    player.wait(20);
    let damage = offscreen.paint(player.app.scene(player.now));
    assert!(
        !damage.is_empty() && damage.width() * damage.height() < 1040 * 700 / 10,
        "{damage:?}"
    );
}

#[test]
fn under_random_input_at_any_size_a_patched_frame_equals_a_fresh_one_and_undo_finds_the_start() {
    let fixtures = [
        include_str!("../fixtures/walls.lua"),
        include_str!("../fixtures/hexagons.lua"),
    ];
    let tiny = blocks(
        "A_",
        ".A",
        "slots = { {}, { width = 3, height = 0.2 } }, tween = { easing = 'easeOutBack' }",
    );
    let puzzles = ["fifteen", "ane-rouge", "rush-hour-1"]
        .map(bundled)
        .into_iter();
    for (puzzle, seed) in puzzles
        .chain(fixtures.into_iter().chain([&*tiny]).map(load))
        .zip(1..)
    {
        let (mut player, mut offscreen, mut random) = (
            Player::of(puzzle, seed),
            Offscreen::default(),
            Random::new(seed),
        );
        let keys: Vec<&str> = "Up Down Left Right Tab shift+Up Return Escape ctrl+z ctrl+y r s g"
            .split(' ')
            .collect();
        let dealt = player.board();
        player.resize(400, 300, 1.0);
        for turn in 0..1000 {
            let mut below = |bound: usize| random.below(bound as u64) as usize;
            match below(100) {
                0 => player.resize(
                    [0, 1, 37, 400][below(4)],
                    [0, 1, 37, 400][below(4)],
                    [1.0, 1.5][below(2)],
                ),
                1..=3 => player.resize(400, 300, 1.0),
                4..=13 => drop(player.send(Event::PointerDown)),
                14..=23 => drop(player.release()),
                // After a win, Return leads to another puzzle.
                24..=59 if player.app.title().ends_with("solved") => drop(player.keys("ctrl+z")),
                24..=59 => drop(player.keys(keys[below(keys.len())])),
                _ => drop(
                    player.point((below(70) as f32 / 10.0 - 1.0, below(70) as f32 / 10.0 - 1.0)),
                ),
            }
            player.wait(below(60) as u64);
            offscreen.paint(player.app.scene(player.now));
            assert!(
                turn % 40 != 0 || *offscreen.frame() == frame(&player),
                "seed {seed}, turn {turn}"
            );
        }
        player.release();
        while player.game().can_undo() {
            player.keys("ctrl+z");
        }
        assert_eq!(player.board(), dealt);
        let (board, position) = (&player.game().puzzle().board, player.game().position());
        for figure in player
            .play()
            .piece_sprites(player.now + std::time::Duration::from_secs(9))
        {
            assert_eq!(
                figure.pose.rect,
                board.bounds_of(&position.cells_of(figure.piece))
            );
        }
    }
}
