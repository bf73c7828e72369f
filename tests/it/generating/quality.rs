//! Judges generated levels by removing things from their grids, and by comparing those grids.

use std::collections::{BTreeMap, BTreeSet};

use slidebox::library::{FileDeps, PuzzleSource};
use slidebox::puzzle::{LayerRole, Mark};
use slidebox::script::{FieldValue, Overrides};
use slidebox::solver::{Limits, Progress, SearchOutcome, SearchRequest};

use super::{ICE, generate_from};
use crate::support::{Folder, blocks, script};

/// The cells of one piece or wall, each as twice its offset from the middle of the board.
type Cells = BTreeSet<(isize, isize)>;

/// One layer of a level.
struct Grid {
    field: String,
    role: LayerRole,
    blank: char,
    /// The rows, without spaces.
    rows: Vec<Vec<char>>,
    /// The marks of which all the cells are one piece.
    shape_marks: Vec<Mark>,
}

impl Grid {
    /// The row and the column of each cell of each thing on the grid.
    fn things(&self) -> Vec<Vec<(usize, usize)>> {
        let mut things: BTreeMap<(char, usize, usize), Vec<_>> = BTreeMap::new();
        for (row, marks) in self.rows.iter().enumerate() {
            for (column, &mark) in marks.iter().enumerate() {
                let is_shape = self.shape_marks.contains(&mark.to_string().into());
                let key = if is_shape {
                    (mark, 0, 0)
                } else {
                    (mark, row, column)
                };
                if mark != self.blank {
                    things.entry(key).or_default().push((row, column));
                }
            }
        }
        things.into_values().collect()
    }

    fn text_without(&self, cells: &[(usize, usize)]) -> String {
        let mut rows = self.rows.clone();
        for &(row, column) in cells {
            rows[row][column] = self.blank;
        }
        Vec::from_iter(rows.iter().map(String::from_iter)).join("/")
    }

    fn centred(&self, cells: &[(usize, usize)]) -> Cells {
        let offset = |index: usize, count: usize| 2 * index as isize + 1 - count as isize;
        let centre = |&(row, column): &(usize, usize)| {
            (
                offset(row, self.rows.len()),
                offset(column, self.rows[row].len()),
            )
        };
        cells.iter().map(centre).collect()
    }
}

/// The grids that the generator varies in one level.
fn varied_grids(pack: &PuzzleSource, index: usize) -> Vec<Grid> {
    let mut grids = Vec::new();
    for layer in pack.preview(index).unwrap().layers.list {
        let Some(text) = layer.text.as_ref().filter(|_| layer.varies) else {
            continue;
        };
        let rows = text.split(['\n', '/']).map(|row| row.replace(' ', ""));
        let shape_brushes = layer.brushes.iter().filter(|brush| brush.draws_shapes());
        grids.push(Grid {
            field: layer.field.clone(),
            role: layer.role,
            blank: layer.blank.as_ref().unwrap().parse().unwrap(),
            rows: rows
                .filter(|row| !row.is_empty())
                .map(|row| row.chars().collect())
                .collect(),
            shape_marks: shape_brushes
                .flat_map(|brush| brush.marks.clone())
                .collect(),
        });
    }
    grids
}

/// The length of a level with another grid. `None` means that it is faulty or cannot be solved.
fn length_with(pack: &PuzzleSource, index: usize, field: &str, text: String) -> Option<u32> {
    let overrides = Overrides::from([(field.to_owned(), FieldValue::Text(text))]);
    let script = pack.script().unwrap().restart_with(index, overrides).ok()?;
    let puzzle = script.puzzle(index, None).ok().filter(|puzzle| {
        puzzle.warnings.is_empty() && puzzle.accepts_start(&puzzle.start) == Ok(true)
    })?;
    let limits = Limits {
        positions: 50_000_000,
        time: std::time::Duration::MAX,
        ..Limits::DEFAULT
    };
    let result = SearchRequest::new(&puzzle, &puzzle.start).solve(limits, &Progress::default());
    assert!(!matches!(result.outcome, SearchOutcome::Unknown(_)));
    result.length(puzzle.metadata.metric)
}

