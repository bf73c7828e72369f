//! Browsing a collection: making its catalogue.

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
                sections: self.grouped_by_family(self.library_sections(deps)),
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
}
