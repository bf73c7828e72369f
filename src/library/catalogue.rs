//! A catalogue: the names of the puzzles in a collection, in sections. No puzzle in it is loaded.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folder::{natural_order, script_name};
use super::generated_level::endless_name;
use super::resource_dir::PUZZLES;

/// A set of puzzles that can be browsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Collection {
    /// The built-in puzzles, and those in each root's `puzzles/`.
    Library,
    /// The puzzles in and below this folder.
    Folder(PathBuf),
    /// The puzzles in the pack with this id or path.
    Pack(String),
}

/// The names of the puzzles in a collection, in sections.
pub struct Catalogue {
    /// The collection that the catalogue lists.
    pub collection: Collection,
    /// The collection's title, for display.
    pub title: String,
    /// The catalogue's sections: one for each family or folder, or one for a whole pack.
    pub sections: Vec<Section>,
}

impl Catalogue {
    /// Returns a catalogue with the title of the folder at `top`, and no puzzles yet.
    pub fn of_unread_folder(top: PathBuf) -> Self {
        // The path may be only `.` or `..`.
        let real_path = top.canonicalize().unwrap_or_default();
        Self {
            title: folder_title(&real_path.file_name().unwrap_or_default().to_string_lossy()),
            sections: Vec::new(),
            collection: Collection::Folder(top),
        }
    }

    /// Returns the name that opens each puzzle in the catalogue, in order.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.sections.iter().flat_map(Section::names)
    }

    /// Returns the name that opens the puzzle at `place`.
    pub fn name(&self, place: Place) -> String {
        self.sections[place.section].name(place.index)
    }

    /// Returns where a library or a folder lists the file or the id that `name` opens.
    ///
    /// A puzzle may have been opened by its full path and be listed by a shorter one, or by its id.
    /// Such a match is used only if the name itself is not listed.
    pub fn place_of(&self, name: &str) -> Option<Place> {
        self.find(|listed| listed == name)
            .or_else(|| self.find(|listed| is_same_source(name, listed)))
    }

    fn find(&self, test: impl Fn(&str) -> bool) -> Option<Place> {
        self.sections
            .iter()
            .enumerate()
            .find_map(|(section, listed)| {
                let Names::Listed(names) = &listed.names else {
                    return None;
                };
                let index = names.iter().position(|name| test(name))?;
                Some(Place { section, index })
            })
    }
}

/// Whether `name` is `listed`, or is the full path of the file that has that id or relative path.
pub fn is_same_source(name: &str, listed: &str) -> bool {
    let path = dunce::simplified(Path::new(name));
    let is_in_a_library = path.iter().any(|folder| folder == PUZZLES.name);
    let is_listed_path = path.ends_with(dunce::simplified(Path::new(listed)));
    is_listed_path || (is_in_a_library && script_name(path) == Some(listed))
}

/// A section of a catalogue, and a puzzle within it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The index of the section.
    pub section: usize,
    /// The index of the puzzle within the section.
    pub index: usize,
}

/// The puzzles of one family, folder or pack in a catalogue.
pub struct Section {
    /// The section's heading. It is empty if the section needs none.
    pub title: String,
    /// The number of puzzles in the section.
    pub count: usize,
    names: Names,
}

enum Names {
    Listed(Vec<String>),
    /// The name of a pack. Its puzzles may run to millions, so their names are made when needed.
    Numbered {
        pack_name: String,
        puzzle_count: usize,
    },
}

impl Section {
    /// Returns a section of the puzzles with these names.
    pub fn listing(title: String, names: Vec<String>) -> Self {
        Self {
            title,
            count: names.len(),
            names: Names::Listed(names),
        }
    }

    /// Returns the section for the puzzles of a pack, which may end with Endless.
    pub(super) fn of_pack(pack_name: String, puzzle_count: usize, has_endless: bool) -> Self {
        Self {
            title: "Levels".into(),
            count: puzzle_count + usize::from(has_endless),
            names: Names::Numbered {
                pack_name,
                puzzle_count,
            },
        }
    }

    /// Returns the name that opens the section's puzzle at `index`, which must be below `count`.
    pub fn name(&self, index: usize) -> String {
        match &self.names {
            Names::Listed(names) => names[index].clone(),
            Names::Numbered {
                pack_name,
                puzzle_count,
            } if index == *puzzle_count => endless_name(pack_name),
            Names::Numbered { pack_name, .. } => format!("{pack_name}#{}", index + 1),
        }
    }

    /// Returns the name that opens each puzzle in the section, in order.
    pub fn names(&self) -> impl Iterator<Item = String> {
        (0..self.count).map(|index| self.name(index))
    }
}

/// Gathers puzzles, and sorts them into one section for each folder.
#[derive(Default)]
pub struct SectionBuilder {
    puzzles_by_folder: BTreeMap<PathBuf, Vec<ListedPuzzle>>,
}

struct ListedPuzzle {
    /// The file's name without its extension, by which the puzzle is sorted.
    file_stem: PathBuf,
    /// The name that opens the puzzle.
    name: String,
}

impl SectionBuilder {
    /// Adds the puzzle that `name` opens, whose file is at `relative_path` within the collection.
    pub fn add(&mut self, relative_path: &Path, name: String) {
        let folder = relative_path.parent().unwrap_or(relative_path);
        let file_stem = relative_path.file_stem().unwrap_or_default().into();
        let puzzles = self.puzzles_by_folder.entry(folder.to_owned()).or_default();
        puzzles.push(ListedPuzzle { file_stem, name });
    }

    /// Returns the sections, in natural order. The one for the top folder is titled `top_title`.
    pub fn build(self, top_title: &str) -> Vec<Section> {
        let mut folders = Vec::from_iter(self.puzzles_by_folder);
        folders.sort_by(|(first, _), (second, _)| natural_order(first, second));

        let mut sections = Vec::new();
        for (folder, mut puzzles) in folders {
            puzzles.sort_by(|first, second| natural_order(&first.file_stem, &second.file_stem));
            let names: Vec<String> = puzzles.into_iter().map(|puzzle| puzzle.name).collect();
            let mut title = section_title(&folder);
            if title.is_empty() {
                title = top_title.to_owned();
            }
            sections.push(Section::listing(title, names));
        }
        sections
    }
}

/// Turns a relative path such as `2-tiles/large` into a title such as `Tiles / Large`.
fn section_title(folder: &Path) -> String {
    let titles: Vec<String> = folder
        .iter()
        .map(|name| folder_title(&name.to_string_lossy()))
        .collect();
    titles.join(" / ")
}

/// Turns a folder's name such as `3-sliding-blocks` into a title such as `Sliding blocks`.
fn folder_title(folder_name: &str) -> String {
    let without_number = match folder_name.split_once('-') {
        Some((number, rest)) if number.parse::<u8>().is_ok() => rest,
        _ => folder_name,
    };
    let words = without_number.replace(['-', '_'], " ");
    let mut letters = words.chars();
    match letters.next() {
        Some(first) => format!("{}{}", first.to_uppercase(), letters.as_str()),
        None => String::new(),
    }
}
