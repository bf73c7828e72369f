//! `slidebox new`

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{Failure, output};
use crate::library::Library;
use crate::puzzle::printable;

/// Beside the script. It holds a copy of the plugins and the API's declarations, for editors alone.
const DEFINITIONS: &str = ".slidebox";
const LUARC: &str = r#"{
  "runtime.version": "Lua 5.4",
  "workspace.library": [".slidebox"],
  "workspace.checkThirdParty": "Disable"
}
"#;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, with or without .lua
    name: PathBuf,
    /// Start from a copy of this puzzle
    #[arg(long, value_name = "ID")]
    from: Option<String>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let mut path = args.name.clone();
    if !Library::is_script(&path) && !path.add_extension("lua") {
        return Err(Failure::Unusable(format!(
            "'{}' is no name for a file",
            path.display()
        )));
    }
    let script = script(&Library::standard(), &path, args.from.as_deref())?;
    output::create(&path, script.as_bytes()).map_err(|error| Failure::unwritable(&path, &error))?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut notes = vec![format!(
        "Wrote {0}. Play it with 'slidebox {0}', and edit it as you play.",
        path.display()
    )];
    notes.extend(set_up_editor(folder)?);
    notes.iter().for_each(output::say);
    Ok(())
}

fn script(library: &Library, path: &Path, from: Option<&str>) -> Result<String, Failure> {
    let plain =
        |text: Option<&std::ffi::OsStr>| printable(&text.unwrap_or_default().to_string_lossy());
    let header = library
        .script("templates/header.lua")?
        .text
        .replace("NAME.lua", &plain(path.file_name()));
    let body = match from {
        Some(id) => library.source(id)?.text,
        None => {
            let title = plain(path.file_stem()).replace(['-', '_', '"', '\\'], " ");
            let mut letters = title.trim().chars();
            let title: String = letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect();
            library
                .script("templates/puzzle.lua")?
                .text
                .replace("Untitled", &title)
        }
    };
    Ok(format!("{header}\n{body}"))
}

/// Writes whichever of the files for LuaLS are missing. Returns advice if the rest is up to the user.
fn set_up_editor(folder: &Path) -> Result<Option<String>, Failure> {
    let luarc = folder.join(".luarc.json");
    let useful = Library::built_in_scripts().filter(|(path, _)| !path.starts_with("templates"));
    let copies = useful.map(|(path, contents)| (folder.join(DEFINITIONS).join(path), contents));
    for (path, contents) in copies.chain([(luarc.clone(), LUARC.as_bytes())]) {
        match output::create(&path, contents) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                return Err(Failure::unwritable(&path, &error));
            }
            _ => {}
        }
    }
    let linked =
        std::fs::read_to_string(&luarc).is_ok_and(|settings| settings.contains(DEFINITIONS));
    Ok((!linked).then(|| {
        format!(
            "For completion, add \"{DEFINITIONS}\" to workspace.library in {}.",
            luarc.display()
        )
    }))
}
