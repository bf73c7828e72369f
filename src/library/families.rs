//! Sorts the library's puzzles into families, and each family by difficulty.

use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

use indexmap::IndexMap;

use super::catalogue::Section;
use super::dependencies::FileDeps;
use super::folder;
use super::pictures::is_picture_file;
use super::request::Request;
use super::resource_dir::PUZZLES;
use super::roots::Library;
use crate::puzzle::CancelToken;

/// Learning a puzzle's family means running its script. In a library with more puzzles than this,
/// only those with the ids of built-in ones are run, and the others stay under their folders.
const MAX_PUZZLES_RUN: usize = 300;

/// Once the user's own scripts have taken this long, the rest of them stay under their folders too,
/// so that a few that never end do not keep the gallery from opening.
const MAX_TIME_FOR_OWN_SCRIPTS: Duration = Duration::from_secs(2);

/// A listed puzzle or pack, with what decides its place.
#[derive(Default)]
struct Member {
    name: String,
    family: Option<String>,
    /// The difficulty of the puzzle, or of a pack's first one.
    difficulty: Option<u8>,
    is_pack: bool,
}

impl Member {
    /// What a family is sorted by. Unrated puzzles come last, and packs before their equals.
    fn sort_key(&self) -> (u8, bool) {
        match self.difficulty {
            Some(difficulty) => (difficulty, !self.is_pack),
            None => (u8::MAX, true),
        }
    }
}

impl Library {
    /// Turns one section for each folder into one for each family. A puzzle that names no family
    /// has that of its folder. Families are in the order in which they first appear.
    pub(super) fn grouped_by_family(&self, folders: Vec<Section>) -> Vec<Section> {
        let built_in_ids: HashSet<&str> = PUZZLES
            .built_in_files()
            .filter_map(|(file, _)| folder::script_name(file))
            .collect();
        let count: usize = folders.iter().map(|folder| folder.count).sum();
        let library = self.silenced();

        let mut families: IndexMap<String, Vec<Member>> = IndexMap::new();
        let mut time_taken = Duration::ZERO;
        for folder in &folders {
            for name in folder.names() {
                let mut described = None;
                if built_in_ids.contains(name.as_str()) {
                    described = describe(&library, &name);
                } else if count <= MAX_PUZZLES_RUN && time_taken < MAX_TIME_FOR_OWN_SCRIPTS {
                    let started = Instant::now();
                    described = describe(&library, &name);
                    time_taken += started.elapsed();
                }
                let member = Member {
                    name,
                    ..described.unwrap_or_default()
                };
                let family = member.family.as_ref().unwrap_or(&folder.title);
                families.entry(family.clone()).or_default().push(member);
            }
        }

        let mut sections = Vec::new();
        for (title, mut members) in families {
            members.sort_by_key(Member::sort_key);
            let names = members.into_iter().map(|member| member.name);
            sections.push(Section::listing(title, names.collect()));
        }
        sections
    }
}

/// Loads what decides the place of a puzzle. `None` if it does not load, or is a picture, which has
/// no family and is slow to decode.
fn describe(library: &Library, name: &str) -> Option<Member> {
    if CancelToken::is_current_cancelled() || is_picture_file(Path::new(name)) {
        return None;
    }
    let source = library
        .open(&Request::new(name), &FileDeps::default())
        .ok()?;
    let metadata = source.bare_puzzle(0).ok()?.metadata;
    Some(Member {
        name: name.to_owned(),
        family: metadata.family,
        difficulty: metadata.difficulty,
        is_pack: source.is_pack(),
    })
}
