//! Finds the modules that a puzzle's script requires from its own folder, which a copy of the
//! script needs too.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::dependencies::FileDeps;
use super::resource_dir::ScriptFile;
use super::roots::{Library, find_module_beside};
use crate::lock::lock;
use crate::script::{Params, Resolver, Script, ScriptForm, silent_log};

impl Library {
    /// Runs `script`, and returns the text of each module that it finds beside it, by the module's
    /// path from there. If the script fails, only those that it required first are listed.
    pub fn modules_beside(&self, script: &ScriptFile, params: &Params) -> BTreeMap<String, String> {
        let modules = Arc::new(Mutex::new(BTreeMap::new()));
        let found = modules.clone();
        let origin = script.origin.clone();
        let find_in_scripts = self.resolver(None, &FileDeps::default());
        let resolver: Resolver = Arc::new(move |path| {
            let Some(source) = find_module_beside(&origin, path, &FileDeps::default())? else {
                return find_in_scripts(path);
            };
            lock(&found).insert(path.to_owned(), source.text.clone());
            Ok(Some(source))
        });
        // A puzzle in a list may be a function, which requires its modules only when it is called.
        if let Ok(script) = Script::run(&script.source, resolver, params, 0, silent_log())
            && script.form() == ScriptForm::List
        {
            for index in 0..script.puzzle_count() {
                script.puzzle(index, None).ok();
            }
        }
        lock(&modules).clone()
    }
}
