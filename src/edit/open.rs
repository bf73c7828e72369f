//! Opens a puzzle for the editor, with any edits that were left unsaved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::{BuiltIn, Document, LoadedLevel, Storage, error_in};
use super::drafts::{DraftStore, Recovered};
use super::templates::{Template, TemplateKind, provisional_path};
use super::text::{FieldOwner, Refusal, ScriptText};
use crate::library::{FileDeps, FileOrigin, Library, PUZZLES, PuzzleSource, Request};
use crate::script::{self, Diagnostics, FieldKey, Params, ScriptForm};
use crate::store::Store;

/// A document that is ready to be edited.
pub struct OpenDocument {
    /// The puzzle's file.
    pub document: Document,
    /// The index of the level that was asked for.
    pub level: usize,
    /// That level, as it is in the file.
    pub loaded: LoadedLevel,
    /// Where the document's unsaved edits are stored.
    pub drafts: DraftStore,
    /// The edits that were left unsaved earlier, if there were any.
    pub recovered: Option<Recovered>,
}

impl OpenDocument {
    /// Opens the puzzle that `request` names. A built-in one will be saved as the user's own copy,
    /// and one whose file cannot be rewritten, or that has none, as a new script with the same rules.
    ///
    /// This reads files and waits for the store, so it must not run on the window's thread.
    pub fn read(
        library: &Library,
        store: Option<Store>,
        request: &Request,
    ) -> Result<Self, Diagnostics> {
        let source = library.open(request, &FileDeps::default())?;
        let level = source.indices().start;
        if source.generated.is_none()
            && let Some(document) = own_file(library, &source, &request.params)?
        {
            let drafts = DraftStore::of_file(store, &document);
            return Self::new(document, level, drafts);
        }

        let text = match generated_script(&source, level) {
            Some(text) => text.map_err(|refusal| error_in(Path::new(&source.name), refusal))?,
            None => script::write_script(&[source.literal(level)?], None),
        };
        let folder = match source.path.as_deref().and_then(Path::parent) {
            Some(folder) => folder.to_owned(),
            None => library.own_puzzles()?,
        };
        let document = Document::new(
            library,
            provisional_path(&folder),
            Params::new(),
            Storage::New,
            text,
        )?;
        let drafts = DraftStore::of_new_puzzle(store, &document);
        Self::new(document, 0, drafts)
    }

    /// Begins a new puzzle, or goes on with one that has never been saved.
    pub fn start(
        library: &Library,
        store: Option<Store>,
        template: &Template,
    ) -> Result<Self, Diagnostics> {
        let path = template.path.clone();
        let mut document = Document::new(
            library,
            path,
            Params::new(),
            Storage::New,
            template.text.clone(),
        )?;
        let drafts = match &template.kind {
            TemplateKind::Unsaved { draft_name } => DraftStore::named(store, draft_name.clone()),
            TemplateKind::Family | TemplateKind::OwnScript => {
                if let Ok(script) = document.saved.script()
                    && let Ok(shortened) = script.with_only_level(0)
                {
                    document.saved = shortened.into();
                }
                DraftStore::of_new_puzzle(store, &document)
            }
        };
        Self::new(document, 0, drafts)
    }

    fn new(document: Document, level: usize, mut drafts: DraftStore) -> Result<Self, Diagnostics> {
        let loaded = document.preview(&document.saved, level)?;
        let recovered = drafts.recover(&document, level, &loaded.layout);
        Ok(Self {
            document,
            level,
            loaded,
            drafts,
            recovered,
        })
    }
}

/// Returns the code of a pack that has only the generated level of `source`, or `None` if that has
/// no such level. `level` is the index of its model.
fn generated_script(source: &PuzzleSource, level: usize) -> Option<Result<String, Refusal>> {
    let overrides = source.generated.as_ref()?.overrides(&source.title());
    let script = source.script()?;
    let pack = ScriptText::new(
        script.source().text.clone(),
        script.form(),
        script.puzzle_count(),
    );
    let write = || {
        let mut text = pack.with_only_level(level)?;
        for (field, value) in &overrides {
            text = text.with_value(
                FieldOwner::Level(0),
                &FieldKey::parse_path(field),
                &value.code(),
            )?;
        }
        Ok(text.as_str().to_owned())
    };
    Some(write())
}

/// Returns the document of a source's own file, or `None` if that cannot be rewritten.
fn own_file(
    library: &Library,
    source: &PuzzleSource,
    params: &Params,
) -> Result<Option<Document>, Diagnostics> {
    let open =
        |path: &Path, storage| Document::read(library, path.to_owned(), params.clone(), storage);
    match &source.origin {
        Some(FileOrigin::BuiltIn(path)) => {
            let copy = library.own_puzzles()?.join(path);
            copy_of_built_in(library, path, copy, params).map(Some)
        }
        Some(FileOrigin::Bundle(bundle)) => open(&bundle.path, Storage::Bundle).map(Some),
        Some(FileOrigin::Disk(path)) if source.script_form().is_some() => match library
            .built_in_original(path)
        {
            Some(original) => copy_of_built_in(library, &original, path.clone(), params).map(Some),
            None => open(path, Storage::File).map(Some),
        },
        Some(FileOrigin::Disk(path)) if source.field_lines().is_some() => {
            let document = open(path, Storage::File)?;
            let grids = document.preview(&document.saved, 0)?.layout.grids;
            let has_grids = !grids.is_empty() && grids.iter().all(|grid| grid.is_editable);
            Ok(has_grids.then_some(document))
        }
        Some(FileOrigin::Disk(_)) | None => Ok(None),
    }
}

/// Returns the document of the user's `copy` of the built-in puzzle at `path` within `puzzles/`.
/// The copy need not exist.
fn copy_of_built_in(
    library: &Library,
    path: &Path,
    copy: PathBuf,
    params: &Params,
) -> Result<Document, Diagnostics> {
    let Some(script) = PUZZLES.built_in_script(path) else {
        return Document::read(library, copy, params.clone(), Storage::File);
    };
    let mut modules = BTreeMap::new();
    for (module_path, text) in library.modules_beside(&script, params) {
        modules.insert(copy.with_file_name(module_path), text);
    }
    let id = path
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    // With no roots, the id leads to the original even if there is a copy.
    let original = Library::new(Vec::new()).open(&Request::new(&id), &FileDeps::default())?;
    let form = original.script_form().unwrap_or(ScriptForm::Single);
    let text = ScriptText::new(script.source.text.clone(), form, original.puzzle_count()).into();
    let storage = Storage::CopyOfBuiltIn(Arc::new(BuiltIn { id, text, modules }));
    if copy.exists() {
        Document::read(library, copy, params.clone(), storage)
    } else {
        Document::new(library, copy, params.clone(), storage, script.source.text)
    }
}
