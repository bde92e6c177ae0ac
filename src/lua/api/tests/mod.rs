//! Tests that go through every declared member of the API.

use std::fmt::Write;
use std::sync::Arc;

use super::{API, Class, Member, Style};
use crate::scenario::Suite;
use crate::sim::data::Data;
use crate::sim::hook::Hook;
use crate::{FaultKind, Game, Input, ModSource, Setup};

/// Fewer when the tests run under valgrind.
fn seed_count() -> u64 {
    let wanted = std::env::var("MODGROVE_FUZZ_SEEDS");
    wanted.map_or(6, |count| count.parse().unwrap())
}

/// A game whose one mod is `script`, with the API's declarations as its module `api`.
fn game_with(script: &str, setup: &Setup, takes_shortcuts: bool) -> Game {
    let mut setup = setup.clone();
    setup.limits.time_ms = u32::MAX;
    setup.limits.steps = u32::MAX;
    setup.limits.strikes = u32::MAX;
    let mut game = Game::new(&setup);
    game.host.settings.forgoes_shortcuts.set(!takes_shortcuts);
    let script = with_declarations(script, &[Style::Global, Style::Handle]);
    game.load_mod(ModSource::from_script("probe", &script))
        .unwrap();
    game
}

fn with_declarations(script: &str, styles: &[Style]) -> String {
    script.replacen("require(\"./api\")", &declarations(styles), 1)
}

/// A Lua table on one line. Each member has a function that uses it as a mod would write it.
fn declarations(styles: &[Style]) -> String {
    let mut lua = String::from("{ members = {");
    for class in &API.classes {
        if styles.contains(&class.style) {
            lua.extend(
                class
                    .members
                    .iter()
                    .map(|member| declaration(class, member)),
            );
        }
    }
    lua += "}, records = {";
    for class in API
        .classes
        .iter()
        .filter(|class| class.style == Style::Record)
    {
        write!(lua, "[{:?}] = {{", class.name).unwrap();
        for member in &class.members {
            let ty = member.params.as_ref().map_or(member.ty, |_| "function");
            // Such a field says which of the functions that share the record take it.
            let is_restricted = member.doc.starts_with("For ");
            let name = member.name;
            write!(
                lua,
                "{{ name = {name:?}, type = {ty:?}, isRestricted = {is_restricted} }},"
            )
            .unwrap();
        }
        lua += "},";
    }
    // These two are declared by the manual, from the hooks.
    lua +=
        "Reward = { { name = 'item', type = 'AssetRef' }, { name = 'count', type = 'integer' } }";
    lua += "}, aliases = { HookName = 'string',";
    for [name, ty, _] in &API.aliases {
        write!(lua, "[{name:?}] = {ty:?},").unwrap();
    }
    lua += "}, hooks = {";
    for hook in Hook::ALL {
        write!(lua, "{:?},", hook.info().name).unwrap();
    }
    lua + "} }"
}

fn declaration(class: &Class, member: &Member) -> String {
    let name = member.name;
    let ty = member.ty;
    let is_handle = class.style != Style::Global;
    let subject = if is_handle { "this" } else { class.name };
    let usage = match &member.params {
        Some(params) => {
            let colon = if is_handle { ":" } else { "." };
            let params = params.iter();
            let params = params.map(|(name, ty)| format!("{{ name = {name:?}, type = {ty:?} }},"));
            let params: String = params.collect();
            let call = format!("{subject}{colon}{name}(...)");
            format!("params = {{ {params} }}, use = function(this, ...) return {call} end")
        }
        None if member.is_writable() => format!(
            "use = function(this) return {subject}.{name} end, \
             write = function(this, value) {subject}.{name} = value end"
        ),
        None => format!("use = function(this) return {subject}.{name} end"),
    };
    let class = class.name;
    format!(
        "{{ class = {class:?}, isHandle = {is_handle}, name = {name:?}, type = {ty:?}, {usage} }},"
    )
}

