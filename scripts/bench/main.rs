//! The figures of `docs/performance.md`. `cargo bench` runs them all, and `cargo bench -- hooks scale` some.

mod areas;
mod cluster;
mod commands;
mod hooks;
mod load;
mod maps;
mod piles;
mod scale;
mod server;
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/it/support/mod.rs"]
mod support;

use std::time::Instant;

use modgrove::{Game, ModSource};

const GROUPS: [(&str, fn()); 14] = [
    ("hooks", hooks::run),
    ("scale", scale::world_size),
    ("tenfold", scale::tenfold),
    ("commands", commands::run),
    ("piles", piles::run),
    ("maps", maps::run),
    ("areas", areas::run),
    ("crowd", server::crowd),
    ("start", server::start),
    ("reload", server::reload),
    ("scenarios", server::scenarios),
    ("load", load::run),
    ("thousands", load::thousands),
    ("cluster", cluster::run),
];

fn main() {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    GROUPS
        .iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
        .for_each(|(_, run)| run());
}

fn row(measure: &str, figure: std::fmt::Arguments<'_>) {
    println!("| {measure} | {figure} |");
}

/// A game with these mods, each a name and a script.
fn game_with(setup: &modgrove::Setup, mods: impl IntoIterator<Item = (String, String)>) -> Game {
    let mut game = Game::new(setup);
    mods.into_iter().for_each(|(name, script)| {
        game.load_mod(ModSource::from_script(&name, &script))
            .unwrap()
    });
    game
}

/// The nanoseconds for each of `count` things that `work` does, in the best of 15 rounds. The games take turns, so
/// that a noisy moment hits them alike.
fn best_nanos<const N: usize>(
    games: &mut [Game; N],
    count: u32,
    work: impl Fn(&mut Game),
) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..15 {
        for (game, best) in games.iter_mut().zip(&mut best) {
            let began = Instant::now();
            work(game);
            *best = best.min(began.elapsed().as_secs_f64() * 1e9 / f64::from(count));
            assert_eq!(game.take_faults(), []);
        }
    }
    best
}
