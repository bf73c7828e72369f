//! A script cannot reach outside its sandbox, run for ever, or differ from one run to the next.

use crate::support::{Folder, after, blocks, diagnostics, load};

/// Evaluates a Lua expression in a script, and returns the result as text.
fn evaluate(expression: &str) -> String {
    let script = blocks("A_", ".A", &format!("title = tostring({expression})"));
    load(&script).metadata.title
}

/// Runs the body of a Lua function in a script, and returns its result as text.
fn run(body: &str) -> String {
    evaluate(&format!("(function() {body} end)()"))
}

#[track_caller]
fn assert_starts_with(text: &str, start: &str) {
    assert!(text.starts_with(start), "{text:?} should start {start:?}");
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{text:?} should contain {part:?}");
}

#[test]
fn only_allow_listed_names_exist() {
    let names = "io os debug package load loadfile dofile collectgarbage coroutine warn _G";
    for name in names.split(' ') {
        assert_eq!(
            diagnostics(format!("return {name}")),
            format!("test.lua:1: '{name}' is not declared, or is not available to scripts")
        );
    }
    assert_eq!(evaluate("string.dump or ('').dump"), "nil");
}

#[test]
fn a_script_cannot_create_a_global() {
    assert_eq!(
        diagnostics("count = 1"),
        "test.lua:1: 'count' is not declared: write 'local count'"
    );
}

#[test]
fn compiled_lua_is_refused() {
    let message = diagnostics(b"\x1bLua\x54\x00");
    assert_starts_with(&message, "test.lua:1: this is compiled Lua");
}

#[test]
fn metamethods_that_would_escape_the_budget_cannot_be_set() {
    for name in ["__gc", "__close", "__mode"] {
        assert_eq!(
            diagnostics(format!("setmetatable({{}}, {{ {name} = print }})")),
            format!("test.lua:1: {name} is not available to scripts")
        );
    }
}

#[test]
fn a_metamethod_that_is_added_after_setmetatable_has_no_effect() {
    let script =
        "local t = setmetatable({}, {}) getmetatable(t).__close = print local closing <close> = t";
    assert_eq!(
        diagnostics(script),
        "test.lua:1: variable 'closing' got a non-closable value"
    );
}

#[test]
fn the_metatables_of_strings_and_of_the_environment_are_hidden() {
    assert_eq!(evaluate("getmetatable('') or getmetatable(_ENV)"), "false");
}

#[test]
fn a_class_works_as_usual() {
    let body = "
        local Class = {}
        Class.__index = Class
        local object = setmetatable({}, Class)
        function Class:is() return getmetatable(self) == Class end
        return object:is()";
    assert_eq!(run(body), "true");
}

#[test]
fn require_stays_inside_the_puzzle_s_folder_and_the_scripts() {
    let folder = Folder::new();
    let outside = folder.write("outside.lua", "return {}").with_extension("");
    for name in ["../outside", "..outside", outside.to_str().unwrap(), ""] {
        folder.write("in/test.lua", format!("require [[{name}]]"));
        let message = folder.diagnostics("in/test.lua");
        assert_starts_with(&message, "in/test.lua:1: a module's name is words");
    }
    folder.write("in/test.lua", "require 'outside'");
    let message = folder.diagnostics("in/test.lua");
    assert_starts_with(&message, "in/test.lua:1: there is no module 'outside'");
}

