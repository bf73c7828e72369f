//! Writing files: atomic replacement, the settings file, and an encoding that is refused.

use std::fs;

use slidebox::geometry::Size;
use slidebox::library::Request;
use slidebox::store::{Folders, Setting, Settings, Store, ThemeChoice, files};

use crate::support::{Folder, Player, app};

const SETTINGS_FILE: &str = "config/settings.toml";

const SCRIPT: &str = "-- L'Âne\r\nreturn require 'rules.blocks' {\r\n  \
    title = 'Café', start = 'A__', finish = '..A' }\r\n";

fn store_in(folder: &Folder) -> Store {
    Store::new(Folders {
        data: folder.path("data"),
        config: folder.path("config"),
    })
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

fn save_light_theme(store: &Store) {
    let settings = Settings {
        theme: ThemeChoice::Light,
        ..Settings::default()
    };
    store.save_setting(settings, Setting::Theme);
    store.flush();
}

/// Asserts that the store has exactly one warning, and that it contains each of `parts`.
#[track_caller]
fn assert_one_warning(store: &Store, parts: &[&str]) {
    let warnings = store.take_warnings();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    for part in parts {
        assert!(warnings[0].contains(part), "{warnings:?}");
    }
}

#[test]
fn replacing_a_file_creates_its_folder_and_leaves_nothing_else_there() {
    let folder = Folder::new();
    files::replace(&folder.path("new/a.txt"), b"first").unwrap();
    files::replace(&folder.path("new/a.txt"), b"second").unwrap();
    assert_eq!(read(&folder, "new/a.txt"), "second");
    assert_eq!(folder.path("new").read_dir().unwrap().count(), 1);
}

#[test]
fn a_replacement_that_fails_leaves_no_temporary_file() {
    let folder = Folder::new();
    folder.write("top/taken/a.txt", "");
    assert!(files::replace(&folder.path("top/taken"), b"new").is_err());
    assert_eq!(folder.path("top").read_dir().unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = Folder::new();
    let path = folder.write("a.txt", "old");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    let error = files::replace(&path, b"new").unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::PermissionDenied);
    assert_eq!(read(&folder, "a.txt"), "old");
}

#[test]
fn a_new_file_has_the_same_permissions_as_any_other() {
    let folder = Folder::new();
    let ordinary = folder.write("ordinary.txt", "");
    let new = folder.path("new.txt");
    files::replace(&new, b"").unwrap();
    assert_eq!(
        new.metadata().unwrap().permissions(),
        ordinary.metadata().unwrap().permissions()
    );
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_through_a_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let target = folder.write("elsewhere/a.txt", "old");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o762)).unwrap();
    let link = folder.path("link.txt");
    symlink(&target, &link).unwrap();

    files::replace(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(read(&folder, "elsewhere/a.txt"), "new");
    let mode = target.metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o762);
}

#[test]
fn a_wrong_setting_names_its_line_and_the_others_still_count() {
    let text = "# mine\ntheme = 'dark'\nanimation = 'fast'\n\nnumbres = true\nwindow = '900x600'";
    let (settings, mistakes) = Settings::parse(text);
    let expected = Settings {
        theme: ThemeChoice::Dark,
        window: Size {
            width: 900,
            height: 600,
        },
        ..Settings::default()
    };
    assert_eq!(settings, expected);
    assert_eq!(mistakes.len(), 2);
    assert_eq!(mistakes[0].line, 3);
    assert!(mistakes[0].cause.starts_with("animation must be a speed"));
    assert_eq!(mistakes[1].line, 5);
    assert_eq!(mistakes[1].cause, "there is no setting 'numbres'");
}

