use proptest::prelude::*;

use super::*;
use crate::game::bots::Bots;
use crate::game::{Game, Input};

const TICKS: u64 = 900;

fn start(setup: &Setup, world: World) -> Game {
    let mut game = Game::with_world(setup, world);
    game.apply(Input::Mods {
        changed: crate::bundled_mods(),
        removed: Vec::new(),
    });
    game
}

/// The final hash of a run whose players are all cut off at one tick, by a crash or else by their
/// network.
fn play(seed: u64, cut_at: u64, crashes: bool) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let mut bots = Bots::new(12, seed, 0.3);
    let rules = crate::Rules {
        resource_reset_multiplier: 0.01,
        drop_lifetime: 5.0,
        respawn_delay: 2.0,
        ..Default::default()
    };
    let setup = Setup {
        seed,
        rules,
        ..Setup::island()
    };
    let (mut store, world, _) = Store::open(folder.path(), &setup).unwrap();
    let mut game = start(&setup, world);
    for tick in 1..=TICKS {
        for input in bots.think(&game) {
            game.apply(input);
        }
        game.tick();
        if tick % 100 == 0 || tick == cut_at {
            store.commit(&Batch::take_from(&mut game.world)).unwrap();
        }
        if tick == cut_at && crashes {
            drop(store);
            let world;
            (store, world, _) = Store::open(folder.path(), &setup).unwrap();
            game = start(&setup, world);
        }
        if tick == cut_at {
            for id in game.world.online_players().collect::<Vec<_>>() {
                game.world.take_offline(id);
            }
        }
    }
    assert_eq!(
        (game.take_faults(), game.world.verify()),
        (Vec::new(), Ok(()))
    );
    game.world.hash()
}

proptest! {
    #![proptest_config(crate::seeded(8))]

    #[test]
    fn restarting_at_any_tick_gives_the_same_final_state(seed: u64, tick in 1..TICKS) {
        prop_assert_eq!(play(seed, tick, true), play(seed, tick, false));
    }
}
