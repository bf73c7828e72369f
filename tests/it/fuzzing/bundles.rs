//! Damaged bundles.

use std::collections::BTreeMap;

use slidebox::library::Bundle;

use super::mutation::{Verdict, fuzz_bytes};
use crate::bundled::is_whole;
use crate::support::{Folder, blocks, png};

#[test]
fn a_damaged_bundle_is_blamed_for_its_errors_or_has_the_puzzle_that_was_written() {
    let script = blocks("AB_", "..A", "looks = require 'parts.looks'");
    let looks = "return { A = { picture = 'a.png' } }";
    let files = BTreeMap::from([
        ("puzzle.lua".to_owned(), script.into_bytes()),
        ("parts/looks.lua".to_owned(), looks.into()),
        (
            "a.png".to_owned(),
            png(8, 8, |x, y| [x as u8, y as u8, 0, 255]),
        ),
    ]);
    let sample = Bundle::write(&files).unwrap().leak();
    fuzz_bytes(sample, |bytes| {
        let folder = Folder::new();
        folder.write("a.slidebox", bytes);
        match folder.library().load(&folder.request("a.slidebox")).puzzle {
            Ok(puzzle) => {
                assert!(is_whole(&puzzle, &puzzle.start));
                assert_eq!(puzzle.start.rows(&puzzle.board), [["A", "B", "_"]]);
                Verdict::Accepted
            }
            Err(diagnostics) => {
                let file = &diagnostics.0[0].location.file;
                assert!(file.contains("a.slidebox"), "{diagnostics}");
                Verdict::Rejected
            }
        }
    });
}