/// Returns the mod's account of what its calls gave.
fn fuzz(setup: &Setup, takes_shortcuts: bool) -> (Game, Data) {
    let mut game = game_with(include_str!("fuzz.lua"), setup, takes_shortcuts);
    for _ in 0..4 {
        for line in [
            "unban Ana",
            "unban Bo",
            "join Ana",
            "join Bo",
            "enable probe",
            "fuzz",
        ] {
            game.command(line);
        }
        for _ in 0..60 {
            game.apply(Input::Tick);
        }
        assert_eq!(game.world.verify(), Ok(()), "seed {}", setup.seed);
    }
    let account = game.world.mod_data.get("probe", "account").cloned();
    let account = account.as_deref().cloned().unwrap_or_default();
    (game, account)
}

fn count(account: &Data, name: &str) -> f64 {
    match account.field(name) {
        Data::Number(count) => *count,
        _ => 0.0,
    }
}

#[test]
fn no_value_makes_the_api_panic_or_breaks_the_world() {
    for seed in 0..seed_count() {
        let setup = Setup {
            seed,
            ..Setup::default()
        };
        let (mut game, account) = fuzz(&setup, true);
        assert_eq!(
            *account.field("strangeErrors"),
            Data::List(Vec::new()),
            "seed {seed}"
        );
        for (name, least) in [("done", 300.0), ("refused", 300.0), ("events", 100.0)] {
            assert!(count(&account, name) >= least, "seed {seed}: {account}");
        }
        for fault in game.take_faults() {
            assert_eq!(fault.kind, FaultKind::Error, "seed {seed}: {fault:?}");
        }

        let (general, general_account) = fuzz(&setup, false);
        assert_eq!(
            account, general_account,
            "seed {seed}: the shortcuts differ"
        );
        assert_eq!(game.world.hash(), general.world.hash(), "seed {seed}");
    }
}

#[test]
fn no_failed_allocation_makes_the_api_panic_or_breaks_the_world() {
    for seed in 0..seed_count().div_ceil(2) {
        let mut setup = Setup {
            seed,
            ..Setup::default()
        };
        setup.limits.memory_mib = 4;
        let mut game = game_with(include_str!("fuzz.lua"), &setup, true);
        for _ in 0..8 {
            for line in ["join Ana", "join Bo", "enable probe", "starve"] {
                game.command(line);
            }
            game.apply(Input::Tick);
        }
        assert_eq!(game.world.verify(), Ok(()), "seed {seed}");
        let starved = game.world.mod_data.get("probe", "starved");
        let has_starved = starved.is_some();
        assert!(
            has_starved,
            "seed {seed}: no call ran out of memory: {:?}",
            game.take_faults()
        );
    }
}

#[test]
fn a_panic_under_a_shortcut_comes_back_to_rust() {
    let mut game = Game::new(&Setup::default());
    game.on(0, |_: &mut crate::events::DamageResourceRequested, _| {
        panic!("from Rust")
    });
    let script = "commands.add('hit', {}, function()
        world.spawnResource('birch', vector.zero):damage(1)
    end)";
    game.load_mod(ModSource::from_script("m", script)).unwrap();
    let hit = std::panic::AssertUnwindSafe(|| game.command("hit"));
    let panic = std::panic::catch_unwind(hit).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"from Rust"));
}

#[test]
fn every_signature_matches_its_body() {
    let mut game = game_with(include_str!("signatures.lua"), &Setup::default(), true);
    let mut mismatches = String::new();
    let mut joined = 0;
    for number in 1.. {
        // Some members kick or ban the player whom they are given.
        while game.world.online_players().count() < 16 {
            joined += 1;
            game.join(&format!("Player{joined}")).unwrap();
        }
        match game.command(&format!("compare {number}")).as_str() {
            "end" => break,
            "" => {}
            found => writeln!(mismatches, "{found}").unwrap(),
        }
        assert!(number < 10_000, "{mismatches}");
    }
    assert!(mismatches.is_empty(), "\n{mismatches}");
}

#[test]
fn every_signature_of_a_scenario_matches_its_body() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("signatures.test.lua");
    let script = with_declarations(include_str!("signatures.lua"), &[Style::Scenario]);
    std::fs::write(&path, script).unwrap();
    let suite = Arc::new(Suite::new(Setup::default(), folder.path().into()));
    let mut mismatches = String::new();
    let expect_all = |count| assert!(count > 20, "only {count} members");
    suite.run(&[path], expect_all, |outcome| {
        if let Some(failure) = outcome.failure {
            writeln!(mismatches, "{}", failure.message).unwrap();
        }
    });
    assert!(mismatches.is_empty(), "\n{mismatches}");
}
