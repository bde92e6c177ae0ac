//! Whether cost follows the work, and not the size of the world.

use std::sync::Arc;

use modgrove::{Game, Map, Setup};

use crate::{best_nanos, game_with, hooks, row, server};

const SPOTS: u32 = 2_000;
/// Each command works at 2,000 trees, spread over a square that reaches as far from the origin as `prepare` is told.
const WORKER: &str = "local trees, places, ana = {}, {}, nil
commands.add('prepare', {}, function(ctx)
    ana = world.player('Ana')
    for spot = 1, 2000 do
        repeat
            local at = vector.create(math.random() * 2 - 1, 0, math.random() * 2 - 1) * tonumber(ctx.args[1])
            trees[spot] = world.resourcesNear(at, 12)[1]
        until trees[spot] and trees[spot].health > 100
        places[spot] = trees[spot].position + vector.create(1, 0, 1)
    end
end)
commands.add('hit', {}, function() for _, tree in trees do tree:damage(1) end end)
commands.add('query', {}, function() for _, place in places do world.resourcesNear(place, 20) end end)
commands.add('place', {}, function()
    for _, place in places do
        ana.position = place
        local preview = ana:preview(place + vector.create(2.5, 0, 0), { item = 'crate' })
        if preview.ok then world.spawnBarricade('crate', preview.position):remove() end
    end
end)";
const KEEPER: &str = "timers.define('t', function() end)
commands.add('fill', {}, function(ctx)
    for n = ctx.args[1], ctx.args[1] + 999 do storage.set('key' .. n, n) end
    for _ = 1, 100 do timers.schedule('t', 1e6 + math.random(1e6)) end
end)
commands.add('store', {}, function() for n = 1, 5000 do storage.set('key' .. n, storage.get('key' .. n) + 1) end end)
commands.add('wait', {}, function() for _ = 1, 500 do timers.schedule('t', 0) end end)";

pub(crate) fn world_size() {
    let mut games =
        [(10_000, 390), (1_000_000, 390), (1_000_000, 3_990)].map(|(resources, half)| {
            let mut map = Map::forest(resources);
            map.spawns.truncate(3);
            let mut setup = Setup::default();
            (setup.map, setup.rules) = (Arc::new(map), modgrove::Rules::without_drain());
            let mut game = game_with(&setup, [("worker".into(), WORKER.into())]);
            game.join("Ana").unwrap();
            assert_eq!(game.command(&format!("prepare {half}")), "");
            game
        });
    let idle = best_nanos(&mut games, 50_000, |game| {
        (0..50_000).for_each(|_| game.tick())
    });
    let busy = ["hit", "query", "place"].map(|command| {
        (
            command,
            best_nanos(&mut games, SPOTS, |game| drop(game.command(command))),
        )
    });
    for (name, [small, large, spread]) in [("idle tick", idle)].into_iter().chain(busy) {
        let figure = format_args!(
            "{large:.0} ns against {small:.0} ns: {:.2} × ({:.2} × over the whole map)",
            large / small,
            spread / small
        );
        row(
            &format!("{name}, 1,000,000 resources against 10,000"),
            figure,
        );
    }
}

pub(crate) fn tenfold() {
    let mut setup = Setup::default();
    (
        setup.limits.timers,
        setup.limits.steps,
        setup.limits.time_ms,
    ) = (100_000, 100_000_000, 10_000);
    let compare = |measure: &str, [usual, tenfold]: [f64; 2]| {
        row(
            measure,
            format_args!("{tenfold:.0} against {usual:.0}: {:.2} ×", tenfold / usual),
        )
    };

    let mut games = [10, 100].map(|count| game_with(&setup, hooks::mods(count, "{}")));
    let [usual, tenfold] = hooks::nanos_per_hit(&mut games);
    compare(
        "100 mods against 10: ns per handler",
        [usual / 10.0, tenfold / 100.0],
    );
    let memory = |game: &Game| {
        game.mods()
            .iter()
            .map(|status| status.memory as f64 / 1024.0)
            .sum::<f64>()
            / game.mods().len() as f64
    };
    compare(
        "100 mods against 10: KiB per mod",
        games.each_ref().map(memory),
    );

    let mut games = [10, 100].map(|thousands| {
        let mut game = game_with(&setup, [("keeper".into(), KEEPER.into())]);
        (0..thousands)
            .for_each(|thousand| drop(game.command(&format!("fill {}", thousand * 1000 + 1))));
        game
    });
    compare(
        "100,000 storage keys against 10,000: ns per get and set",
        best_nanos(&mut games, 5000, |game| drop(game.command("store"))),
    );
    let time = |game: &mut Game| {
        game.command("wait");
        game.tick();
    };
    compare(
        "10,000 waiting timers against 1,000: ns per timer",
        best_nanos(&mut games, 500, time),
    );

    let runs = [100, 1000].map(|bots| server::bench(bots, bots * 1000, 0));
    let figure = |key: &str, run: &serde_json::Value| run.pointer(key).unwrap().as_f64().unwrap();
    compare(
        "1,000 players against 100, at equal density: ns of a median tick per player",
        runs.each_ref()
            .map(|run| figure("/tick_ms/p50", run) * 1e6 / figure("/bots", run)),
    );
    compare(
        "The same: KiB per player, with their share of the world",
        runs.each_ref()
            .map(|run| figure("/peak_memory_mib", run) * 1024.0 / figure("/bots", run)),
    );
}
