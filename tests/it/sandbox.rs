//! What a script cannot reach, cannot keep up for ever, and cannot make differ from run to run.

use crate::support::{Folder, after, blocks, diagnostics, load};

/// The value of a Lua expression, by way of a puzzle's title.
fn value(expression: &str) -> String {
    load(&blocks(
        "A_",
        ".A",
        &format!("title = tostring({expression})"),
    ))
    .metadata
    .title
}

#[test]
fn only_allow_listed_names_exist() {
    let names = "io os debug package load loadfile dofile collectgarbage coroutine warn _G";
    for name in names.split(' ') {
        let diagnostic =
            format!("test.lua:1: '{name}' is not declared, or is not available to scripts");
        assert_eq!(diagnostics(format!("return {name}")), diagnostic);
    }
    assert_eq!(value("string.dump or ('').dump"), "nil");
    assert_eq!(
        diagnostics("count = 1"),
        "test.lua:1: 'count' is not declared: write 'local count'"
    );
    assert!(diagnostics(b"\x1bLua\x54\x00").starts_with("test.lua:1: this is compiled Lua"));
}

#[test]
fn metamethods_that_would_run_unmetered_cannot_be_set_even_afterwards() {
    for name in ["__gc", "__close", "__mode"] {
        let diagnostic = format!("test.lua:1: {name} is not available to scripts");
        assert_eq!(
            diagnostics(format!("setmetatable({{}}, {{ {name} = print }})")),
            diagnostic
        );
    }
    let later =
        "local t = setmetatable({}, {}) getmetatable(t).__close = print local closing <close> = t";
    assert_eq!(
        diagnostics(later),
        "test.lua:1: variable 'closing' got a non-closable value"
    );
    assert_eq!(value("getmetatable('') or getmetatable(_ENV)"), "false");
}

#[test]
fn a_class_works_as_usual() {
    let class = "local Class = {} Class.__index = Class local object = setmetatable({}, Class)
        function Class:is() return getmetatable(self) == Class end return object:is()";
    assert_eq!(value(&format!("(function() {class} end)()")), "true");
}

#[test]
fn require_stays_inside_the_puzzle_s_folder_and_the_scripts() {
    let folder = Folder::new();
    let outside = folder.write("outside.lua", "return {}").with_extension("");
    for name in ["../outside", "..outside", outside.to_str().unwrap(), ""] {
        folder.write("in/test.lua", format!("require [[{name}]]"));
        assert!(
            folder
                .diagnostics("in/test.lua")
                .starts_with("in/test.lua:1: a module's name is words"),
            "{name}"
        );
    }
    folder.write("in/test.lua", "require 'outside'");
    assert!(
        folder
            .diagnostics("in/test.lua")
            .starts_with("in/test.lua:1: there is no module 'outside'")
    );
}

const RUNAWAYS: &[&str] = &[
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "local function f() while true do end end while true do xpcall(f, f) end",
    "error(setmetatable({}, { __tostring = function() while true do end end }))",
    "table.move({}, 1, 1e15, 2)",
    "table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 0)",
    "table.remove(setmetatable({}, { __len = function() return 1 << 50 end }), 1)",
    "local _ = ('a'):rep(200):find(('a*'):rep(20) .. 'b')",
    "for _ in ('a'):rep(200):gmatch(('a-'):rep(20) .. 'b') do end",
    "local _ = ('('):rep(1e6):gsub('%b()', '')",
    "local s = ('x'):rep(1e7) while true do s:upper() end",
    "local a, b = ('x'):rep(1e7), ('x'):rep(1e7) while a <= b do end",
];

#[test]
fn a_runaway_hook_is_stopped_with_its_file_and_the_limit() {
    for runaway in RUNAWAYS {
        let diagnostic = after(
            &blocks("A_", ".A", &format!("move = function() {runaway} end")),
            "A:R",
        );
        assert!(
            diagnostic.contains("test.lua") && diagnostic.ends_with("100 ms of Lua for one input"),
            "{runaway}: {diagnostic}"
        );
    }
}

