//! Checks which names count as undeclared globals, and at which lines.

use super::undeclared_globals;
use crate::script::inputs::{Source, no_modules, silent_log};
use crate::script::sandbox::Sandbox;

/// The size of the largest script that the library reads, in bytes.
const LARGEST_SCRIPT: usize = 1 << 20;

fn source(text: &str) -> Source {
    Source {
        name: "test.lua".into(),
        text: text.into(),
    }
}

fn messages(text: &str) -> Vec<String> {
    let diagnostics = undeclared_globals(&source(text));
    diagnostics.iter().map(ToString::to_string).collect()
}

/// Asserts that a script compiles, and that it uses exactly these undeclared globals, in order.
#[track_caller]
fn assert_globals(text: &str, expected: &[&str]) {
    if let Err(diagnostic) = Sandbox::new(&source(text), silent_log()) {
        panic!("the script should compile: {diagnostic}");
    }
    let messages = messages(text);
    let quoted_names = messages.iter().map(|message| message.split('\'').nth(1));
    let names: Vec<&str> = quoted_names.map(Option::unwrap).collect();
    assert_eq!(names, expected);
}

#[test]
fn a_read_and_a_write_each_have_their_own_message() {
    assert_eq!(
        messages("local function unused()\n  count = 1\n  return bord\nend"),
        [
            "test.lua:2: 'count' is not declared: write 'local count'",
            "test.lua:3: 'bord' is not declared, or is not available to scripts",
        ]
    );
}

#[test]
fn the_globals_of_the_sandbox_are_declared_and_the_rest_of_lua_s_are_not() {
    assert_globals("print(math.pi, require, io, os.time())", &["io", "os"]);
}

#[test]
fn fields_keys_methods_and_labels_are_not_globals() {
    assert_globals(
        "local t = { key = a, [b] = c, d } t.field = t:method(t[e]) goto done ::done::",
        &["a", "b", "c", "d", "e"],
    );
}

#[test]
fn globals_are_found_in_every_kind_of_statement_and_expression() {
    assert_globals(
        "if a then b() elseif c then d 'text' else e { f } end
        while not g do h[i].x = (j) .. -k end
        return function() return l + m * n end",
        &[
            "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n",
        ],
    );
}

#[test]
fn a_local_is_in_scope_from_the_next_statement_to_the_end_of_its_block() {
    assert_globals("local a, b <const> = 1, 2 a = a + b", &[]);
    assert_globals("local a = a", &["a"]);
    assert_globals("print(a) local a", &["a"]);
    assert_globals("do local a end print(a)", &["a"]);
    assert_globals("if print then local a else print(a) end", &["a"]);
    assert_globals("while a do local a end", &["a"]);
    assert_globals("local a do local a end print(a)", &[]);
    assert_globals("local a return function() return a end", &[]);
}

#[test]
fn parameters_are_in_scope_only_in_their_function() {
    assert_globals("local f = function(a, ...) return a, ... end", &[]);
    assert_globals("local function f(a) end print(a)", &["a"]);
}

#[test]
fn loop_variables_are_in_scope_only_in_the_body_of_their_loop() {
    assert_globals("for i = 1, 2 do print(i) end", &[]);
    assert_globals("for i = i, i, i do end print(i)", &["i", "i", "i", "i"]);
    assert_globals("for k, v in next, {} do print(k, v) end", &[]);
    assert_globals("for k, v in k do end print(v)", &["k", "v"]);
}

#[test]
fn self_is_declared_only_in_a_method() {
    assert_globals("local t function t:f() return self end", &[]);
    assert_globals("local t function t.f() return self end", &["self"]);
    assert_globals("local t function t:f() end print(self)", &["self"]);
}

#[test]
fn a_local_function_can_call_itself_but_a_function_in_a_local_cannot() {
    assert_globals("local function f() f() end f()", &[]);
    assert_globals("local f = function() f() end", &["f"]);
}

#[test]
fn a_function_statement_writes_a_plain_name_and_reads_the_table_of_any_other() {
    assert_eq!(
        messages("function f() end\nfunction t.f() end\nfunction u:f() end"),
        [
            "test.lua:1: 'f' is not declared: write 'local f'",
            "test.lua:2: 't' is not declared, or is not available to scripts",
            "test.lua:3: 'u' is not declared, or is not available to scripts",
        ]
    );
    assert_globals("local f function f() end", &[]);
}

