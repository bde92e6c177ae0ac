//! `world`: time, look-ups and spawning.

use std::borrow::Cow;
use std::sync::Arc;

use glam::Vec3;

use super::call::{Call, CallError};
use super::declare::{Api, Class, Style};
use crate::sim::building::Pose;
use crate::sim::clock::MAX_CLOCK_RATE;
use crate::sim::data::Data;
use crate::sim::geometry::{Place, Region};
use crate::sim::hook::Editable;
use crate::sim::hook::events::ExplosionRequested;
use crate::sim::ids::*;
use crate::sim::state::State;

pub(super) fn declare(api: &mut Api) {
    let world = api.class(
        Style::Global,
        "world",
        "Positions are `vector.create(x, y, z)` in metres, with y up. Times are game seconds.",
    );
    declare_time(world);
    declare_queries(world);
    declare_changes(world);
    api.class(
        Style::Record,
        "BarricadeOptions",
        "Whose a new barricade is, and how it stands.",
    )
    .describe("owner?: Player|string", "A player, or a player's id.")
    .describe(
        "group?: string",
        "The default is the group of an `owner` that is a Player.",
    )
    .describe("rotation?: vector", "Euler angles in degrees.")
    .describe("vehicle?: Vehicle", "What it rides on.");
    api.class(
        Style::Record,
        "Explosion",
        "A blast. Each damage is that at the centre, and 0 if left out.",
    )
    .describe("position: vector", "Its centre.")
    .describe("radius: number", "Where damage reaches 0; at most 128 m.")
    .describe(
        "playerDamage?: number",
        "Falls with the square of the distance.",
    )
    .describe("resourceDamage?: number", "Falls with the distance.")
    .describe("barricadeDamage?: number", "Falls with the distance.")
    .describe(
        "player?: Player",
        "Who is credited with kills and experience.",
    )
    .describe(
        "origin?: string",
        "What `onExplosionRequested` sees. The default is `script`.",
    );
    api.alias(
        "WaterType",
        "\"empty\"|\"clean\"|\"salty\"|\"dirty\"",
        "What a container holds.",
    );
    api.alias(
        "Region",
        "integer[]|vector",
        "A 128 m square of the map: its indexes `{ x, z }`, or any position in it.",
    );
}

fn declare_time(world: &mut Class) {
    world
        .add(
            "time: number",
            "Seconds simulated since the world was made. Timers follow it.",
            |call| Ok(call.state().time()),
        )
        .add(
            "timeOfDay: number",
            "The hour, from 0 to 24. A new world starts at 8.",
            |call| Ok(call.state().time_of_day()),
        )
        .writable(|call| {
            call.arg(0)
                .and_then(|hour| call.edit(|state| state.set_time_of_day(hour)))
        })
        .add(
            "clockRate: number",
            "How fast the time of day and regrowth run; 0 while paused.",
            |call| {
                Ok(if call.state().clock.paused {
                    0.0
                } else {
                    call.state().clock.rate
                })
            },
        )
        .writable(|call| {
            call.amount(0).and_then(|rate| {
                call.edit(|state| {
                    state.clock.rate = rate.min(MAX_CLOCK_RATE);
                    state.clock.paused = false;
                })
            })
        })
        .add(
            "raining: boolean",
            "Rain fills every rain barrel as it starts, and every 10 s.",
            |call| Ok(call.state().raining),
        )
        .writable(|call| {
            call.arg(0)
                .and_then(|raining| call.edit(|state| state.set_raining(raining)))
        });
}

