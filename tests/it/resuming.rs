//! Which game is resumed after its script, its params or another window have come between.

use slidebox::app::Event;
use slidebox::board::Step;
use slidebox::puzzle::Random;
use slidebox::ui::widgets::Part;

use crate::saves::{played, resume_last};
use crate::support::{Folder, Player, blocks};

const PARAM: &str = "params = { { name = 'n', default = 1, min = 1, max = 3 } }";
const OTHER_DEFAULT: &str = "params = { { name = 'n', default = 2, min = 1, max = 3 } }";
const FAILS_GOING_LEFT: &str = "move = function(board, piece, way)
  assert(way ~= 'L')
  board:step(piece, way)
end";
const SYNTAX_ERROR: &str = "= =";

/// Writes `a.lua`, in which one piece must go a long way to the right.
fn write_lane(folder: &Folder, fields: &str) {
    let start = format!("A{}", "_".repeat(39));
    let finish = format!("{}A", ".".repeat(39));
    let fields = format!("metric = 'steps', {fields}");
    folder.write("a.lua", blocks(&start, &finish, &fields));
}

fn with_fuel(fuel: u32) -> String {
    format!(
        "variables = {{ fuel = {fuel} }}, gauges = {{ fuel = 'Fuel' }},
        move = function(board, piece, way)
          if board:step(piece, way) then board:set_variable('fuel', board:variable 'fuel' - 1) end
        end"
    )
}

fn step_count(player: &Player) -> u32 {
    player.game().counts().steps
}

#[test]
fn a_script_that_gains_changes_or_loses_a_param_keeps_its_game() {
    let folder = Folder::new();
    write_lane(&folder, "");
    let mut player = played(&folder, "Right");
    for (steps, fields) in (2..).zip([PARAM, OTHER_DEFAULT, ""]) {
        write_lane(&folder, fields);
        player.wait(1).keys("Right").flush();
        assert_eq!(step_count(&played(&folder, "")), steps, "{fields}");
    }
}

#[test]
fn a_choice_that_the_script_no_longer_offers_is_dropped() {
    let folder = Folder::new();
    write_lane(&folder, PARAM);
    let mut player = played(&folder, "");
    player.click_part("n", Part::Next).keys("Right").flush();
    write_lane(&folder, "");
    assert_eq!(step_count(&resume_last(&folder)), 1);
    assert!(!player.wait(1).title().contains("error"));
    assert_eq!(step_count(&player), 1);
}

#[test]
fn a_game_that_a_broken_hook_cut_short_is_an_undo_away_once_it_is_mended() {
    let folder = Folder::new();
    write_lane(&folder, "");
    played(&folder, "Right Left Right Right");
    write_lane(&folder, FAILS_GOING_LEFT);
    let mut player = played(&folder, "");
    player.assert_shows("The rest of your game is saved");
    assert_eq!(step_count(player.keys("Right").flush()), 2);

    write_lane(&folder, "");
    for player in [player.wait(1), &mut played(&folder, "")] {
        assert_eq!(step_count(player), 2);
        assert_eq!(step_count(player.keys("ctrl+z ctrl+z ctrl+z")), 4);
    }
}

#[test]
fn an_undo_while_a_hook_is_broken_does_not_lose_the_moves_that_it_cut_off() {
    let folder = Folder::new();
    write_lane(&folder, "");
    played(&folder, "Right Left Right Right");
    write_lane(&folder, FAILS_GOING_LEFT);
    played(&folder, "ctrl+z");
    played(&folder, "Right");

    write_lane(&folder, "");
    let mut player = played(&folder, "");
    assert_eq!(step_count(&player), 1);
    assert_eq!(step_count(player.keys("ctrl+z ctrl+z")), 4);
}

#[test]
fn a_game_whose_choice_was_dropped_resumes_when_the_param_comes_back() {
    let folder = Folder::new();
    write_lane(&folder, PARAM);
    let mut player = played(&folder, "");
    player.click_part("n", Part::Next).keys("Right").flush();
    write_lane(&folder, "");
    player.wait(1).flush();
    drop(player);

    write_lane(&folder, PARAM);
    assert_eq!(step_count(&resume_last(&folder)), 1);
    assert_eq!(step_count(&played(&folder, "")), 1);
}

#[test]
fn changing_a_variable_replays_the_moves() {
    let folder = Folder::new();
    write_lane(&folder, &with_fuel(20));
    let mut player = played(&folder, "Right Right");
    write_lane(&folder, &with_fuel(9));
    player.wait(1).assert_shows("FUEL 7");
    drop(player);
    write_lane(&folder, &with_fuel(5));
    played(&folder, "").assert_shows("FUEL 3");
}