#[test]
fn changing_a_setting_leaves_comments_and_other_entries_alone() {
    let cases = [
        (
            "# Café\ntheme = 'dark' # mine\n\nnumbres = [\n  1,\n]\n",
            "# Café\ntheme = \"light\" # mine\n\nnumbres = [\n  1,\n]\n",
        ),
        (
            "animation = 2\n[later]\ntheme = 'dark'\n",
            "animation = 2\ntheme = \"light\"\n[later]\ntheme = 'dark'\n",
        ),
    ];
    for (before, after) in cases {
        let folder = Folder::new();
        folder.write(SETTINGS_FILE, before);
        save_light_theme(&store_in(&folder));
        assert_eq!(read(&folder, SETTINGS_FILE), after);
    }
}

#[test]
fn the_first_change_of_a_setting_writes_a_file_that_explains_them_all() {
    let folder = Folder::new();
    let store = store_in(&folder);
    save_light_theme(&store);
    assert!(read(&folder, SETTINGS_FILE).contains("# in points"));
    assert_eq!(store.settings().theme, ThemeChoice::Light);
    assert!(store.take_warnings().is_empty());
}

#[test]
fn a_settings_file_with_a_syntax_error_gives_the_defaults_and_is_never_written() {
    let cases = [
        ("theme = 'dark'\r\nanimation = slow\r\n", "must be quoted"),
        ("theme = 'dark'\ntheme = 'dark'\n", "duplicate key"),
        (
            "theme = 'dark'\nwindow = '900x600\n",
            "invalid literal string",
        ),
    ];
    for (text, cause) in cases {
        let folder = Folder::new();
        folder.write(SETTINGS_FILE, text);
        let store = store_in(&folder);
        assert_eq!(store.settings(), Settings::default());
        assert_one_warning(&store, &["settings.toml:2: ", cause, "has its default"]);

        save_light_theme(&store);
        save_light_theme(&store);
        assert_one_warning(&store, &["settings.toml:2: ", cause, "is not saved"]);
        assert_eq!(read(&folder, SETTINGS_FILE), text);

        // The change that was refused does not turn up later, but a new one is saved.
        folder.write(SETTINGS_FILE, "theme = 'dark'\n");
        store.flush();
        assert_eq!(store.settings().theme, ThemeChoice::Dark);
        save_light_theme(&store);
        assert_eq!(store.settings().theme, ThemeChoice::Light);
    }
}

#[test]
fn a_table_with_the_name_of_a_setting_is_not_overwritten() {
    let folder = Folder::new();
    let text = "animation = 2\n[theme]\nbackground = 'red'\n";
    folder.write(SETTINGS_FILE, text);
    let store = store_in(&folder);
    save_light_theme(&store);
    assert_one_warning(&store, &["settings.toml:2: theme must be", "is not saved"]);
    assert_eq!(read(&folder, SETTINGS_FILE), text);
}

#[test]
fn utf_16_with_no_byte_order_mark_gets_a_message_that_says_so() {
    let folder = Folder::new();
    let little: Vec<u8> = SCRIPT.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = SCRIPT.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (name, bytes) in [("a.lua", little), ("b.ini", big)] {
        folder.write(name, bytes);
        assert!(
            folder
                .diagnostics(name)
                .contains("UTF-16 with no byte-order mark")
        );
    }
}

#[test]
fn a_stored_file_that_is_past_its_limit_is_named_and_is_not_lost() {
    let folder = Folder::new();
    let settings = format!("volume = 10\n{}", "#".repeat(1 << 20));
    folder.write("config/settings.toml", &settings);
    folder.write("data/last.json", vec![b' '; (16 << 20) + 1]);
    let (mut app, store) = app(&folder);
    app.resume(Request::new(""), None).unwrap();
    let mut player = Player::at(app);
    player.store = Some(store);

    assert_eq!(player.app.settings().volume, 50);
    player.assert_shows("settings.toml: it is past the limit of 1 MiB");
    assert!(folder.path("data/last.json.damaged-1").exists());
    player.keys("m").flush();
    assert_eq!(folder.read("config/settings.toml"), settings);
}
