//! What a new puzzle can begin from: a family's template, a script of the user's own, or a draft.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::drafts::is_of_new_puzzle;
use super::text::{FieldOwner, ScriptText, StringLiteral, Written};
use crate::library::{FileDeps, FileOrigin, Library, PUZZLES};
use crate::puzzle::printable;
use crate::script::{Diagnostics, FieldKey, ScriptForm};
use crate::store::{Draft, Store, files};

/// The folder, within `scripts/`, that has a small puzzle of each family.
const FAMILIES: &str = "templates/families";

/// The script, within `scripts/`, that the drafts of new puzzles in version 1 were made from.
const BLANK_TEMPLATE: &str = "templates/blank.lua";

/// The most scripts of the user's own that are offered.
const MAX_OWN_SCRIPTS: usize = 200;

/// A script from which a new puzzle can begin.
#[derive(Clone)]
pub struct Template {
    /// Where the script comes from.
    pub kind: TemplateKind,
    /// What the script is called when it is offered.
    pub name: String,
    /// A path that no file has, in the folder where the script's modules and pictures are.
    pub path: PathBuf,
    /// The script.
    pub text: String,
}

/// Where the script of a [`Template`] comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TemplateKind {
    /// A new puzzle was begun from it earlier, and has not been saved.
    Unsaved {
        /// The name of the draft that has the edits.
        draft_name: String,
    },
    /// It is one of the user's own scripts.
    OwnScript,
    /// It is the template of a family of rules.
    Family,
}

/// Lists the unsaved new puzzles, then the families, and then the user's own scripts.
///
/// This reads files and waits for the store, so it must not run on the window's thread.
pub fn list_templates(
    library: &Library,
    store: Option<&Store>,
) -> Result<Vec<Template>, Diagnostics> {
    let in_own_folder = provisional_path(&library.own_puzzles()?);
    let mut templates = Vec::new();
    for named in store.map(Store::drafts).unwrap_or_default() {
        if !is_of_new_puzzle(&named.name) {
            continue;
        }
        let kind = TemplateKind::Unsaved {
            draft_name: named.name,
        };
        templates.push(match named.draft {
            Draft::Text(draft) => Template {
                kind,
                name: format!("Unsaved: {}", written_title(&draft.text)),
                path: provisional_path(draft.path.parent().unwrap_or(&draft.path)),
                text: draft.base,
            },
            Draft::Grids(_) => Template {
                kind,
                name: "Unsaved".into(),
                path: in_own_folder.clone(),
                text: library.script(BLANK_TEMPLATE)?.text,
            },
        });
    }
    for path in library.scripts_in(FAMILIES) {
        let text = library.script(&path)?.text;
        templates.push(Template {
            kind: TemplateKind::Family,
            name: written_title(&text),
            path: in_own_folder.clone(),
            text,
        });
    }
    templates.extend(own_scripts(library, store));
    Ok(templates)
}

/// Returns a path in `folder` that no file has, from which a new puzzle's script can be run.
pub fn provisional_path(folder: &Path) -> PathBuf {
    let folder =
        std::path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.to_owned());
    files::unused_path(dunce::simplified(&folder), "my-puzzle", "lua")
}

/// Returns the title that a script spells out, without running it.
fn written_title(text: &str) -> String {
    let script = ScriptText::new(text.to_owned(), ScriptForm::Single, 1);
    let title = match script.written(FieldOwner::Pack, &FieldKey::parse_path("title")) {
        Written::Literal(code) => StringLiteral::parse(code),
        Written::Absent | Written::Computed => None,
    };
    printable(title.map_or("a puzzle", |title| title.contents))
}

/// Returns the script that was played last, and those of the library, unless they are built in.
fn own_scripts(library: &Library, store: Option<&Store>) -> Vec<Template> {
    let mut names = Vec::new();
    if let Some(last) = store.and_then(Store::last_puzzle) {
        let is_number = |character: char| character.is_ascii_digit() || character == '#';
        names.push(last.puzzle.trim_end_matches(is_number).to_owned());
    }
    names.extend(library.ids());

    let built_in: BTreeSet<_> = PUZZLES
        .built_in_files()
        .filter_map(|(path, _)| path.file_name())
        .collect();
    let mut seen = BTreeSet::new();
    let mut templates = Vec::new();
    for name in names {
        if let Ok(Some(script)) = library.find_script(&name, &FileDeps::default())
            && let FileOrigin::Disk(path) = script.origin
            && !path.file_name().is_some_and(|name| built_in.contains(name))
            && seen.insert(path.canonicalize().ok())
        {
            templates.push(Template {
                kind: TemplateKind::OwnScript,
                name: printable(&path.file_name().unwrap_or_default().to_string_lossy()),
                path: provisional_path(path.parent().unwrap_or(&path)),
                text: script.source.text,
            });
        }
        if templates.len() == MAX_OWN_SCRIPTS {
            break;
        }
    }
    templates
}
