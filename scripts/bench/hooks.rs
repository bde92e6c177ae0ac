//! What an action made by a script costs with mods listening, beside the same in Luanti.

use std::process::Command;

use modgrove::Setup;

use crate::support::project;
use crate::{best_nanos, game_with, row};

/// Four commands make a round, since one action's budget would not cover 20,000 hits.
const HITS: u32 = 20_000;
const DRIVER: &str = "local tree
hooks.on('onLoad', function() tree = world.spawnResource('birch', vector.zero) end)
commands.add('hit', {}, function()
    for _ = 1, 10 do
        for _ = 1, 500 do tree:damage(1) end
        assert(tree.health == 300)
        tree:revive()
    end
end)";
const LISTENER: &str = "local calls = 0
hooks.on('onDamageResourceRequested', function(e) if e.origin == 'script' then calls += 1 end end, OPTIONS)";

pub(crate) fn mods(listeners: u64, options: &str) -> impl Iterator<Item = (String, String)> {
    let listeners = (0..listeners)
        .map(move |number| (format!("m{number}"), LISTENER.replace("OPTIONS", options)));
    listeners.chain([("driver".into(), DRIVER.into())])
}

pub(crate) fn nanos_per_hit<const N: usize>(games: &mut [modgrove::Game; N]) -> [f64; N] {
    best_nanos(games, HITS, |game| {
        (0..4).for_each(|_| drop(game.command("hit")))
    })
}

pub(crate) fn run() {
    let cases = [(0, "{}"), (1, "{}"), (10, "{}"), (10, "{ asset = 'pine' }")];
    let mut games =
        cases.map(|(listeners, options)| game_with(&Setup::default(), mods(listeners, options)));
    let [none, one, ten, filtered] = nanos_per_hit(&mut games);
    assert!(
        games[2]
            .mods()
            .iter()
            .skip(1)
            .all(|status| status.calls == u64::from(HITS) * 15),
        "every listener ran"
    );

    let peer = Command::new(project("scripts/bench/luanti/run"))
        .output()
        .map(|output| output.stdout)
        .unwrap_or_default();
    let peer: Vec<f64> = String::from_utf8_lossy(&peer)
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    let beside = |own: f64, place: usize| {
        peer.get(place)
            .map_or("Luanti is not installed".into(), |peer| {
                format!("{:.2} × Luanti's {peer:.0} ns", own / peer)
            })
    };
    row(
        "`resource:damage(1)`, nobody listening",
        format_args!("{none:.0} ns"),
    );
    row(
        "1 mod listening",
        format_args!("{one:.0} ns; {}", beside(one, 0)),
    );
    row(
        "10 mods listening",
        format_args!("{ten:.0} ns; {}", beside(ten, 1)),
    );
    row(
        "10 mods that filter on another asset",
        format_args!(
            "{filtered:.0} ns; {:.2} × nobody listening",
            filtered / none
        ),
    );
}
