//! Making puzzles with the mouse alone, in a real window.

use slidebox::app::PointerEvent;
use slidebox::geometry::Point;

use super::desktop::{Desktop, Window, wait_until};
use crate::support::{Folder, Player};

/// A window, and a player without one that gets the same input and so knows where things are.
struct Designer<'a> {
    window: Window<'a>,
    headless: Player,
    _home: Folder,
}

impl<'a> Designer<'a> {
    /// Opens the game, and begins a new puzzle of a family.
    fn starting(desktop: &'a Desktop, family: &str) -> Self {
        let home = Folder::new();
        let mut designer = Self {
            window: desktop.open("software", &["baby-steps"]),
            headless: Player::saving_in(&home, "baby-steps"),
            _home: home,
        };
        designer.click("Puzzles").click("New puzzle").click(family);
        designer
    }

    /// Clicks the widget that has this label.
    fn click(&mut self, label: &str) -> &mut Self {
        let point = self.headless.labelled(label).rect.centre();
        self.drag_between(point, point)
    }

    fn click_cell(&mut self, cell: usize) -> &mut Self {
        self.drag(cell, cell)
    }

    fn drag(&mut self, from: usize, to: usize) -> &mut Self {
        self.drag_between(
            self.headless.editor_cell(from),
            self.headless.editor_cell(to),
        )
    }

    fn drag_between(&mut self, from: Point, to: Point) -> &mut Self {
        // The pointer must move before a click counts on a screen that has just opened.
        self.window.move_to(from + Point::new(1.0, 0.0));
        self.window.drag(&[from, to]);
        self.headless.move_to(from).pointer(PointerEvent::Down);
        self.headless.move_to(to).release();
        self.window.await_title(&self.headless.title());
        self.await_same_panel()
    }

    /// Waits until the window has caught up, as a designer would before the next click.
    fn await_same_panel(&mut self) -> &mut Self {
        if self.headless.top_screen() == "editor" {
            let verdict = self.headless.labelled("On through the solution").rect;
            let area = slidebox::geometry::Rect::new(0.0, 0.0, verdict.right(), verdict.bottom());
            super::await_same_pixels(&self.window, &mut self.headless, area);
        }
        self
    }

    /// Saves, and returns the length of the shortest solution of each level in the saved file.
    fn save_and_solve(&mut self, desktop: &Desktop, id: &str) -> Vec<u64> {
        self.window
            .drag(&[self.headless.labelled("Save").rect.centre()]);
        wait_until("the saved file", || {
            desktop.folder.run(&["replay", &format!("{id}#1")]).status == Some(0)
        });
        let ran = desktop.folder.run(&["solve", id, "--json"]);
        assert_eq!(ran.err, "");
        ran.json()
            .iter()
            .map(|answer| answer["length"].as_u64().unwrap())
            .collect()
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_pack_of_three_levels_of_gates_is_made_with_the_mouse() {
    let desktop = Desktop::new();
    let mut designer = Designer::starting(&desktop, "Gates and Arrows");
    designer.click("Copy this level").drag(3, 7);
    designer.click("Arrows").click("Erase").click_cell(10);

    designer
        .click("Add an empty level")
        .click("Start")
        .click_cell(0)
        .drag(2, 6)
        .click_cell(9);
    designer.click("Finish").drag(0, 3);
    designer
        .click("Gates")
        .click("Gate for C")
        .click_cell(1)
        .click_cell(5);
    let lengths = designer.save_and_solve(&desktop, "my-gates-and-arrows");
    assert_eq!(lengths, [2, 1, 2]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_honeycomb_is_made_with_the_mouse() {
    let desktop = Desktop::new();
    let mut designer = Designer::starting(&desktop, "Hexagons");
    designer.drag(7, 8).drag(10, 11).click("Wall").click_cell(1);
    designer.click("Finish").drag(18, 16);
    assert_eq!(designer.save_and_solve(&desktop, "my-hexagons"), [2]);
}
