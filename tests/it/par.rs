//! A par that a search or a win contradicts is reported, and is never shown as proven.

use crate::support::{Folder, Player, app, blocks, drawn, load};

/// A script whose shortest solution is 2 moves, with `par` on line 2.
fn with_par(par: u32) -> String {
    blocks("AB_/+_+", "..A/...", &format!("par = {par}, proven = true"))
}

#[test]
fn check_and_solve_warn_of_a_wrong_par_at_its_line() {
    let folder = Folder::new();
    let unsolvable = blocks("AB_", "..A", "par = 2");
    for (script, warning) in [
        (with_par(1), "1 move, but the shortest solution is 2 moves"),
        (with_par(3), "3 moves, but it can be solved in 2 moves"),
        (unsolvable, "2 moves, but it cannot be solved"),
    ] {
        folder.write("a.lua", script);
        for command in ["check", "solve"] {
            let ran = folder.run(&[command, "a.lua"]);
            let expected = format!("a.lua:2: warning: this puzzle's par is {warning}");
            assert!(ran.err.contains(&expected), "{ran:?}");
        }
    }
}

#[test]
fn a_serial_number_that_was_read_as_a_par_gets_the_warning() {
    let folder = Folder::new();
    folder.write("a.txt", "\n07 oooooooooBooAAoBoooooooooooooooooooo 1");
    let ran = folder.run(&["check", "a.txt"]);
    let expected = "a.txt:2: warning: this puzzle's par is 7 moves";
    assert!(ran.err.contains(expected), "{ran:?}");
}

#[test]
fn a_right_par_gets_no_warning_whatever_is_counted() {
    let folder = Folder::new();
    folder.write("a.lua", with_par(2));
    for metric in ["moves", "steps"] {
        assert_eq!(folder.run(&["solve", "a.lua", "--metric", metric]).err, "");
    }
    assert_eq!(folder.run(&["check", "a.lua"]).err, "no errors in 1 file\n");
}

#[test]
fn the_window_tests_the_par_when_a_puzzle_is_opened_and_when_it_is_reloaded() {
    let mut reloaded = Player::new(&with_par(9));
    for (par, note) in [(1, "impossible"), (2, "proven"), (3, "beatable")] {
        let expected = format!("par {par} {note}");
        let opened = Player::new(&with_par(par));
        // That a par is right is of interest only to the author of the script.
        assert_eq!(opened.text().contains(&expected), note != "proven");
        reloaded.reload(&with_par(par)).assert_shows(&expected);
    }
}

#[test]
fn a_win_or_a_hint_contradicts_a_par_before_the_window_s_own_search_has() {
    for keys in ["Right Right", "h"] {
        let lane = |par| blocks("A__", "..A", &format!("metric = 'steps', {par}"));
        let mut player = Player::new(&lane(""));
        player.hold_tasks();
        player.reload(&lane("par = 3, proven = true"));
        player.notice_file_changes();
        player.finish_task("reload").finish_task("replay");
        player.assert_shows("par 3 proven");

        player.keys(keys);
        if keys == "h" {
            player.finish_task("hint");
        }
        player.keys("r").assert_shows("par 3 beatable");
    }
}

#[test]
fn a_win_from_another_seed_says_nothing_about_the_par() {
    let lane = |seed: u64| {
        let shuffle = format!("shuffle = {{ moves = 1, seed = {seed} }}");
        let fields = format!("metric = 'steps', par = 4, proven = true, {shuffle}");
        blocks("__A___", ".....A", &fields)
    };
    let puzzle = load(&lane(0));
    let seed_that_deals = |board: &str| {
        let deals_board = |&seed: &u64| drawn(&puzzle, &puzzle.deal(seed).unwrap()) == board;
        (0..20).find(deals_board).unwrap()
    };
    let folder = Folder::new();
    folder.write("a.lua", lane(seed_that_deals("_A____")));
    let (mut app, _store) = app(&folder);
    let nearer_seed = seed_that_deals("___A__");
    app.open(folder.request("a.lua"), Some(nearer_seed))
        .unwrap();

    let mut player = Player::at(app);
    player.keys("Right Right");
    assert_eq!(player.board(), "_____A");
    player.keys("r").assert_shows("par 4 best 2");
}
