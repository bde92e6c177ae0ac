//! What an action made by a script costs with mods listening, beside the same in Luanti.

use std::process::Command;

use modgrove::{Game, Setup};

use crate::support::project;
use crate::{best_nanos, game_with, row};

/// Modgrove and Luanti take this many turns each, and the median ratio is reported.
const RUNS: usize = 5;
/// Four commands make a round, since one action's budget would not cover 20,000 hits.
const HITS: u32 = 20_000;
const DRIVER: &str = "local tree
hooks.on('onLoad', function() tree = world.spawnResource('birch', vector.zero) end)
commands.add('hit', {}, function()
    local p = world.players()[1]
    for _ = 1, 10 do
        for _ = 1, 500 do HIT end
        assert(tree.health == 300)
        tree:revive()
    end
end)";
const PLAIN_HIT: &str = "tree:damage(1)";
const PLAYERS_HIT: &str = "tree:damage(1, { player = p })";

const ONE_FIELD: &str = "if e.origin == 'script' then calls += 1 end";
const TYPICAL: &str = "if e.resource.asset.name == 'birch' and e.player.health > 0 \
    and e.player.position.y < 100 then calls += 1 end";

const READS: u32 = 50_000;
const READER: &str = "hooks.on('onLoad', function() storage.set('coins', 5) end)
commands.add('read', {}, function()
    local player, asset, value = world.players()[1], assets.item('axe'), nil
    if not player.held then player:give('axe') player:equip('axe') end
    for _ = 1, 50000 do value = READ end
end)";

/// A driver, and mods that each read one field.
pub(crate) fn mods(listeners: u64, options: &str) -> Vec<(String, String)> {
    listening(listeners, ONE_FIELD, options, PLAIN_HIT)
}

pub(crate) fn nanos_per_hit<const N: usize>(games: &mut [Game; N]) -> [f64; N] {
    best_nanos(games, HITS, |game| {
        for _ in 0..4 {
            game.command("hit");
        }
    })
}

pub(crate) fn run() {
    against_luanti();
    alone();
    reads();
}

fn against_luanti() {
    let names = [
        "1 mod reading one field",
        "10 such mods",
        "1 typical mod",
        "10 typical mods",
        "10 typical mods that may keep `e`",
    ];
    let keeping = format!("{TYPICAL} kept = e");
    let mut games = [
        mods(1, "{}"),
        mods(10, "{}"),
        listening(1, TYPICAL, "{}", PLAYERS_HIT),
        listening(10, TYPICAL, "{}", PLAYERS_HIT),
        listening(10, &keeping, "{}", PLAYERS_HIT),
    ]
    .map(game_with_player);
    let runs: Vec<_> = (0..RUNS)
        .map(|_| (nanos_per_hit(&mut games), luanti()))
        .collect();
    let hits = u64::from(HITS) * 15 * RUNS as u64;
    let listeners = games[3].mods().into_iter().skip(1);
    assert!(listeners.map(|status| status.calls).eq([hits; 10]));

    for (case, name) in names.iter().enumerate() {
        let own = median(runs.iter().map(|(own, _)| own[case]));
        // Luanti has one kind of event, so the last two cases share a peer.
        let pairs = runs
            .iter()
            .map(|(own, peer)| Some((own[case], *peer.get(case.min(3))?)));
        let Some(pairs) = pairs.collect::<Option<Vec<_>>>() else {
            row(name, format_args!("{own:.0} ns; Luanti is not installed"));
            continue;
        };
        let peer = median(pairs.iter().map(|(_, peer)| *peer));
        let ratio = median(pairs.iter().map(|(own, peer)| own / peer));
        row(
            name,
            format_args!("{own:.0} ns; {ratio:.2} × Luanti's {peer:.0} ns"),
        );
    }
}

fn alone() {
    let mut games = [mods(0, "{}"), mods(10, "{ asset = 'pine' }")].map(game_with_player);
    let [none, filtered] = nanos_per_hit(&mut games);
    row(
        "`resource:damage(1)`, nobody listening",
        format_args!("{none:.0} ns"),
    );
    let ratio = filtered / none;
    row(
        "10 mods that filter on another asset",
        format_args!("{filtered:.0} ns; {ratio:.2} × nobody listening"),
    );
}

fn reads() {
    let reads = [
        "player",
        "player.health",
        "player.position",
        "asset.name",
        "player.held",
        "player:can('forest.chop')",
        "storage.get('coins')",
    ];
    let reader = |read| vec![("reader".to_owned(), READER.replace("READ", read))];
    let mut games = reads.map(reader).map(game_with_player);
    let nanos = best_nanos(&mut games, READS, |game| _ = game.command("read"));
    let turn = nanos[0];
    row("A loop turn, with its step", format_args!("{turn:.1} ns"));
    for (read, nanos) in reads.iter().zip(nanos).skip(1) {
        row(&format!("`{read}`"), format_args!("{:.0} ns", nanos - turn));
    }
}

fn listening(listeners: u64, body: &str, options: &str, hit: &str) -> Vec<(String, String)> {
    let listener = format!(
        "local calls, kept = 0, nil
        hooks.on('onDamageResourceRequested', function(e) {body} end, {options})"
    );
    let listeners = (0..listeners).map(|number| (format!("m{number}"), listener.clone()));
    let driver = ("driver".to_owned(), DRIVER.replace("HIT", hit));
    listeners.chain([driver]).collect()
}

fn game_with_player(mods: Vec<(String, String)>) -> Game {
    let mut game = game_with(&Setup::default(), mods);
    game.join("Ana").unwrap();
    game
}

/// Its figures for the first four cases, or none if it is not installed.
fn luanti() -> Vec<f64> {
    let output = Command::new(project("scripts/bench/luanti/run")).output();
    let output = output.map(|output| output.stdout).unwrap_or_default();
    let output = String::from_utf8_lossy(&output);
    let words = output.split_whitespace();
    words.filter_map(|word| word.parse().ok()).collect()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