/// Asserts that a level is shorter or broken without any one piece, and has another length without
/// any one mark of its floor or any wall that a piece can touch.
#[track_caller]
pub fn assert_everything_matters(pack: &PuzzleSource, index: usize) {
    let name = pack.name_of(index);
    let par = pack.bare_puzzle(index).unwrap().metadata.par;
    for grid in varied_grids(pack, index) {
        for cells in grid.things() {
            let (row, column) = cells[0];
            let is_wall = grid.rows[row][column] == '+';
            if grid.role == LayerRole::Finish || (is_wall && is_among_walls(&grid, row, column)) {
                continue;
            }
            let length = length_with(pack, index, &grid.field, grid.text_without(&cells));
            assert_ne!(length, par, "{name}: {} at {cells:?}", grid.field);
            if grid.role == LayerRole::Start && !is_wall {
                assert!(length < par, "{name}: the piece at {cells:?}");
            }
        }
    }
}

/// Whether a cell has nothing but walls and the rim around it, as floor that was sealed off has.
fn is_among_walls(grid: &Grid, row: usize, column: usize) -> bool {
    let neighbours = [(0, 1), (0, -1), (1, 0), (-1, 0)].map(|(down, across)| {
        let marks = grid.rows.get(row.wrapping_add_signed(down))?;
        marks.get(column.wrapping_add_signed(across))
    });
    neighbours.into_iter().flatten().all(|&mark| mark == '+')
}

/// Asserts that no two levels differ in only one thing, even if one is mirrored.
#[track_caller]
pub fn assert_no_near_copies(pack: &PuzzleSource, first_index: usize) {
    let things_of = |index: usize, (down, across): (isize, isize)| {
        let mut things = BTreeSet::new();
        for grid in varied_grids(pack, index) {
            for cells in grid.things() {
                let centred = grid.centred(&cells).into_iter();
                let mirrored: Cells = centred.map(|(y, x)| (y * down, x * across)).collect();
                let is_wall = grid.rows[cells[0].0][cells[0].1] == '+';
                things.insert((grid.field.clone(), is_wall, mirrored));
            }
        }
        things
    };
    let mut earlier: Vec<BTreeSet<_>> = Vec::new();
    for index in first_index..pack.puzzle_count() {
        let images = [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|mirror| things_of(index, mirror));
        for other in &earlier {
            let things = &images[0];
            let changes = things
                .difference(other)
                .count()
                .max(other.difference(things).count());
            assert!(changes > 1, "{}", pack.name_of(index));
        }
        earlier.extend(images);
    }
}

#[test]
fn everything_in_a_level_matters_and_no_level_is_a_near_copy() {
    let gates =
        "start = 'AAB+/AAB_/CC__', finish = '..../..AA/..AA', tags = { gate = '..../..../...B' }";
    let doors =
        "start = 'P_+__/_____/__+__', finish = '....P/...../.....', items = '...../..A../a....'";
    let robots = "start = 'A___/____/____/___B', finish = '..../.A../..../....', fences = '.|../..../_.../....'";
    for (model, range) in [
        (blocks("AAB+/AAC_/_DD_", "..../..AA/..AA", ""), "4..10"),
        (ICE.to_owned(), "3..8"),
        (script("gates", gates), "4..10"),
        (script("doors", doors), "8..16"),
        (script("robots", robots), "4..9"),
        (
            script(
                "crates",
                "start = 'P___/_AB_/___+/____', finish = '..../..../..../AB..'",
            ),
            "8..20",
        ),
    ] {
        let folder = Folder::new();
        generate_from(&folder, &model, &format!("--count 5 --length {range}"));
        let pack = folder
            .library()
            .open(&folder.request("pack.lua"), &FileDeps::default());
        let pack = pack.unwrap();
        assert_no_near_copies(&pack, 0);
        for index in pack.indices() {
            assert_everything_matters(&pack, index);
        }
    }
}

#[test]
fn the_positions_and_dead_ends_on_the_way_are_counted() {
    // One step leads to the left, from where the porter can come back, and one pushes the crate.
    let corridor = "start = '_PA__', finish = '....A', layers = { { field = 'finish', vary = false } },
      generator = { accept = function(board) return board:where(board:piece 'P')[1].column == 2 end }";
    let report = &generate_from(
        &Folder::new(),
        &script("crates", corridor),
        "--count 1 --length 2",
    )[0];
    assert_eq!(
        report["board"][0],
        serde_json::json!(["_", "P", "A", "_", "_"])
    );
    assert_eq!(
        (&report["positions"], &report["dead_ends"]),
        (&3.into(), &0.into())
    );

    // The only step to the left loses the game.
    let trap = "metric = 'steps', lost = function(board) return board:at(board:cell 'r1c1') end";
    let report = &generate_from(
        &Folder::new(),
        &blocks("_A__", "...A", trap),
        "--count 1 --length 2",
    )[0];
    assert_eq!(
        (&report["positions"], &report["dead_ends"]),
        (&3.into(), &1.into())
    );
}
