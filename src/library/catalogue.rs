//! The names of the puzzles in the library, a folder or a pack. None of them is loaded.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::formats::glance;
use super::resource_dir::{PUZZLES, SCRIPTS};
use super::{FileDeps, Library, Request, folder};
use crate::picture;
use crate::script::{Diagnostics, Params};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Collection {
    Library,
    Folder(PathBuf),
    Pack(String),
}

pub struct Catalogue {
    pub collection: Collection,
    pub title: String,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub title: String,
    pub count: usize,
    names: Names,
}

enum Names {
    Listed(Vec<String>),
    /// Those of a pack, which may run to millions.
    Numbered(String),
}

impl Section {
    pub fn name(&self, index: usize) -> String {
        match &self.names {
            Names::Listed(names) => names[index].clone(),
            Names::Numbered(pack) => format!("{pack}#{}", index + 1),
        }
    }
}

impl Catalogue {
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.sections
            .iter()
            .flat_map(|section| (0..section.count).map(|index| section.name(index)))
    }
}

/// Names, with their files' names to sort them by, for each folder.
#[derive(Default)]
struct Shelves(BTreeMap<PathBuf, Vec<(PathBuf, String)>>);

impl Shelves {
    fn add(&mut self, within: &Path, name: String) {
        let (folder, file) = (
            within.parent().unwrap_or(within),
            within.file_stem().unwrap_or_default(),
        );
        self.0
            .entry(folder.to_owned())
            .or_default()
            .push((file.into(), name));
    }

    fn sections(self, top_title: &str) -> Vec<Section> {
        let mut folders = Vec::from_iter(self.0);
        folders.sort_by(|(first, _), (second, _)| folder::in_order(first, second));
        let section = |(folder, mut files): (PathBuf, Vec<(PathBuf, String)>)| {
            files.sort_by(|(first, _), (second, _)| folder::in_order(first, second));
            let title = folder
                .iter()
                .map(|name| heading(&name.to_string_lossy()))
                .collect::<Vec<_>>()
                .join(" / ");
            let names: Vec<String> = files.into_iter().map(|(_, name)| name).collect();
            Section {
                title: if title.is_empty() {
                    top_title.into()
                } else {
                    title
                },
                count: names.len(),
                names: Names::Listed(names),
            }
        };
        folders.into_iter().map(section).collect()
    }
}

/// `3-sliding-blocks` becomes `Sliding blocks`.
fn heading(folder: &str) -> String {
    let numbered = folder
        .split_once('-')
        .filter(|(number, _)| number.parse::<u8>().is_ok());
    let words = numbered
        .map_or(folder, |(_, words)| words)
        .replace(['-', '_'], " ");
    words
        .chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(words.chars().skip(1))
        .collect()
}

impl Library {
    pub fn catalogue(
        &self,
        collection: Collection,
        deps: &FileDeps,
    ) -> Result<Catalogue, Diagnostics> {
        let (title, sections) = match &collection {
            Collection::Library => ("Puzzles".into(), self.shelves(deps).sections("Your own")),
            Collection::Folder(top) => {
                let mut shelves = Shelves::default();
                self.files(top, deps)
                    .iter()
                    .for_each(|it| shelves.add(it, top.join(it).display().to_string()));
                let name = top
                    .canonicalize()
                    .ok()
                    .and_then(|it| Some(it.file_name()?.to_string_lossy().into_owned()));
                (heading(&name.unwrap_or_default()), shelves.sections(""))
            }
            Collection::Pack(name) => {
                let pack = self.open(&Request::new(name), deps)?;
                (
                    pack.title(),
                    vec![Section {
                        title: String::new(),
                        count: pack.indices().len(),
                        names: Names::Numbered(name.clone()),
                    }],
                )
            }
        };
        // A plugin that changes may change any preview.
        self.roots
            .iter()
            .for_each(|root| drop(deps.list_tree(&root.join(SCRIPTS.name))));
        Ok(Catalogue {
            collection,
            title,
            sections,
        })
    }

    /// The puzzle after `name` in its pack, or else in `collection`, or else the library's first.
    pub fn next(&self, name: &str, collection: Collection) -> Option<String> {
        let volume = self.open(&Request::new(name), &FileDeps::default()).ok();
        let in_pack = volume
            .as_ref()
            .map(|it| it.name_of(it.indices().end))
            .filter(|next| next.contains('#'));
        let own = volume.map_or(name.into(), |volume| volume.name);
        in_pack
            .filter(|next| self.open(&Request::new(next), &FileDeps::default()).is_ok())
            .or_else(|| {
                let collection = if let Collection::Pack(_) = collection {
                    Collection::Library
                } else {
                    collection
                };
                let catalogue = self.catalogue(collection, &FileDeps::default()).ok()?;
                catalogue
                    .names()
                    .skip_while(|other| *other != own)
                    .nth(1)
                    .or(catalogue.names().next())
            })
    }

    /// What opens each puzzle of the library: its id or, if it has none to itself, its path.
    pub fn ids(&self) -> Vec<String> {
        let sections = self.shelves(&FileDeps::default()).sections("");
        Catalogue {
            collection: Collection::Library,
            title: String::new(),
            sections,
        }
        .names()
        .collect()
    }

    fn shelves(&self, deps: &FileDeps) -> Shelves {
        let id = |path: &Path| Some(path.file_name()?.to_str()?.strip_suffix(".lua")?.to_owned());
        let (mut shelves, mut owners) = (Shelves::default(), HashMap::new());
        for top in self.roots.iter().map(|root| root.join(PUZZLES.name)) {
            for file in self.files(&top, deps) {
                match id(&file).map(|id| (owners.get(&id), id)) {
                    Some((None, id)) => {
                        owners.insert(id.clone(), top.clone());
                        shelves.add(&file, id);
                    }
                    Some((Some(owner), _)) if *owner != top => {}
                    _ => shelves.add(&file, top.join(&file).display().to_string()),
                }
            }
        }
        for (file, _) in PUZZLES
            .built_in()
            .filter(|(file, _)| !file.iter().any(folder::is_hidden))
        {
            id(file)
                .filter(|id| !owners.contains_key(id))
                .into_iter()
                .for_each(|id| shelves.add(file, id));
        }
        shelves
    }

    /// The files in and below `top` that hold puzzles, by their paths within it. Pictures count only in a
    /// folder with nothing else in or above it, since otherwise they are some puzzle's art.
    fn files(&self, top: &Path, deps: &FileDeps) -> Vec<PathBuf> {
        let formats = std::cell::LazyCell::new(|| self.formats(&Params::new(), deps));
        let is_puzzle = |file: &PathBuf| {
            let is_known = |(name, head): (String, String)| formats.recognise(&name, &head);
            Self::is_script(file) || !picture::is_picture(file) && is_known(glance(file))
        };
        let (mut files, others): (Vec<_>, Vec<_>) =
            deps.list_tree(top).into_iter().partition(is_puzzle);
        let taken: HashSet<PathBuf> = files
            .iter()
            .filter_map(|file| file.parent().map(Path::to_owned))
            .collect();
        files.extend(
            others.into_iter().filter(|it| {
                picture::is_picture(it) && !it.ancestors().any(|it| taken.contains(it))
            }),
        );
        files
            .iter()
            .filter_map(|file| file.strip_prefix(top).ok().map(Path::to_owned))
            .collect()
    }
}