#[test]
fn a_runaway_load_or_deal_is_stopped_with_its_line_and_the_limit() {
    assert_eq!(
        diagnostics("\nwhile true do end"),
        "test.lua:2: the script ran past its limit of about 1 s of Lua for a load"
    );
    let diagnostic = after(
        &blocks("A_", ".A", "shuffle = function() while true do end end"),
        "",
    );
    assert!(
        diagnostic
            .ends_with("test.lua:2: the script ran past its limit of about 1 s of work for a deal"),
        "{diagnostic}"
    );
}

#[test]
fn memory_and_the_stack_are_bounded() {
    for greedy in [
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do t = { t } end",
    ] {
        assert_eq!(
            diagnostics(greedy),
            "test.lua: the script ran past its limit of 64 MiB of memory"
        );
    }
    assert!(diagnostics("local function f() return 1 + f() end f()").starts_with("test.lua"));
    assert!(
        diagnostics("local function f() string.gsub('a', 'a', f) end f()")
            .contains("stack overflow")
    );
    assert_eq!(value("#(''):rep(1e15)"), "0");
    assert_eq!(
        value("('a'):rep(8e6):find(('a'):rep(4e6) .. 'b', 1, true)"),
        "nil"
    );
}

#[test]
fn pairs_and_next_keep_one_order() {
    let keys = |walk: &str| {
        let map = "{ pear = 1, apple = 1, [10] = 1, [2] = 1, [true] = 1, [{ id = 'z' }] = 1, [{ id = 'y' }] = 1 }";
        let name = "type(key) == 'table' and key.id or tostring(key)";
        value(&format!(
            "(function(map, s) for key in {walk} do s = s .. ' ' .. ({name}) end return s end)({map}, '')"
        ))
    };
    assert_eq!(keys("pairs(map)"), "2 10 apple pear true y z");
    assert_eq!(keys("next, map"), "2 10 apple pear true y z");
    assert!(
        diagnostics("\npairs { [{}] = 1, [{}] = 2 }")
            .starts_with("test.lua:2: pairs can only order keys")
    );
}

#[test]
fn math_random_gives_the_same_numbers_on_every_load_and_in_every_call() {
    let draws = "math.random(1e9) .. ' ' .. math.random() .. ' ' .. math.random(-5, -5)";
    assert_eq!(value(draws), value(draws));
    assert!(value(draws).ends_with(" -5"));

    let rule =
        "move = function(board, piece) board:place(piece, board.cells[math.random(2, 40)]) end";
    assert_eq!(
        after(
            &blocks(
                &format!("A{}", "_".repeat(39)),
                "",
                &format!("won = print, {rule}")
            ),
            "A:RR"
        ),
        "it would change nothing"
    );
}

#[test]
fn xpcall_still_hands_errors_to_its_handler() {
    assert_eq!(
        value("select(2, xpcall(error, string.upper, 'oops'))"),
        "OOPS"
    );
    assert_eq!(value("select(2, xpcall(math.max, error, 1, 2))"), "2");
}

#[cfg(unix)]
#[test]
fn links_do_not_lead_a_puzzle_out_of_its_folder() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let link = |target, name| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link(
        elsewhere.write("secret.lua", "return 'secret'"),
        "module.lua",
    );
    elsewhere.write("secret.svg", include_str!("../../assets/goat.svg"));
    link(elsewhere.path(""), "art");
    link(folder.write("own/real.lua", "return 'own'"), "near.lua");

    folder.write("a.lua", blocks("A_", ".A", "goal = require 'module'"));
    assert!(
        folder
            .diagnostics("a.lua")
            .contains("it is a link that leads out of the puzzle's folder")
    );
    folder.write("b.lua", blocks("A_", ".A", "goal = require 'near'"));
    assert_eq!(folder.run(&["check", "b.lua"]).status, Some(0));

    folder.write(
        "c.ini",
        "title:c\npreview:art/secret.svg\nstart:\nA_\n\nfinish:\n.A\n",
    );
    let converted = folder.run(&["convert", "c.ini", "-o", "out/c.lua"]);
    assert!(
        converted.err.contains("leads out of the puzzle's folder"),
        "{converted:?}"
    );
    assert!(folder.path("out/c.lua").exists() && !folder.path("out/art").exists());
}
