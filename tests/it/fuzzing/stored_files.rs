//! Damaged drafts, records and lists of recent puzzles.

use slidebox::edit::{EditorModel, OpenDocument, TemplateKind, list_templates};

use super::mutation::{Verdict, fuzz};
use crate::saves::with_samples;
use crate::support::{Folder, Player, app};

/// The text of one of the samples in `stored-2`.
fn sample(name: &str) -> &'static str {
    with_samples("stored-2").read(name).leak()
}

#[test]
fn a_damaged_record_is_replayed_or_passed_over_and_is_never_changed() {
    let name = "data/records.jsonl";
    let two_wins = sample(name).repeat(2).leak();
    fuzz(two_wins, |bytes| {
        let folder = with_samples("stored-2");
        folder.write(name, bytes);
        let mut player = Player::saving_in(&folder, "elbow-room");
        let is_replayed = player.keys("t Return End").top_screen() == "replay";
        player.assert_does_not_show("failed unexpectedly");
        assert_eq!(std::fs::read(folder.path(name)).unwrap(), bytes);
        if is_replayed {
            Verdict::Accepted
        } else {
            Verdict::Rejected
        }
    });
}

#[test]
fn a_damaged_draft_opens_at_a_level_that_it_has_or_stays_on_the_disk() {
    let name = "data/drafts/613c43fca4e73258.json";
    fuzz(sample(name), |bytes| {
        let folder = Folder::new();
        folder.write(name, bytes);
        let (_, store) = app(&folder);
        let mut library = folder.library();
        library.data = Some(folder.path("data"));
        let template = &list_templates(&library, Some(&store)).unwrap()[0];
        if matches!(template.kind, TemplateKind::Unsaved { .. })
            && let Ok(opened) = OpenDocument::start(&library, Some(store.clone()), template)
        {
            let model = EditorModel::new(opened);
            assert!(model.version().level < model.version().text.level_count());
            return Verdict::Accepted;
        }
        store.flush();
        let set_aside = format!("{name}.damaged-1");
        assert!(folder.path(name).exists() || folder.path(&set_aside).exists());
        Verdict::Rejected
    });
}

#[test]
fn a_damaged_list_of_recent_puzzles_takes_the_next_one() {
    fuzz(sample("data/recent.json"), |bytes| {
        let folder = Folder::new();
        folder.write("data/recent.json", bytes);
        let player = Player::saving_in(&folder, "quzzle");
        match &player.store.as_ref().unwrap().recent_puzzles()[..] {
            [] => {
                let on_disk = std::fs::read(folder.path("data/recent.json"));
                assert_eq!(on_disk.unwrap(), bytes);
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
