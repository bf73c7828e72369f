//! Browsing a collection: making its catalogue, and finding the puzzle that comes next.

use super::catalogue::{Catalogue, Collection, Section};
use super::dependencies::FileDeps;
use super::request::Request;
use super::resource_dir::SCRIPTS;
use super::roots::Library;
use crate::script::Diagnostics;

impl Library {
    /// Lists the puzzles of `collection`. Every file that the list, or a preview of one of its
    /// puzzles, may depend on is recorded in `deps`.
    pub fn catalogue(
        &self,
        collection: Collection,
        deps: &FileDeps,
    ) -> Result<Catalogue, Diagnostics> {
        let catalogue = match &collection {
            Collection::Library => Catalogue {
                title: "Puzzles".into(),
                sections: self.library_sections(deps),
                collection,
            },
            Collection::Folder(top) => Catalogue {
                sections: self.folder_sections(top, deps),
                ..Catalogue::of_unread_folder(top.clone())
            },
            Collection::Pack(name) => {
                let pack = self.open(&Request::new(name), deps)?;
                let count = pack.indices().len();
                Catalogue {
                    title: pack.title(),
                    sections: vec![Section::of_pack(name.clone(), count, pack.has_endless())],
                    collection,
                }
            }
        };
        // A change to any plugin may change any preview, so every script is recorded too.
        for root in &self.roots {
            deps.files_in_tree(&root.join(SCRIPTS.name));
        }
        Ok(catalogue)
    }

    /// Returns the name of the puzzle to play after the one called `name`, or `None` if there are
    /// no puzzles to choose from.
    ///
    /// That is the next one in its pack, or else the next one in `collection`, or else the first
    /// one there. If `collection` is itself a pack, the library takes its place.
    pub fn next(&self, name: &str, collection: Collection) -> Option<String> {
        let mut listed_name = name.to_owned();
        if let Ok(source) = self.open(&Request::new(name), &FileDeps::default()) {
            if let Some(next_in_pack) = source.name_of_next() {
                return Some(next_in_pack);
            }
            listed_name = source.name;
        }

        let collection = match collection {
            Collection::Pack(_) => Collection::Library,
            other => other,
        };
        let catalogue = self.catalogue(collection, &FileDeps::default()).ok()?;
        let mut from_current = catalogue.names().skip_while(|other| *other != listed_name);
        from_current.nth(1).or_else(|| catalogue.names().next())
    }
}
