//! Finds the modules that a puzzle's script requires from its own folder, which a copy of the
//! script needs too.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::dependencies::FileDeps;
use super::resource_dir::ScriptFile;
use super::roots::{Library, find_module_beside};
use crate::script::{Params, Resolver, Script, silent_log};

impl Library {
    /// Runs `script`, and returns the text of each module that it finds beside it, by the module's
    /// path from there. For a script that fails, those are the ones that it got to.
    pub fn modules_beside(&self, script: &ScriptFile, params: &Params) -> BTreeMap<String, String> {
        let modules = Arc::new(Mutex::new(BTreeMap::new()));
        let found = modules.clone();
        let origin = script.origin.clone();
        let find_in_scripts = self.resolver(None, &FileDeps::default());
        let resolver: Resolver = Arc::new(move |path| {
            let Some(source) = find_module_beside(&origin, path, &FileDeps::default())? else {
                return find_in_scripts(path);
            };
            let mut found = found.lock().unwrap_or_else(PoisonError::into_inner);
            found.insert(path.to_owned(), source.text.clone());
            Ok(Some(source))
        });
        Script::run(&script.source, resolver, params, 0, silent_log()).ok();
        let modules = modules.lock().unwrap_or_else(PoisonError::into_inner);
        modules.clone()
    }
}
