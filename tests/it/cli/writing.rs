//! The files that subcommands write are whole, and work where they are put.

use slidebox::library::Library;

use crate::support::{Folder, blocks};

#[test]
fn a_copy_of_any_bundled_script_loads() {
    let folder = Folder::new();
    for id in Library::new(Vec::new()).ids() {
        let name = format!("{id}/copy.lua");
        let ran = folder.run(&["new", &name, "--from", &id]);
        assert_eq!(ran.status, Some(0), "{ran:?}");
        let source = folder
            .library()
            .open(&folder.request(&name), &Default::default());
        let puzzle = source.unwrap().puzzle(0).unwrap();
        assert_eq!(puzzle.warnings, [], "{id}");
    }
}

#[test]
fn a_copy_of_a_user_s_script_gets_its_modules_and_pictures() {
    let folder = Folder::new();
    let fields = "looks = require 'parts.looks'";
    folder.write("old/a.lua", blocks("A_", ".A", fields));
    let module = "return { A = { picture = 'art/a.svg' } }";
    folder.write("old/parts/looks.lua", module);
    folder.write("old/art/a.svg", include_str!("../../../assets/icon.svg"));
    folder.run(&["new", "new/b", "--from", "old/a.lua"]);
    assert_eq!(
        folder.run(&["check", "new/b.lua"]).err,
        "no errors in 1 file\n"
    );

    folder.write("other/parts/looks.lua", "return {}");
    let ran = folder.run(&["new", "other/b", "--from", "old/a.lua"]);
    assert!(ran.err.contains("another module has this name"), "{ran:?}");
    assert_eq!(folder.read("other/parts/looks.lua"), "return {}");
}

/// Runs the binary where no file can grow past 0 bytes, as on a full disk.
#[cfg(unix)]
fn run_with_full_disk(folder: &Folder, arguments: &str) -> crate::support::Ran {
    let binary = env!("CARGO_BIN_EXE_slidebox");
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, binary]);
    shell.current_dir(folder.path("")).output().unwrap().into()
}

#[test]
#[cfg(unix)]
fn on_a_full_disk_there_is_the_old_file_or_none() {
    let folder = Folder::new();
    folder.write("old.lua", "old");
    folder.write("old.png", "old");
    for arguments in [
        "new fresh",
        "convert '1 2/0 3' -o fresh.lua",
        "convert '1 2/0 3' -o old.lua --force",
        "render fifteen -o fresh.png",
        "render fifteen -o old.png",
    ] {
        run_with_full_disk(&folder, arguments).assert_fails(2, "cannot write");
    }
    assert_eq!(folder.read("old.lua"), "old");
    assert_eq!(folder.read("old.png"), "old");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 2);
}
