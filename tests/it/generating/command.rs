//! What `slidebox generate` writes, prints and refuses.

use std::time::Duration;

use slidebox::generate::{Model, Run, RunLimits, RunStatus, Wanted};
use slidebox::solver::Progress;

use super::{ICE, assert_is_proven, generate_from, lengths, run_generate};
use crate::support::{Folder, blocks, script};

#[test]
fn every_family_with_a_layout_gets_a_sorted_pack_of_proven_levels() {
    let library = Folder::new().library();
    let mut family_count = 0;
    for path in library.scripts_in("templates/families") {
        let mut model = library.script(&path).unwrap().text;
        if ["torus", "twiddle", "rings"]
            .iter()
            .any(|name| path.contains(name))
        {
            continue;
        }
        model = model.replace("target = 16,", "target = 16, new_tiles = {},");
        let folder = Folder::new();
        let reports = generate_from(&folder, &model, "--count 2 --length 3..6");
        let lengths = lengths(&reports);
        assert!(
            matches!(lengths[..], [3..=6, 3..=6]) && lengths.is_sorted(),
            "{path}: {lengths:?}"
        );
        assert_is_proven(&folder, "pack.lua", &reports);
        family_count += 1;
    }
    assert_eq!(family_count, 16);
}

#[test]
fn the_script_in_the_manual_gets_a_pack_that_keeps_its_code() {
    let page = include_str!("../../../docs/generating.md");
    let model = page
        .split("```lua\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let folder = Folder::new();
    let reports = generate_from(&folder, model, "--count 3 --length 2..6");
    assert_is_proven(&folder, "pack.lua", &reports);
    let pack = folder.read("pack.lua");
    assert!(pack.starts_with("-- The levels in this file were made by `slidebox generate`.\n"));
    for line in model.lines().filter(|line| !line.contains("start =")) {
        assert!(pack.contains(line), "{line}");
    }
}

#[test]
fn a_seed_gives_the_same_levels_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("ice.lua", ICE);
    let model = Model::open(&folder.library(), &folder.request("ice.lua")).unwrap();
    let boards = |seed, threads| {
        let limits = RunLimits {
            time: Duration::MAX,
            memory: 1 << 30,
            threads,
        };
        let progress = Progress::default();
        let status = RunStatus::default();
        let levels = Run::new(&model, limits, &progress, &status).graded_levels(Wanted {
            count: 5,
            min_length: Some(3),
            max_length: Some(8),
            fallback_length: None,
            choices: 2,
            seed,
        });
        Vec::from_iter(levels.into_iter().map(|level| level.board))
    };
    assert_eq!(boards(1, 1).len(), 5);
    assert_eq!(boards(1, 1), boards(1, 7));
    assert_ne!(boards(1, 2), boards(2, 2));
}

#[test]
fn a_level_of_a_pack_a_list_or_another_format_can_be_the_model() {
    let list = "return require 'slidebox.pack'(require 'rules.blocks', {
      { title = 'One', start = 'A_', finish = '.A' },
      { title = 'Two', par = 9, start = 'AAB/AAC/___', finish = '.../.AA/.AA' },
    })";
    for model in [
        "forty-cars#3",
        "list.lua#2",
        "a.xsb",
        "oooBooooxBooAAoBoooooooooooooooooCCo",
    ] {
        let folder = Folder::new();
        folder.write("list.lua", list);
        folder.write("a.xsb", "######\n#    #\n#@$ .#\n#    #\n######\n");
        let reports = run_generate(&folder, model, "--count 2 --length 2..7").json();
        assert_eq!(reports.len(), 2, "{model}");
        assert_is_proven(&folder, "pack.lua", &reports);
    }
}

#[test]
fn a_pack_loads_from_its_own_folder_and_does_not_claim_the_model_s_creator() {
    let folder = Folder::new();
    folder.write(
        "old/parts/looks.lua",
        "return { A = { picture = 'a.svg' } }",
    );
    folder.write("old/a.svg", include_str!("../../../assets/icon.svg"));
    let fields = "creator = 'Me', par = 2, solution = 'B:D A:R', looks = require 'parts.looks'";
    folder.write("old/a.lua", blocks("ABC/D__", "..A/...", fields));
    let args = [
        "generate",
        "old/a.lua",
        "-o",
        "new/b.lua",
        "--count=1",
        "--length=3",
        "--json",
    ];
    folder.write("new/parts/looks.lua", "return {}");
    folder
        .run(&args)
        .assert_fails(2, "another module than the puzzle's own");
    std::fs::remove_dir_all(folder.path("new")).unwrap();
    let reports = folder.run(&args).json();
    std::fs::remove_dir_all(folder.path("old")).unwrap();
    assert_is_proven(&folder, "new/b.lua", &reports);
    assert!(!folder.read("new/b.lua").contains("creator"));
}

