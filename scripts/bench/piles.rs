//! Work that the host does on many things in one place, which must grow no faster than they do.

use std::time::Instant;

use modgrove::{Content, Game, Input, Layer, Layout, Setup};

use crate::{game_with, row};

const PILER: &str = "local at = vector.create(5, 0.5, 0)
commands.add('stack', {}, function() for _ = 1, 500 do world.spawnBarricade('crate', at) end end)
commands.add('heap', {}, function() for _ = 1, 500 do world.dropItem('log', 1, at) end end)
commands.add('wire', {}, function()
    for _ = 1, 500 do
        local generator = world.spawnBarricade('generator', at + vector.one * math.random())
        generator.fuel, generator.on = 1, true
        world.spawnBarricade('lamp', at + vector.create(math.random(-20, 20), 0, math.random(-20, 20)))
    end
end)
commands.add('blast', {}, function()
    world.explode({ position = vector.create(0, 0.5, 0), radius = 20, barricadeDamage = 10 })
end)";

pub(crate) fn run() {
    let mut setup = Setup::default();
    setup.limits.time_ms = 60_000;
    setup.rules.drop_lifetime = 30.0;
    let piled = |command: &str, count: usize| {
        let mut game = game_with(&setup, [("piler".into(), PILER.into())]);
        for _ in 0..count / 500 {
            assert_eq!(game.command(command), "");
        }
        game
    };

    let mut game = piled("stack", 5_000);
    timed("A blast among 5,000 stacked barricades", || {
        assert_eq!(game.command("blast"), "")
    });

    let mut game = piled("heap", 5_000);
    timed("31 s in which a pile of 5,000 drops despawns", || {
        for _ in 0..31 * modgrove::TICKS_PER_SECOND {
            game.tick();
        }
    });

    let mut game = piled("wire", 5_000);
    timed(
        "21 s in which 5,000 piled generators light 5,000 lamps and run dry",
        || {
            for _ in 0..21 * modgrove::TICKS_PER_SECOND {
                game.tick();
            }
        },
    );

    let text = "[[nodes]]\nasset = 'rock'\nposition = [9, 9]\n".repeat(10_000);
    let layout = Box::new(Layout::parse("world.toml", &text).unwrap());
    let mut game = Game::new(&setup);
    timed(
        "Placing 10,000 entries of world.toml at one position",
        || {
            game.apply(Input::Layout(layout));
        },
    );

    let table = |n| format!("[loot.t{n}]\nentries = [{{ item = 'unknown{n}' }}]\n");
    let layer = Layer::parse("loot.toml", &(0..1_000).map(table).collect::<String>()).unwrap();
    let content = Content::builtin();
    timed("Refusing 1,000 unknown loot items", || {
        assert!(content.extended(&layer).is_err())
    });
}

fn timed(measure: &str, work: impl FnOnce()) {
    let began = Instant::now();
    work();
    row(
        measure,
        format_args!("{:.1} ms", began.elapsed().as_secs_f64() * 1e3),
    );
}
