//! `modgrove test`, and through it the project's own scenarios.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Folder, project};

const DOUBLE: &str = "hooks.on('onDamageResourceRequested', function(e)
    if e.damage > 500 then
        e:cancel()
    end
    e.damage *= 2
end)";
const TESTS: &str = "test('passes', function() expect(world.spawnResource('birch', vector.zero):damage(1)):toBe(2) end)
test('<fails> & \\27', function()
    expect(world.spawnResource('birch', vector.zero):damage(100)):toBe(100)
end)";

fn with_tests(tests: &str) -> Folder {
    Folder::new(&[
        ("mods/double/init.lua", DOUBLE),
        ("mods/double/tests/a.test.lua", tests),
    ])
}

#[test]
fn the_bundled_mods_and_the_base_rules_pass_their_scenarios() {
    let paths = ["mods", "scripts/scenarios"].map(|path| project(path).display().to_string());
    Folder::new(&[])
        .run(&["test", &paths[0], &paths[1]])
        .expect(0, &[" passed, 0 failed"]);
}

#[test]
fn the_bundled_mods_survive_a_soak() {
    let mods = project("mods").display().to_string();
    Folder::new(&[])
        .run(&["test", "--soak", "--seeds", "2", "--mods", &mods])
        .expect(0, &["2 passed, 0 failed"]);
}

#[test]
fn a_failure_shows_its_line_both_values_and_who_changed_what() {
    let parts = [
        "mods/double/tests/a.test.lua:3",
        "expected: 100",
        "actual:   200",
        "damage 100 → 200 by double (mods/double/init.lua:1)",
    ];
    let ran = with_tests(TESTS).run(&["test"]).expect(1, &parts);
    assert!(ran.stdout.ends_with("1 passed, 1 failed\n") && !ran.text.contains('\u{1b}'));
}

#[test]
fn a_fault_that_was_not_read_fails_the_test() {
    let tests = "test('t', function() timers.after(0, error) end) test('u', function(sim) timers.after(0, error) sim:advance(1) end)";
    with_tests(tests)
        .run(&["test"])
        .expect(1, &["did not take the fault", "1 passed, 1 failed"]);
}

#[test]
fn finding_no_test_is_a_failure() {
    Folder::new(&[])
        .run(&["test"])
        .expect(1, &["0 passed, 0 failed"]);
    with_tests(TESTS)
        .run(&["test", "--filter", "nothing"])
        .expect(1, &["0 passed, 0 failed"]);
    with_tests("")
        .run(&["test"])
        .expect(1, &["declares no test"]);
    with_tests("test(")
        .run(&["test"])
        .expect(1, &["a.test.lua:1", "0 passed, 1 failed"]);
}

#[test]
fn junit_is_escaped_and_coverage_names_the_lines_not_reached() {
    let folder = with_tests(TESTS);
    folder
        .run(&["test", "--junit", "out/r.xml", "--coverage"])
        .expect(1, &["init.lua:3"]);
    let xml = folder.read("out/r.xml");
    assert!(
        xml.contains(r#"name="&lt;fails&gt; &amp; \u{1b}""#)
            && xml.contains(r#"tests="2" failures="1""#),
        "{xml}"
    );
    assert!(
        folder
            .read("lcov.info")
            .starts_with("SF:mods/double/init.lua\nDA:1,2\nDA:2,2\nDA:3,0\nDA:5,2\n")
    );
    folder
        .run(&["test", "--filter", "PASSES"])
        .expect(0, &["1 passed"]);
}

#[test]
fn seeds_find_a_rare_failure_and_say_how_to_repeat_it() {
    let folder = with_tests("test('t', function() expect(math.random(20)).never:toBe(1) end)");
    let ran = folder
        .run(&["test", "--seeds", "500"])
        .expect(1, &["--seed "]);
    let seed = ran
        .text
        .split("--seed ")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap();
    folder
        .run(&["test", "--seed", seed])
        .expect(1, &["0 passed"]);
}

#[test]
fn files_run_in_parallel_and_print_in_order() {
    let folder = Folder::new(&[(
        "a.test.lua",
        "test('slow', function(sim) sim:advance(2000) end)",
    )]);
    ["b", "c", "d"]
        .iter()
        .for_each(|name| folder.write(&format!("{name}.test.lua"), "test('t', print)"));
    let ran = folder.run(&["test", "."]).expect(0, &[]);
    assert_eq!(
        ran.stdout
            .lines()
            .filter_map(|line| line.strip_prefix("ok   ")?.chars().next())
            .collect::<String>(),
        "abcd"
    );
}

#[test]
fn watch_runs_again_after_a_save() {
    let folder = with_tests(TESTS);
    let mut child = folder
        .command(&["test", "--watch", "--filter", "passes"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map_while(Result::ok)
        .filter(|line| line.contains(" passed, "));
    let first = results.next();
    folder.write("mods/double/init.lua", "-- nothing");
    let second = results.next();
    drop((child.kill(), child.wait()));
    assert_eq!(
        [first.unwrap(), second.unwrap()],
        ["1 passed, 0 failed", "0 passed, 1 failed"]
    );
}

#[test]
fn a_soak_writes_down_the_steps_that_a_mod_is_asked_about() {
    let bug = "hooks.on('onMoveRequested', function(e) error('tripped') end)";
    let folder = Folder::new(&[("mods/gate.lua", bug)]);
    let ran = folder.run(&["test", "--soak"]);
    ran.expect(1, &["soak-0.test.lua"]);
    let ran = folder.run(&["test", "soak-0.test.lua"]);
    ran.expect(1, &["mods/gate.lua:1: tripped"]);
}

#[test]
fn a_soak_finds_a_planted_bug_and_writes_a_short_scenario_for_it() {
    let bug = "hooks.on('onConsumePerformed', function(e) log.debug(e.player.held.asset.name) end)";
    let folder = Folder::new(&[("mods/diary.lua", bug)]);
    folder.run(&["test", "--soak"]).expect(
        1,
        &[
            "diary faults in onConsumePerformed: mods/diary.lua:1",
            "soak-0.test.lua",
        ],
    );
    let scenario = folder.read("soak-0.test.lua");
    assert!(scenario.lines().count() <= 12, "{scenario}");
    folder
        .run(&["test", "soak-0.test.lua"])
        .expect(1, &["mods/diary.lua:1"]);
    folder.write("mods/diary.lua", bug.replace("player.held.", ""));
    folder
        .run(&["test", "soak-0.test.lua"])
        .expect(0, &["1 passed"]);
}