#[test]
fn the_condition_of_repeat_sees_the_locals_of_its_body() {
    assert_globals("repeat local done = true until done", &[]);
    assert_globals("repeat local done until true print(done)", &["done"]);
}

#[test]
fn a_field_of_env_is_a_global() {
    assert_globals("print(_ENV, _ENV.a, _ENV['b'], _ENV.math)", &["a", "b"]);
    assert_globals("local a _ENV.a = 1 function _ENV.a() end", &["a", "a"]);
    assert_globals("local key print(_ENV[key])", &[]);
}

#[test]
fn no_name_is_undeclared_where_env_is_a_local() {
    assert_globals("do local _ENV = a b = c end print(d)", &["a", "d"]);
    assert_globals("local function f(_ENV) return a end", &[]);
    assert_globals("local _ENV = {} return function() return a end", &[]);
}

#[test]
fn each_diagnostic_is_the_one_that_running_the_code_gives() {
    for text in [
        "a = {\n1,\n}",
        "a =\n[[\n]]",
        "a = math.max(\n1\n)",
        "a = 1 +\nmath\n[\n'pi'\n]",
        "a = function()\nend",
        "_ENV.a =\n1",
        "\nfunction a()\nend",
        "\nfunction a.b()\nend",
        "a\n.b()",
        "a\n:b()",
        "print(\na\n)",
        "print(\na\n, 1)",
        "return {\na\n}",
        "return {\nkey = a\n}",
        "return (\na\n)",
        "return a\nor 1",
        "return 1 +\na\n+ 2",
        "if a\nthen end",
        "while a\ndo end",
        "-- one\r-- two\r\n-- three\n\rreturn a",
    ] {
        let sandbox = Sandbox::new(&source(text), silent_log()).unwrap();
        let error = sandbox.run(no_modules()).unwrap_err();
        assert_eq!(messages(text), [error.to_string()], "{text:?}");
    }
}

#[test]
fn empty_statements_early_breaks_and_rare_white_space_are_understood() {
    assert_globals(";; local a ;; print(a, b);", &["b"]);
    assert_globals("local a = 1; (b).c = a; return { a; d; };", &["b", "d"]);
    assert_globals("return { function() ;(a)() end; b }", &["a", "b"]);
    assert_globals("while a do break; local b print(b, c) end", &["a", "c"]);
    assert_globals("repeat ; until a;", &["a"]);
    assert_globals("\u{c}print(\u{b}a)", &["a"]);
}

#[test]
fn a_script_that_does_not_compile_has_no_undeclared_globals() {
    assert!(messages("print(a) return return").is_empty());
}

#[test]
fn nesting_as_deep_as_lua_allows_is_checked() {
    let nested = |open: &str, close: &str, depth: usize| {
        format!("return {}a{}", open.repeat(depth), close.repeat(depth))
    };
    assert_globals(&nested("{", "}", 190), &["a"]);
    assert_globals(&nested("(", ")", 190), &["a"]);
    assert_globals(&nested("not ", "", 190), &["a"]);
    assert_globals(&nested("function() return ", " end", 95), &["a"]);
    let blocks = "if print then ".repeat(190) + "a()" + &" end".repeat(190);
    assert_globals(&blocks, &["a"]);
}

#[test]
fn nesting_deeper_than_lua_allows_is_not_parsed() {
    let depth = LARGEST_SCRIPT / 2;
    let text = format!("return {}a{}", "{".repeat(depth), "}".repeat(depth));
    assert!(messages(&text).is_empty());
}

#[test]
fn a_chain_of_operators_as_long_as_the_largest_script_is_checked() {
    let text = format!("a = b{}", "+1".repeat(LARGEST_SCRIPT / 2));
    assert_globals(&text, &["a", "b"]);
}

#[test]
fn a_global_is_found_after_any_number_of_constants() {
    let strings: Vec<String> = (0..1000).map(|number| format!("'{number}'")).collect();
    assert_globals(&format!("return {{ {}, a }}", strings.join(", ")), &["a"]);
}
