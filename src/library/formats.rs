//! Finds the plugin that reads a file.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::resource_dir::SCRIPTS;
use super::{FileDeps, LARGEST_SCRIPT, Library, line_index, text};
use crate::puzzle::Location;
use crate::script::{Diagnostics, Format, Params};

const FOLDER: &str = "formats";
/// How much of a file a format is shown to recognise it by.
const HEAD: u64 = 4096;

/// Every format, the user's own first. One that is broken does not stop the others.
pub struct Formats(Vec<Result<Format, Diagnostics>>);

impl Formats {
    pub fn recognise(&self, name: &str, head: &str) -> bool {
        self.0
            .iter()
            .flatten()
            .any(|format| format.recognises(name, head) == Ok(true))
    }

    /// If none knows the text, a broken one may have been meant to.
    pub fn take(self, name: &str, head: &str) -> Result<Option<Format>, Diagnostics> {
        let mut broken = None;
        for format in self.0 {
            match format.and_then(|format| Ok(format.recognises(name, head)?.then_some(format))) {
                Ok(None) => {}
                Err(diagnostics) => broken = broken.or(Some(diagnostics)),
                found => return found,
            }
        }
        broken.map_or(Ok(None), Err)
    }
}

/// A file's name, and how it begins, or how it goes on after remarks that would fill all of that.
pub fn glance(path: &Path) -> (String, String) {
    let read = |most: u64| {
        let mut bytes = Vec::new();
        // Whatever stops it being read is reported when it is opened. Opening a pipe would wait for a writer.
        if path.is_file() {
            let _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        }
        (bytes.len() as u64 == most, text::decode(&bytes))
    };
    let (goes_on, mut head) = read(HEAD);
    if goes_on && head.lines().rev().skip(1).all(line_index::is_remark) {
        let text = read(LARGEST_SCRIPT).1;
        let rest = text
            .split_inclusive('\n')
            .skip_while(|line| line_index::is_remark(line));
        head = rest.flat_map(str::chars).take(HEAD as usize).collect();
    }
    (
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        head,
    )
}

impl Library {
    pub(super) fn formats(&self, params: &Params, deps: &FileDeps) -> Formats {
        let on_disk = self
            .roots
            .iter()
            .flat_map(|root| deps.list(&root.join(SCRIPTS.name).join(FOLDER)));
        let built_in = SCRIPTS
            .built_in()
            .map(|(path, _)| path.to_owned())
            .filter(|it| it.starts_with(FOLDER));
        let stem =
            |path: PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(".lua")?.to_owned());
        let mut seen = BTreeSet::new();
        let names = on_disk
            .chain(built_in)
            .filter_map(stem)
            .filter(|name| seen.insert(name.clone()));
        Formats(
            names
                .map(|name| self.format(&format!("{FOLDER}.{name}"), params, deps))
                .collect(),
        )
    }

    /// By its name as a module.
    pub(super) fn format(
        &self,
        name: &str,
        params: &Params,
        deps: &FileDeps,
    ) -> Result<Format, Diagnostics> {
        let file = format!("{}.lua", name.replace('.', "/"));
        let found = SCRIPTS.find(&self.roots, &file, deps)?;
        let (source, _) = found
            .ok_or_else(|| Location::whole_file(file).diagnostic("there is no such format"))?;
        Format::load(&source, self.resolver(None, deps), params, self.log.clone())
    }
}
