//! The library, as an embedding program uses it.

use modgrove::events::{DamageResourceRequested, ResourceKilled};
use modgrove::{Cancel, Code, Game, ModSource, ResourceId, Setup, Vec3};

fn plant(game: &mut Game, asset: &str) -> ResourceId {
    let asset = game.world().content().find_resource(asset).unwrap();
    game.world_mut().spawn_resource(asset, Vec3::X)
}

fn listener(name: &str, options: &str) -> ModSource {
    ModSource::from_script(
        name,
        &format!("hooks.on('onDamageResourceRequested', function(e) e.damage *= 2 end, {options})"),
    )
}

#[test]
fn rust_and_lua_handlers_share_one_order() {
    let mut game = Game::new(&Setup::default());
    game.load_mod(listener("double", "{ priority = 5 }"))
        .unwrap();
    for (priority, bonus) in [(10, 1.0), (0, 100.0)] {
        game.on(priority, move |e: &mut DamageResourceRequested, _| {
            e.damage += bonus;
            Ok(())
        });
    }
    let birch = plant(&mut game, "birch");
    assert_eq!(game.world_mut().damage_resource(birch, 10.0, None), Ok(122));
}

#[test]
fn a_rust_handler_cancels_and_calls_back_into_the_rules() {
    let mut game = Game::new(&Setup::default());
    let (birch, pine) = (plant(&mut game, "birch"), plant(&mut game, "pine"));
    game.on(0, |e: &mut DamageResourceRequested, _| {
        if e.damage == 13.0 {
            Err(Cancel("Unlucky".into()))
        } else {
            Ok(())
        }
    });
    game.on(0, move |_: &mut ResourceKilled, world| {
        world
            .damage_resource(pine, 1.0, None)
            .map(drop)
            .map_err(|refusal| Cancel(refusal.message))
    });
    let refusal = game
        .world_mut()
        .damage_resource(birch, 13.0, None)
        .unwrap_err();
    assert_eq!(
        (refusal.code, refusal.message.as_str()),
        (Code::Cancelled, "Unlucky")
    );
    game.world_mut()
        .damage_resource(birch, 800.0, None)
        .unwrap();
    assert_eq!(game.world().resource_health(pine), Some(999));
}

#[test]
fn a_filtered_handler_is_never_entered_for_other_events() {
    let mut game = Game::new(&Setup::default());
    game.load_mod(listener("pines", "{ asset = 'pine' }"))
        .unwrap();
    game.load_mod(listener("swings", "{ source = 'melee' }"))
        .unwrap();
    let damage = ["birch", "pine"].map(|asset| {
        let tree = plant(&mut game, asset);
        game.world_mut().damage_resource(tree, 10.0, None).unwrap()
    });
    assert_eq!(
        (
            damage,
            game.mods()
                .iter()
                .map(|status| status.calls)
                .collect::<Vec<_>>()
        ),
        ([10, 20], vec![1, 0])
    );
}

#[test]
fn a_hook_that_nobody_hears_allocates_nothing() {
    let mut game = Game::new(&Setup::default());
    let birch = plant(&mut game, "birch");
    for filtered in [false, true] {
        if filtered {
            game.load_mod(listener("pines", "{ asset = 'pine' }"))
                .unwrap();
        }
        let counted = allocation_counter::measure(|| {
            game.world_mut().damage_resource(birch, 1.0, None).unwrap();
            game.tick();
        });
        assert_eq!(counted.count_total, 0);
    }
}