/// Lua code that would run for a very long time, in Lua itself or in a library function.
const ENDLESS_CODE: &[&str] = &[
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
fn an_endless_hook_is_stopped_with_its_file_and_the_limit() {
    for code in ENDLESS_CODE {
        let script = blocks("A_", ".A", &format!("move = function() {code} end"));
        let message = after(&script, "A:R");
        assert!(message.contains("test.lua"), "{code}: {message}");
        let limit = "100 ms of Lua for one input";
        assert!(message.ends_with(limit), "{code}: {message}");
    }
}

#[test]
fn an_endless_load_is_stopped_with_its_line_and_the_limit() {
    assert_eq!(
        diagnostics("\nwhile true do end"),
        "test.lua:2: the script ran past its limit of about 1 s of Lua for a load"
    );
}

#[test]
fn an_endless_deal_is_stopped_with_its_line_and_the_limit() {
    let script = blocks("A_", ".A", "shuffle = function() while true do end end");
    let message = after(&script, "");
    let expected = "test.lua:2: the script ran past its limit of about 1 s of work for a deal";
    assert!(message.ends_with(expected), "{message}");
}

#[test]
fn memory_is_limited() {
    for script in [
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do t = { t } end",
    ] {
        assert_eq!(
            diagnostics(script),
            "test.lua: the script ran past its limit of 64 MiB of memory"
        );
    }
}

#[test]
fn endless_recursion_is_an_error_in_lua_and_through_rust() {
    let in_lua = diagnostics("local function f() return 1 + f() end f()");
    assert_starts_with(&in_lua, "test.lua");
    let through_rust = diagnostics("local function f() string.gsub('a', 'a', f) end f()");
    assert_contains(&through_rust, "stack overflow");
}

#[test]
fn string_functions_that_are_slow_in_plain_lua_finish_within_the_budget() {
    assert_eq!(evaluate("#(''):rep(1e15)"), "0");
    assert_eq!(
        evaluate("('a'):rep(8e6):find(('a'):rep(4e6) .. 'b', 1, true)"),
        "nil"
    );
}

/// Lists the keys of a table called `map`, in the order in which a Lua `iterator` visits them.
fn keys_visited_by(iterator: &str) -> String {
    run(&format!(
        "local map = {{
          pear = 1, apple = 1, [10] = 1, [2] = 1, [true] = 1,
          [{{ id = 'z' }}] = 1, [{{ id = 'y' }}] = 1,
        }}
        local names = {{}}
        for key in {iterator} do
          names[#names + 1] = type(key) == 'table' and key.id or tostring(key)
        end
        return table.concat(names, ' ')"
    ))
}

#[test]
fn pairs_and_next_visit_keys_in_sorted_order() {
    assert_eq!(keys_visited_by("pairs(map)"), "2 10 apple pear true y z");
    assert_eq!(keys_visited_by("next, map"), "2 10 apple pear true y z");
}

#[test]
fn pairs_sorts_text_keys_alike_however_many_and_however_long_they_are() {
    for (count, prefix_length) in [(10, 1), (10, 100), (200, 1)] {
        let body = format!(
            "local map = {{}}
            for number = 1, {count} do map[('k'):rep({prefix_length}) .. number] = true end
            local previous = ''
            local visited = 0
            for key in pairs(map) do
              assert(previous < key)
              previous = key
              visited = visited + 1
            end
            return visited"
        );
        assert_eq!(run(&body), count.to_string());
    }
}

#[test]
fn pairs_refuses_keys_that_cannot_be_sorted() {
    let message = diagnostics("\npairs { [{}] = 1, [{}] = 2 }");
    assert_starts_with(&message, "test.lua:2: pairs can only order keys");
}

#[test]
fn math_random_gives_the_same_numbers_on_every_load() {
    let numbers = "math.random(1e9) .. ' ' .. math.random() .. ' ' .. math.random(-5, -5)";
    let first_load = evaluate(numbers);
    assert_eq!(first_load, evaluate(numbers));
    assert!(first_load.ends_with(" -5"), "{first_load}");
}

#[test]
fn math_random_gives_the_same_numbers_in_every_call_of_a_hook() {
    let start = format!("A{}", "_".repeat(39));
    let fields = "won = print,
        move = function(board, piece) board:place(piece, board.cells[math.random(2, 40)]) end";
    // The second step jumps to the same cell as the first.
    assert_eq!(
        after(&blocks(&start, "", fields), "A:RR"),
        "it would change nothing"
    );
}

#[test]
fn xpcall_passes_errors_to_its_handler_and_arguments_to_its_function() {
    assert_eq!(
        evaluate("select(2, xpcall(error, string.upper, 'oops'))"),
        "OOPS"
    );
    assert_eq!(evaluate("select(2, xpcall(math.max, error, 1, 2))"), "2");
}

#[test]
fn next_goes_through_a_large_table_within_the_limit_for_a_load() {
    let body = "
        local map, visited = {}, 0
        for number = 1, 20000 do map['k' .. number] = true end
        for key in next, map do map[key] = nil visited = visited + 1 end
        return visited";
    assert_eq!(run(body), "20000");
}

#[test]
fn next_copes_with_nested_loops_and_with_a_loop_that_was_broken_off() {
    let nested = "
        local map, seen = { a = 1, b = 1, c = 1 }, ''
        for outer in next, map do for inner in next, map do seen = seen .. outer .. inner end end
        return seen";
    assert_eq!(run(nested), "aaabacbabbbccacbcc");
    let broken_off = "
        local map, seen = { a = 1, b = 1, d = 1 }, ''
        next(map, 'a')
        map.a, map.c = nil, 1
        for key in next, map do seen = seen .. key end
        return seen";
    assert_eq!(run(broken_off), "bcd");
}

