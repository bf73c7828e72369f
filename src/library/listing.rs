//! Works out which files on disk are puzzles, and the name that opens each of them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use super::catalogue::{Section, SectionBuilder};
use super::dependencies::FileDeps;
use super::folder;
use super::head::FileHead;
use super::pictures::is_picture_file;
use super::resource_dir::PUZZLES;
use super::roots::Library;
use crate::puzzle::CancelToken;
use crate::script::Params;

impl Library {
    /// Returns the name that opens each puzzle of the library, folder by folder. That is its
    /// id or, if it has no id to itself, its path.
    pub fn ids(&self) -> Vec<String> {
        let sections = self.library_sections(&FileDeps::default());
        sections.iter().flat_map(Section::names).collect()
    }

    /// Lists the puzzles in each root's `puzzles/`, and the built-in ones that they do not shadow.
    pub(super) fn library_sections(&self, deps: &FileDeps) -> Vec<Section> {
        let mut sections = SectionBuilder::default();
        let mut root_of_id: HashMap<String, &PathBuf> = HashMap::new();
        for root in &self.roots {
            let top = root.join(PUZZLES.name);
            for file in self.puzzle_files(&top, deps) {
                let path = top.join(&file).display().to_string();
                let Some(id) = folder::script_name(&file) else {
                    sections.add(&file, path);
                    continue;
                };
                match root_of_id.get(id) {
                    None => {
                        root_of_id.insert(id.to_owned(), root);
                        sections.add(&file, id.to_owned());
                    }
                    // Another folder of this root has taken the id, so only the path opens this.
                    Some(&owner) if owner == root => sections.add(&file, path),
                    // An earlier root shadows this puzzle.
                    Some(_) => {}
                }
            }
        }

        for (file, _) in PUZZLES.built_in_files() {
            if !file.iter().any(folder::is_hidden)
                && let Some(id) = folder::script_name(file)
                && !root_of_id.contains_key(id)
            {
                sections.add(file, id.to_owned());
            }
        }
        sections.build("Your own")
    }

    /// Lists the puzzles in and below the folder `top`, by their paths.
    pub(super) fn folder_sections(&self, top: &Path, deps: &FileDeps) -> Vec<Section> {
        let mut sections = SectionBuilder::default();
        for file in self.puzzle_files(top, deps) {
            sections.add(&file, top.join(&file).display().to_string());
        }
        sections.build("")
    }

    /// Returns the files in and below `top` that hold puzzles, by their paths relative to it.
    ///
    /// A picture counts only if no other kind of puzzle is in its folder or a folder above it.
    /// Otherwise it is taken to be some puzzle's artwork.
    fn puzzle_files(&self, top: &Path, deps: &FileDeps) -> Vec<PathBuf> {
        // A folder that holds only scripts and pictures needs no formats.
        let mut formats = None;
        let mut puzzles = Vec::new();
        let mut pictures = Vec::new();
        for file in deps.files_in_tree(top) {
            if CancelToken::is_current_cancelled() {
                break;
            }
            deps.count_examined_file();
            if folder::is_script(&file) {
                puzzles.push(file);
            } else if is_picture_file(&file) {
                pictures.push(file);
            } else if Bundle::is_archive(&file) {
                if Bundle::open(&file).is_ok() {
                    puzzles.push(file);
                }
            } else {
                let formats =
                    formats.get_or_insert_with(|| self.load_formats(&Params::new(), deps));
                if formats.any_recognises(&FileHead::read(&file)) {
                    puzzles.push(file);
                }
            }
        }

        let puzzle_folders: HashSet<&Path> =
            puzzles.iter().filter_map(|file| file.parent()).collect();
        pictures.retain(|picture| {
            let mut folders_above = picture.ancestors();
            !folders_above.any(|folder| puzzle_folders.contains(folder))
        });

        let mut relative_paths = Vec::new();
        for file in puzzles.iter().chain(&pictures) {
            if let Ok(relative_path) = file.strip_prefix(top) {
                relative_paths.push(relative_path.to_owned());
            }
        }
        relative_paths
    }
}