fn declare_queries(world: &mut Class) {
    world
        .add("players(): Player[]", "Who is online.", |call| {
            Ok(call.state().online_players().collect::<Vec<_>>())
        })
        .add(
            "player(idOrName: string): Player?",
            "The online player with this id, or this name in any letter case.",
            |call| Ok(call.state().find_player(&call.arg::<String>(0)?)),
        )
        .add(
            "playerName(id: string): string?",
            "The name of a player, online or not.",
            |call| {
                let id: String = call.arg(0)?;
                Ok(call
                    .state()
                    .account(&id)
                    .map(|account| account.name.to_owned()))
            },
        )
        .add(
            "resources(): Resource[]",
            "Every resource, dead ones too. On a large map, prefer `resourcesNear`.",
            |call| Ok(call.state().resources.ids()),
        )
        .add(
            "resource(id: integer): Resource?",
            "The resource with this id.",
            by_id::<ResourceId>,
        )
        .add(
            "node(id: integer): Node?",
            "The node with this id.",
            by_id::<NodeId>,
        )
        .add(
            "barricade(id: integer): Barricade?",
            "The barricade with this id.",
            by_id::<BarricadeId>,
        )
        .add(
            "vehicle(id: integer): Vehicle?",
            "The vehicle with this id.",
            by_id::<VehicleId>,
        )
        .add(
            "resourcesNear(position: vector, radius: number): Resource[]",
            "Living, damageable resources, nearest first.",
            |call| {
                Ok(call
                    .state()
                    .resources_near(call.arg(0)?, call.amount(1)? as f32))
            },
        )
        .add(
            "playersNear(position: vector, radius: number): Player[]",
            "Online players, nearest first.",
            near::<PlayerId>,
        )
        .add(
            "nodesNear(position: vector, radius: number): Node[]",
            "Gathering nodes, nearest first.",
            near::<NodeId>,
        )
        .add(
            "barricadesNear(position: vector, radius: number): Barricade[]",
            "Barricades, nearest first.",
            near::<BarricadeId>,
        )
        .add(
            "dropsNear(position: vector, radius: number): Drop[]",
            "Drops, nearest first.",
            near::<DropId>,
        )
        .add(
            "vehiclesNear(position: vector, radius: number): Vehicle[]",
            "Vehicles, nearest first.",
            near::<VehicleId>,
        )
        .add(
            "waterObjectsNear(position: vector, radius: number): WaterObject[]",
            "Wells and pumps, nearest first.",
            |call| super::map::objects_near(call, false),
        )
        .add(
            "groundHeight(x: number, z: number): number",
            "The terrain's y.",
            |call| Ok(call.state().ground_height(call.arg(0)?, call.arg(1)?)),
        )
        .add(
            "region(position: vector): integer[]",
            "The indexes `{ x, z }` of the region that holds a position.",
            |call| {
                let Region(x, z) = Region::of(call.arg(0)?);
                Ok(vec![x, z])
            },
        )
        .add(
            "countBarricades(owner?: Player|string, asset?: AssetRef): integer",
            "How many stand, of one owner or all, and of one asset or all. It does not scan.",
            |call| {
                Ok(call.state().count_barricades(
                    call.arg::<Option<Owner>>(0)?.map(|owner| owner.0),
                    call.arg(1)?,
                ))
            },
        )
        .add(
            "claimAt(position: vector): Barricade?",
            "The oldest claim that covers a position.",
            |call| {
                Ok(call
                    .state()
                    .claims_near(call.arg(0)?, 0.0)
                    .next()
                    .map(|(id, _)| id))
            },
        )
        .add(
            "inSafezone(position: vector): boolean",
            "Whether a safezone volume, or a safezone barricade's 24 m, covers a position.",
            |call| Ok(call.state().in_safezone(call.arg(0)?)),
        );
}