#[test]
fn an_error_that_pcall_catches_from_a_host_function_is_text() {
    for call in [
        "string.find, 'a', '['",
        "string.match, 'a', '%'",
        "string.gsub, 'a', '(', print",
        "function() for _ in ('a'):gmatch '[' do end end",
        "math.random, 2, 1",
        "require, 'missing'",
    ] {
        assert_eq!(
            evaluate(&format!("type(select(2, pcall({call})))")),
            "string"
        );
    }
    assert_eq!(
        evaluate("'x: ' .. select(2, pcall(math.random, 2, 1))"),
        "x: random has no number to give from 2 to 1"
    );
    assert_eq!(
        evaluate("select(2, xpcall(math.random, type, 2, 1))"),
        "string"
    );
}

#[test]
fn an_error_value_comes_out_of_a_gsub_replacement_unchanged() {
    for replacement in ["raise", "setmetatable({}, { __index = raise })"] {
        let body = format!(
            "local value = {{}}
            local function raise() error(value) end
            return select(2, pcall(string.gsub, 'a', 'a', {replacement})) == value"
        );
        assert_eq!(run(&body), "true");
    }
    assert_eq!(
        diagnostics("string.gsub('a', 'a', function()\nerror 'oops' end)"),
        "test.lua:2: oops"
    );
}

#[test]
fn the_table_library_converts_positions_as_lua_does() {
    let after_call = |call: &str| {
        run(&format!(
            "local t = {{ 1, 2, 3 }} {call} return table.concat(t)"
        ))
    };
    assert_eq!(after_call("table.insert(t, '2', 9)"), "1923");
    assert_eq!(after_call("table.remove(t, 2.0)"), "13");
    assert_eq!(after_call("table.move(t, '1', '2', '2')"), "112");
    assert_eq!(evaluate("table.concat({ 1, 2, 3 }, '', '2')"), "23");
    assert_eq!(
        diagnostics("table.remove({ 1, 2 }, 1.5)"),
        "test.lua:1: bad argument #2 to 'remove' (number has no integer representation)"
    );
    assert_eq!(
        diagnostics("table.move({}, 1, nil, 2)"),
        "test.lua:1: bad argument #3 to 'move' (number expected, got nil)"
    );
}

#[test]
fn a_module_that_failed_gives_the_same_error_when_it_is_required_again() {
    let folder = Folder::new();
    folder.write("broken.lua", "error 'oops'");
    folder.write("test.lua", "pcall(require, 'broken')\nrequire 'broken'");
    assert_contains(&folder.diagnostics("test.lua"), "broken.lua:1: oops");
}

#[cfg(unix)]
mod symbolic_links {
    use std::os::unix::fs::symlink;

    use super::assert_contains;
    use crate::support::{Folder, blocks};

    #[test]
    fn a_module_cannot_be_a_link_out_of_the_puzzle_s_folder() {
        let folder = Folder::new();
        let elsewhere = Folder::new();
        let secret = elsewhere.write("secret.lua", "return 'secret'");
        symlink(secret, folder.path("module.lua")).unwrap();

        folder.write("test.lua", blocks("A_", ".A", "goal = require 'module'"));
        assert_contains(
            &folder.diagnostics("test.lua"),
            "it is a link that leads out of the puzzle's folder",
        );
    }

    #[test]
    fn a_module_can_be_a_link_within_the_puzzle_s_folder() {
        let folder = Folder::new();
        let target = folder.write("own/real.lua", "return 'own'");
        symlink(target, folder.path("near.lua")).unwrap();

        folder.write("test.lua", blocks("A_", ".A", "goal = require 'near'"));
        assert_eq!(folder.run(&["check", "test.lua"]).status, Some(0));
    }

    #[test]
    fn convert_does_not_copy_a_picture_through_a_link_out_of_the_puzzle_s_folder() {
        let folder = Folder::new();
        let elsewhere = Folder::new();
        elsewhere.write("secret.svg", include_str!("../../assets/goat.svg"));
        symlink(elsewhere.path(""), folder.path("art")).unwrap();

        let puzzle = "title:c\npreview:art/secret.svg\nstart:\nA_\n\nfinish:\n.A\n";
        folder.write("c.ini", puzzle);
        let converted = folder.run(&["convert", "c.ini", "-o", "out/c.lua"]);
        assert_contains(&converted.err, "leads out of the puzzle's folder");
        assert!(folder.path("out/c.lua").exists());
        assert!(!folder.path("out/art").exists());
    }
}
