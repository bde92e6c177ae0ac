//! Embeds the library, and attaches one handler in Rust and one in Lua.

use modgrove::events::DamageResourceRequested;
use modgrove::{Cancel, Game, ModSource, Report, Request, Setup, TICKS_PER_SECOND, Vec3};

const SHARP: &str = r#"
hooks.on("onDamageResourceRequested", function(e)
    e.damage = e.damage * 3
    log.info(e.player.name, "hits for", e.damage)
end)"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(&Setup::default());
    game.load_mod(ModSource::from_script("sharp", SHARP))?;
    // A lower priority runs later, so this sees the mod's damage.
    game.on(-10, |e: &mut DamageResourceRequested, world| {
        match world.resource_health(e.resource) {
            Some(health) if e.damage >= health.into() => {
                Err(Cancel("This tree may be trimmed, but not felled.".into()))
            }
            _ => Ok(()),
        }
    });

    let ana = game.join("Ana")?;
    let world = game.world_mut();
    let (birch, axe) = (
        world.content().find_resource("birch")?,
        world.content().find_item("axe")?,
    );
    let tree = world.spawn_resource(birch, Vec3::new(2.0, 0.0, 0.0));
    world.give(ana, axe, 1);
    world.equip(ana, Some(axe));

    for _ in 0..3 {
        let outcome = game.request(
            ana,
            Request::Hit {
                target: tree.into(),
            },
        );
        (0..TICKS_PER_SECOND).for_each(|_| game.tick());
        for report in game.take_reports() {
            if let Report::Log { source, text, .. } = report {
                println!("{source}: {}", text.escape_debug());
            }
        }
        match outcome {
            Ok(()) => println!(
                "health is now {}",
                game.world().resource_health(tree).unwrap_or(0)
            ),
            Err(refusal) => println!("refused: {refusal}"),
        }
    }
    Ok(())
}
