//! Playing through a pack with nothing but the mouse.

use super::desktop::{Desktop, Window};
use super::drag_to_win;
use crate::support::Player;

/// A window's size, with the theme that it is tried in.
const DESKTOPS: [(u32, u32, &str); 3] = [
    (800, 600, "light"),
    (1280, 800, "dark"),
    (600, 900, "light"),
];

fn click(window: &Window, headless: &Player, widget: &str) {
    window.drag(&[headless.widget(widget).rect.centre()]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pack_is_played_from_its_first_level_to_its_fifth_by_mouse_alone() {
    for (width, height, theme) in DESKTOPS {
        let desktop = Desktop::new();
        let settings = format!("window = '{width}x{height}'\ntheme = '{theme}'");
        desktop
            .folder
            .write(".config/slidebox/settings.toml", settings);
        let window = desktop.open("software", &["block-by-block"]);
        let mut headless = Player::bundled("block-by-block");
        headless.resize(width, height, 1.0);
        let (_, first_card) = headless.gallery().cards_in_view(headless.now).remove(0);
        window.drag(&[first_card.centre()]);
        headless.click_at(first_card.centre());

        for _ in 0..5 {
            window.await_title(&headless.title());
            drag_to_win(&window, &headless);
            while !headless.title().ends_with("solved") {
                headless.keys(".");
            }
            window.await_title(&headless.title());
            click(&window, &headless, "win.next");
            headless.click_button("win.next");
        }
        window.await_title(&headless.title());
        click(&window, &headless, "open.gallery");
        window.await_title("Block by Block · Slidebox");
        let records = desktop.folder.read(".local/share/slidebox/records.jsonl");
        assert_eq!(records.matches(r#""helped":false"#).count(), 5);
    }
}
