//! What areas add to a tick in which 1,000 players each take a step.

use std::time::Instant;

use modgrove::{Game, PlayerId, Request, Rules, Setup, Vec3};

use crate::{game_with, row};

const WALKERS: u32 = 1_000;
const TICKS: u32 = 3_000;
/// The walkers start, and the areas lie, on a square lattice with this many a side.
const PER_SIDE: u32 = 32;
const SPACING_METRES: f32 = 30.0;
const CIRCLE_METRES: f32 = 12.0;
/// About 6 m a second.
const RADIANS_PER_TICK: f32 = 0.01;

/// Each walker's circle crosses one area.
const AREAS: &str = "hooks.on('onLoad', function()
    for n = 0, 999 do
        local center = vector.create(n % 32 * 30 + 12, 0, n // 32 * 30)
        world.addVolume({ kind = 'area', name = 'a' .. n, center = center, size = vector.one * 16 })
    end
end)";
const LISTENER: &str = "local crossings = 0
hooks.on('onVolumeEnterRequested', function(e) if e.volume.name == 'shut' then e:cancel() end end)
hooks.on('onVolumeEntered', function() crossings += 1 end)
hooks.on('onVolumeLeft', function() crossings += 1 end)
commands.add('crossings', {}, function(ctx) ctx:reply(tostring(crossings)) end)";

struct Crowd {
    game: Game,
    walkers: Vec<PlayerId>,
    tick_ms: Vec<f64>,
}

pub(crate) fn run() {
    let mut bare = Crowd::new(&[]);
    let mut among = Crowd::new(&[("areas", AREAS), ("listener", LISTENER)]);
    // They take turns, so that a noisy moment hits both alike.
    for tick in 0..TICKS {
        bare.walk(tick);
        among.walk(tick);
    }
    let crossings: u32 = among.game.command("crossings").parse().unwrap();
    assert!(crossings > WALKERS, "the walkers have missed the areas");
    let without = bare.p99();
    let with = among.p99();
    row(
        "1,000 bots that step on every tick, among 1,000 areas with all three hooks",
        format_args!("p99 {with:.2} ms; {without:.2} ms without areas; {crossings} crossings"),
    );
}

impl Crowd {
    fn new(mods: &[(&str, &str)]) -> Crowd {
        let mut setup = Setup::default();
        setup.rules = Rules::without_drain();
        let mods = mods
            .iter()
            .map(|(name, script)| (name.to_string(), script.to_string()));
        let mut game = game_with(&setup, mods);
        let mut walkers = Vec::new();
        for number in 0..WALKERS {
            walkers.push(game.join(&format!("P{number}x")).unwrap());
            let Vec3 { x, z, .. } = place(number, 0);
            game.command(&format!("tp P{number}x {x} {z}"));
        }
        game.tick();
        Crowd {
            game,
            walkers,
            tick_ms: Vec::new(),
        }
    }

    fn walk(&mut self, tick: u32) {
        let began = Instant::now();
        for (&walker, number) in self.walkers.iter().zip(0..) {
            let Vec3 { x, z, .. } = place(number, tick);
            self.game.request(walker, Request::Move { x, z }).unwrap();
        }
        self.game.tick();
        self.tick_ms.push(began.elapsed().as_secs_f64() * 1e3);
    }

    fn p99(&mut self) -> f64 {
        self.tick_ms.sort_by(f64::total_cmp);
        self.tick_ms[self.tick_ms.len() * 99 / 100]
    }
}

fn place(number: u32, tick: u32) -> Vec3 {
    let lattice = Vec3::new((number % PER_SIDE) as f32, 0.0, (number / PER_SIDE) as f32);
    let angle = number as f32 + tick as f32 * RADIANS_PER_TICK;
    lattice * SPACING_METRES + Vec3::new(angle.cos(), 0.0, angle.sin()) * CIRCLE_METRES
}
