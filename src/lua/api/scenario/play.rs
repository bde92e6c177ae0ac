//! What makes a scenario move: players coming and going, time, commands and restarts.

use glam::Vec3;

use super::between_ticks;
use crate::lua::api::call::Call;
use crate::lua::api::declare::Class;
use crate::lua::harness::Harness;
use crate::lua::{access, commands};
use crate::sim::World;
use crate::sim::clock::{seconds, ticks_for};
use crate::sim::geometry::Place;
use crate::sim::hook::events::Saved;

/// A long `advance` looks at the test's time-out this often.
const TICKS_BETWEEN_CHECKS: u64 = 1024;

pub(super) fn declare(sim: &mut Class) {
    sim.add(
        "addPlayer(name: string, position?: vector): Player",
        "Brings a player online: a new one at the origin, with full vitals and nothing else.",
        |call| {
            let name: String = call.arg(0)?;
            let position: Option<Place> = call.arg(1)?;
            // A player who returns stays where they left.
            let position = position.map(Place::get).or_else(|| {
                call.state()
                    .find_account(&name)
                    .is_none()
                    .then_some(Vec3::ZERO)
            });
            let joined = between_ticks(call, |world, _| {
                access::join(call.host, world, &name, "en", position)
            })?;
            joined.map_err(|refusal| format!("addPlayer: {refusal}").into())
        },
    )
    .add(
        "removePlayer(player: Player)",
        "Takes a player offline. `addPlayer` brings them back.",
        |call| {
            call.arg(0)
                .and_then(|player| between_ticks(call, |world, _| world.leave(player)))
        },
    )
    .add(
        "advance(seconds: number)",
        "Runs the ticks, without sleeping.",
        |call| {
            let ticks = ticks_for(call.amount(0)?);
            let start = call.host.settings.real_time.get();
            between_ticks(call, |world, harness| {
                for tick in 1..=ticks {
                    call.host
                        .settings
                        .real_time
                        .set(((start + seconds(tick)) * 1e3).round() / 1e3);
                    harness.answer(call.host, world);
                    call.host.tick(world);
                    if tick.is_multiple_of(TICKS_BETWEEN_CHECKS) {
                        call.vm.budget.check(&call.vm.lua)?;
                    }
                }
                Ok(())
            })?
        },
    )
    .add(
        "command(text: string): string",
        "Runs a console command and returns its output.",
        |call| {
            call.text(0).and_then(|text| {
                between_ticks(call, |world, _| {
                    commands::run(call.host, world, None, &text)
                })
            })
        },
    )
    .add(
        "restart()",
        "Stops, saves and starts through the real store, with the same content, mods and players.",
        |call| {
            Ok(between_ticks(call, |world, harness| {
                restart(call, world, harness)
            })??)
        },
    );
}

fn restart(call: &Call<'_>, world: &mut World, harness: &Harness) -> Result<(), String> {
    let host = call.host;
    let players: Vec<_> = world
        .online_players()
        .filter_map(|id| world.player(id))
        .map(|player| (player.name.clone(), player.locale.clone()))
        .collect();
    host.shut_down(world);
    harness.collect(world);
    let content = host
        .sources
        .base_content
        .borrow()
        .extended_all(&host.sources.defined.borrow())
        .unwrap_or_else(|_| (*world.content).clone());
    *world = harness.stage.reopen(world, &content)?;
    world.take_notices();
    // The save may hold named timers, which `next_timer` knows nothing of.
    host.wake_at(0);
    host.settle(world);
    world.announce(|_| Saved {});
    for (name, locale) in &players {
        // A mod may turn them away, as it would on a server.
        _ = access::join(host, world, name, locale, None);
    }
    Ok(())
}