fn declare_changes(world: &mut Class) {
    world
        .add(
            "spawnResource(asset: AssetRef, position: vector): Resource",
            "Adds a resource at full health.",
            |call| {
                let asset = call.arg(0)?;
                let Place(position) = call.arg(1)?;
                call.spawning()?
                    .edit(|state| state.spawn_resource(asset, position))
            },
        )
        .add(
            "spawnNode(asset: AssetRef, position: vector): Node",
            "Adds a full gathering node.",
            |call| {
                let asset = call.arg(0)?;
                let Place(position) = call.arg(1)?;
                call.spawning()?
                    .edit(|state| state.spawn_node(asset, position))
            },
        )
        .add(
            "spawnBarricade(asset: AssetRef, position: vector, options?: BarricadeOptions): \
             Barricade",
            "Adds a barricade centred on a position, without any check.",
            spawn_barricade,
        )
        .variadic(
            "explode(explosion: Explosion): boolean, string?, string?",
            "Sets off a blast. Returns `true`, or `false`, a code and a message.",
            |call| {
                let options = call.options(
                    0,
                    &[
                        "position",
                        "radius",
                        "playerDamage",
                        "resourceDamage",
                        "barricadeDamage",
                        "player",
                        "origin",
                    ],
                )?;
                let damage = |name| options.get(name).map(Option::unwrap_or_default);
                let mut blast = ExplosionRequested {
                    player: options.get("player")?,
                    origin: options.get("origin")?.unwrap_or(Cow::Borrowed("script")),
                    position: options.need::<Place>("position")?.get(),
                    radius: options.need("radius")?,
                    player_damage: damage("playerDamage")?,
                    resource_damage: damage("resourceDamage")?,
                    barricade_damage: damage("barricadeDamage")?,
                };
                call.verdict(call.act(|world| world.explode(&mut blast))?)
            },
        )
        .add(
            "resetResources(region?: Region): integer",
            "Restores every resource of a region, or of the world. Returns how many were dead.",
            |call| {
                let region = call.arg(0)?;
                call.act(|world| world.reset_resources(region))
            },
        );
}

fn spawn_barricade(call: &Call<'_>) -> Result<BarricadeId, CallError> {
    let asset = call.arg(0)?;
    let Place(position) = call.arg(1)?;
    let options = call.options(2, &["owner", "group", "rotation", "vehicle"])?;
    if call.state().content.item(asset).barricade.is_none() {
        return Err(call.bad(0, "is an item that cannot be built"));
    }
    let pose = Pose {
        position,
        rotation: options.get("rotation")?.unwrap_or(Vec3::ZERO),
        vehicle: options.get("vehicle")?,
    };
    let owners_group = || {
        call.state()
            .player(options.get::<PlayerId>("owner").ok()??)?
            .group
            .clone()
    };
    let owner = options.get::<Owner>("owner")?.map(|owner| owner.0);
    let group = options.get("group")?.or_else(owners_group);
    call.spawning()?
        .act(|world| world.spawn_barricade(asset, pose, owner, group, None))
}

fn near<I: Entity>(call: &Call<'_>) -> Result<Vec<I>, CallError> {
    Ok(call.state().near(call.arg(0)?, call.amount(1)? as f32))
}

pub(super) fn by_id<I: Entity>(call: &Call<'_>) -> Result<Option<I>, CallError> {
    Ok(Some(I::from_number(call.arg(0)?)).filter(|&id| call.state().exists(id)))
}

/// A player's id, given as that or as the player.
pub(super) struct Owner(pub(super) Arc<str>);

impl Editable for Owner {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        match data {
            Data::Handle(handle)
                if let Some(player) = handle.id().and_then(|id| state.players.get(id)) =>
            {
                Ok(Owner(player.account.clone()))
            }
            Data::Text(_) => Arc::from_data(data, state).map(Owner),
            _ => Err(data.mismatch("a Player or a player's id")),
        }
    }
}

impl Editable for Region {
    fn from_data(data: &Data, _: &State) -> Result<Self, String> {
        let indexes = match data {
            Data::Vector(position) => return Ok(Region::of(*position)),
            Data::List(items) if items.len() == 2 => [&items[0], &items[1]],
            _ => [data.field("x"), data.field("z")],
        };
        let [Data::Number(x), Data::Number(z)] = indexes else {
            return Err(data.mismatch("{ x, z } or a position"));
        };
        Ok(Region(*x as i32, *z as i32))
    }
}