#[test]
fn the_gallery_opens_a_puzzle_with_the_params_that_it_last_had() {
    let folder = Folder::new();
    let mut player = Player::saving_in(&folder, "tiles");
    player.click_part("columns", Part::Next);
    let board = player.keys("Up Down Left").board();
    drop(player);

    let mut player = Player::saving_in(&folder, "baby-steps");
    player
        .keys("l a n y space s i z e")
        .assert_shows("in progress");
    assert_eq!(player.keys("Return").board(), board);
}

#[test]
fn restarting_from_the_solved_picture_returns_to_the_game_in_progress() {
    let mut player = Player::bundled("fifteen");
    let board = player.keys("Up Down Left Right Up").board();
    let steps = step_count(&player);
    assert!(steps > 0);
    assert_eq!(player.keys("g Down r").board(), board);
    assert_eq!(step_count(&player), steps);
}

/// Several windows on one script, and what has been played in them.
struct Scenario {
    folder: Folder,
    windows: Vec<Player>,
    /// The fields of the script as it is on disk.
    fields: String,
    /// The steps of the game after each key that changed it, in order.
    games: Vec<Vec<Step>>,
}

impl Scenario {
    fn new() -> Self {
        let folder = Folder::new();
        write_lane(&folder, "");
        Self {
            folder,
            windows: Vec::new(),
            fields: String::new(),
            games: Vec::new(),
        }
    }

    fn act_at_random(&mut self, random: &mut Random) {
        if self.windows.is_empty() {
            self.save_script(String::new());
            self.open_window();
        }
        let window = random.below(self.windows.len() as u64) as usize;
        match random.below(14) {
            0..=4 => self.press(window, "Right"),
            5 | 6 => self.press(window, "Left"),
            7 => self.press(window, "r"),
            8 | 9 => self.open_window(),
            10 | 11 => self.save_script(random_fields(random)),
            12 => self.close_window(window),
            // A window that is killed gets no event that it is closing.
            _ => drop(self.windows.remove(window)),
        }
    }

    fn press(&mut self, window: usize, key: &str) {
        let player = &mut self.windows[window];
        let before = steps_of(player);
        let after = steps_of(player.wait(300).keys(key).flush());
        if after != before {
            self.games.push(after);
        }
    }

    fn open_window(&mut self) {
        if self.fields == SYNTAX_ERROR {
            return;
        }
        let player = played(&self.folder, "");
        if self.fields != FAILS_GOING_LEFT {
            let latest = self.games.last().cloned().unwrap_or_default();
            assert_eq!(steps_of(&player), latest, "the latest game should resume");
        }
        self.windows.push(player);
    }

    fn close_window(&mut self, window: usize) {
        let mut player = self.windows.remove(window);
        player.wait(300).send(Event::Closing { resized_to: None });
    }

    fn save_script(&mut self, fields: String) {
        write_lane(&self.folder, &fields);
        self.fields = fields;
        for player in &mut self.windows {
            player.wait(1).flush();
        }
    }

    fn assert_undo_reaches_every_game(&mut self) {
        self.save_script(String::new());
        self.open_window();
        let player = self.windows.last_mut().unwrap();
        let mut reached = vec![steps_of(player)];
        while player.game().can_undo() {
            reached.push(steps_of(player.keys("ctrl+z")));
        }
        for game in &self.games {
            assert!(reached.contains(game), "undo does not reach {game:?}");
        }
    }
}

fn random_fields(random: &mut Random) -> String {
    match random.below(6) {
        0 => String::new(),
        1 => PARAM.into(),
        2 => OTHER_DEFAULT.into(),
        3 => with_fuel(1 + random.below(3) as u32),
        4 => FAILS_GOING_LEFT.into(),
        _ => SYNTAX_ERROR.into(),
    }
}

fn steps_of(player: &Player) -> Vec<Step> {
    player.game().steps().collect()
}

#[test]
fn after_any_mix_of_moves_reloads_windows_and_kills_the_latest_game_resumes_and_none_is_lost() {
    for seed in 0..60 {
        println!("seed {seed}");
        let mut random = Random::new(seed);
        let mut scenario = Scenario::new();
        for _ in 0..35 {
            scenario.act_at_random(&mut random);
        }
        scenario.assert_undo_reaches_every_game();
    }
}

#[test]
fn moves_of_a_cell_are_resumed_even_if_a_piece_has_the_cell_s_id() {
    let folder = Folder::new();
    let script = "local puzzle = require 'rules.blocks' {
          title = 'Test', start = 'A___', finish = '...A', grab = 'cells',
          move = function(board, _, way) return board:step(board.pieces[1], way) end,
        }
        puzzle.cells[1].id = 'A'
        return puzzle";
    folder.write("a.lua", script);
    let mut player = played(&folder, "");
    player.press((0.0, 0.0)).point((1.0, 0.0)).release().flush();
    assert_eq!(player.board(), "_A__");
    drop(player);
    assert_eq!(played(&folder, "").board(), "_A__");
}