#[test]
fn another_metric_becomes_that_of_the_pack() {
    let folder = Folder::new();
    let model = blocks("ABC/D__", "..A/...", "");
    let reports = generate_from(&folder, &model, "--count 2 --length 4..8 --metric steps");
    assert_eq!(reports[0]["metric"], "steps");
    assert_is_proven(&folder, "pack.lua", &reports);
}

#[test]
fn the_hardest_level_ends_the_run_once_it_is_as_long_as_is_allowed() {
    let folder = Folder::new();
    let reports = run_generate(&folder, "forty-cars#9", "--hardest --length ..14").json();
    assert_eq!(lengths(&reports), [14]);
}

#[test]
fn a_model_that_cannot_be_varied_is_refused_with_the_reason() {
    let folder = Folder::new();
    run_generate(&folder, "twiddle", "").assert_fails(2, "has no layout that can be varied");

    for (field, value) in [("par", "1"), ("difficulty", "5"), ("solution", "'A:R'")] {
        let setup = format!("setup = function() return {{ {field} = {value} }} end");
        folder.write("a.lua", blocks("AB_/C__", "..A/...", &setup));
        run_generate(&folder, "a.lua", "").assert_fails(2, &format!("sets its own {field}"));
    }
    let computed = "setup = function() return { start = 'AB_/C__' } end";
    folder.write("a.lua", blocks("AB_/C__", "..A/...", computed));
    run_generate(&folder, "a.lua", "").assert_fails(2, "sets its own start");

    let levels = "local all = {} for number = 1, 2 do all[number] = { start = 'A_B' } end
      return require 'rules.blocks' { title = 'T', finish = '.A.', levels = all }";
    folder.write("b.lua", levels);
    run_generate(&folder, "b.lua", "").assert_fails(2, "levels cannot be added to this script");

    folder.write("c.lua", script("blocks", "\nstart = 'A?'"));
    let ran = run_generate(&folder, "c.lua", "");
    assert!(
        ran.err.contains("c.lua:2: start has a stray '?'"),
        "{ran:?}"
    );
    assert!(!folder.path("pack.lua").exists());
}

#[test]
fn a_file_is_replaced_only_by_force_and_bad_options_are_named() {
    let folder = Folder::new();
    folder.write("pack.lua", "mine");
    run_generate(&folder, "baby-steps", "").assert_fails(2, "it exists already");
    for (options, message) in [
        ("--length 9..3", "the shorter length comes first"),
        ("--length 0..3", "from 1 up"),
        ("--count 501", "1..=500"),
        ("--hardest --count 2", "cannot be used with"),
    ] {
        let ran = run_generate(&folder, "baby-steps", &format!("--force {options}"));
        assert!(
            ran.status == Some(2) && ran.err.contains(message),
            "{ran:?}"
        );
    }
    assert_eq!(folder.read("pack.lua"), "mine");
    run_generate(&folder, "baby-steps", "--force --count 1 --length 2").json();
    run_generate(&folder, "pack.lua", "--force --count 1 --length 2").json();
    assert_eq!(
        folder.read("pack.lua").matches("slidebox generate").count(),
        1
    );

    let in_a_file = [
        "generate",
        "baby-steps",
        "-o",
        "pack.lua/a.lua",
        "--length=900",
    ];
    folder
        .run(&in_a_file)
        .assert_fails(2, "cannot write pack.lua/a.lua");
}

#[test]
fn a_model_with_too_few_levels_gets_those_that_it_has() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("AB_/___", "..A/...", ""));
    let ran = run_generate(&folder, "a.lua", "--count 30 --length 1..2");
    let count = ran.out.lines().count();
    assert_eq!(ran.status, Some(3), "{ran:?}");
    assert!(
        ran.err
            .contains(&format!("no more can be found, with {count} of 30 levels")),
        "{ran:?}"
    );
    assert_eq!(
        folder.run(&["solve", "pack.lua", "--json"]).json().len(),
        count
    );
}

#[test]
fn a_range_that_cannot_be_met_is_answered_with_the_longest_that_was_found() {
    let folder = Folder::new();
    folder.write("a.lua", blocks("A_", ".A", ""));
    let ran = run_generate(&folder, "a.lua", "--count 1 --length 5..9");
    ran.assert_fails(3, "0 of 1 level: the longest was 1 move");
    assert!(!folder.path("pack.lua").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_writes_the_best_so_far() {
    let folder = Folder::new();
    let args = [
        "generate",
        "baby-steps",
        "-o",
        "a.lua",
        "--hardest",
        "--time-limit=100000",
    ];
    let mut child = folder
        .command(&args)
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    // The fourteenth field is the time that the process has computed for, in hundredths of a second.
    crate::support::wait_for("four seconds of work", || {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).ok()?;
        let ticks: u32 = stat.split(' ').nth(13)?.parse().ok()?;
        (ticks > 400).then_some(())
    });
    let kill = format!("kill -INT {}", child.id());
    std::process::Command::new("sh")
        .args(["-c", &kill])
        .status()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(
        folder.run(&["solve", "a.lua", "--json"]).json()[0]["optimal"],
        true
    );
}
