//! Damaged drafts, records, replays and lists of recent puzzles.

use super::mutation::{Verdict, fuzz_bytes};
use crate::bundled::is_whole;
use crate::saves::with_samples;
use crate::support::{Folder, Player};

/// Damages one of the samples in `stored-2`, and calls `visit`, which returns whether the game
/// still shows what that file holds. Afterwards, a game must still be playable.
fn fuzz_sample(name: &str, visit: impl Fn(&mut Player) -> bool) {
    let sample = with_samples("stored-2").read(name).leak();
    fuzz_bytes(sample.as_bytes(), |bytes| {
        let folder = with_samples("stored-2");
        folder.write(name, bytes);
        let mut player = Player::saving_in(&folder, "elbow-room");
        let is_shown = visit(&mut player);
        player.assert_does_not_show("failed unexpectedly");

        player.paste("school-run");
        assert!(is_whole(player.game().puzzle(), player.game().position()));
        if is_shown {
            Verdict::Accepted
        } else {
            Verdict::Rejected
        }
    });
}

fn replays_the_win(player: &mut Player) -> bool {
    player.keys("t");
    player.keys("Return End").top_screen() == "replay"
}

#[test]
fn a_damaged_record_or_replay_leaves_the_game_playable() {
    fuzz_sample("data/records.jsonl", replays_the_win);
    fuzz_sample("data/replays/5080b7d972c2802a.txt", replays_the_win);
}

#[test]
fn a_damaged_draft_leaves_the_game_playable() {
    fuzz_sample("data/drafts/613c43fca4e73258.json", |player| {
        player.keys("l ctrl+n Return").title().contains("Sampl")
    });
}

#[test]
fn a_damaged_list_of_recent_puzzles_takes_the_next_one() {
    let sample = with_samples("stored-2").read("data/recent.json").leak();
    fuzz_bytes(sample.as_bytes(), |bytes| {
        let folder = Folder::new();
        folder.write("data/recent.json", bytes);
        let player = Player::saving_in(&folder, "quzzle");
        match &player.store.as_ref().unwrap().recent_puzzles()[..] {
            [] => {
                assert_eq!(folder.read("data/recent.json").as_bytes(), bytes);
                Verdict::Rejected
            }
            [latest, others @ ..] => {
                assert_eq!(latest.puzzle, "quzzle");
                if others.is_empty() {
                    Verdict::Rejected
                } else {
                    Verdict::Accepted
                }
            }
        }
    });
}
