//! Resource, Node, Barricade and Drop, and what every handle has.

use std::borrow::Cow;

use super::call::{Call, CallError, Options};
use super::declare::{Api, Class, Style};
use super::world::Owner;
use crate::content::BarricadeAsset;
use crate::sim::building::Barricade;
use crate::sim::clock::seconds;
use crate::sim::data::Data;
use crate::sim::ids::*;
use crate::sim::player::Blow;
use crate::sim::resource::Chop;
use crate::sim::state::State;

pub(super) fn declare(api: &mut Api) {
    declare_resource(api);
    removable(with_asset(entity(
        api,
        "Node",
        "Something harvested in stages, which grows back.",
    )))
    .read("remaining: integer", "Harvests left.", |state, id| {
        state.node(id).map(|(node, asset)| node.remaining(asset))
    })
    .writable(|call| {
        call.arg(0)
            .and_then(|remaining| call.act(|world| world.set_remaining(call.id(), remaining)))
    })
    .read(
        "stage: \"full\"|\"partial\"|\"exhausted\"",
        "How it looks.",
        |state, id| state.node(id).map(|(node, asset)| node.stage(asset)),
    )
    .add(
        "regrowsIn: number?",
        "Seconds on the game clock until a harvest grows back; nil if none will.",
        |call| Ok(call.state().regrows_in(call.id())),
    );
    declare_barricade(api);
    removable(with_asset(entity(api, "Drop", "Items on the ground.")))
        .read(
            "item: Item",
            "Exactly what lies there.",
            |state, id: DropId| Some(state.drops.get(id)?.stack.clone()),
        )
        .read("age: number", "Seconds since it appeared.", State::drop_age)
        .read("count: integer", "How many.", |state, id: DropId| {
            Some(state.drops.get(id)?.stack.count)
        })
        .read("quality: integer", "From 0 to 100.", |state, id: DropId| {
            Some(state.drops.get(id)?.stack.quality)
        })
        .read(
            "waterType: WaterType",
            "What it holds, if it is a container.",
            |state, id: DropId| Some(state.drops.get(id)?.stack.water),
        );
    api.class(Style::Record, "DamageOptions", "Where damage comes from.")
        .describe("player?: Player", "Who is credited.")
        .describe(
            "origin?: string",
            "What hooks see. The default is `script`.",
        )
        .describe(
            "times?: number",
            "Multiplies the damage, before it is truncated.",
        )
        .describe("drops?: number", "For a resource: multiplies its drops.")
        .describe(
            "direction?: vector",
            "For a resource: the way it falls. The default is away from the player.",
        );
    api.alias(
        "Entity",
        entity_classes().leak(),
        "Anything in the world. Its `type` says which.",
    );
}

/// `Player|Resource|…`. A container is in no place, so it is not among them.
fn entity_classes() -> String {
    let is_placed = |kind: &&Kind| kind.plural().is_some() && **kind != Kind::Container;
    let classes: Vec<_> = Kind::ALL
        .iter()
        .filter(is_placed)
        .map(|kind| kind.class())
        .collect();
    classes.join("|")
}

fn declare_resource(api: &mut Api) {
    with_asset(entity(
        api,
        "Resource",
        "A tree, bush or boulder. It still exists while it is dead.",
    ))
    .read(
        "health: integer",
        "0 while it is dead.",
        State::resource_health,
    )
    .read(
        "dead: boolean",
        "Whether it is felled or picked, or its asset is missing.",
        |state, id| Some(state.resource_health(id)? == 0),
    )
    .add(
        "respawnsIn: number?",
        "Seconds until its wait ends; nil if it is alive or never respawns.",
        |call| {
            let state = call.state();
            Ok(state
                .respawn_tick(call.id())
                .map(|tick| seconds(tick.saturating_sub(state.tick))))
        },
    )
    .add(
        "damage(amount: number, options?: DamageOptions): integer",
        "Damages it, with every hook and reward. Returns the health lost.",
        |call| {
            let options = call.options(1, &["player", "origin", "times", "drops", "direction"])?;
            let chop = Chop {
                blow: blow(call, &options)?,
                drops: options.get("drops")?.unwrap_or(1.0),
                direction: options.get("direction")?,
            };
            call.act(|world| world.chop(call.id(), chop).unwrap_or(0))
        },
    )
    .add(
        "revive(): boolean",
        "Restores its health. Returns whether it was dead.",
        |call| call.act(|world| world.revive(call.id())),
    )
    .add(
        "remove()",
        "Takes a spawned resource out of the world. The map's own cannot be removed.",
        |call| {
            if call.state().is_map_resource(call.id()) {
                return Err(
                    "remove: this resource is part of the map; fell it and cancel \
                     onResourceRespawnRequested instead"
                        .into(),
                );
            }
            call.act(|world| world.remove(call.handle()))
        },
    );
}

fn declare_barricade(api: &mut Api) {
    removable(with_asset(entity(
        api,
        "Barricade",
        "Something that was built. Its position is the centre of its box.",
    )))
    .read(
        "rotation: vector",
        "Euler angles in degrees, applied Z, X, Y.",
        of_barricade(|barricade, _| barricade.rotation),
    )
    .read(
        "health: integer",
        "Writing it keeps it from 1 to the asset's health.",
        of_barricade(|barricade, asset| asset.map_or(0, |asset| barricade.health(asset))),
    )
    .writable(|call| {
        call.arg(0)
            .and_then(|health| call.edit(|state| state.set_barricade_health(call.id(), health)))
    })
    .read(
        "owner: string?",
        "The owner's player id.",
        of_barricade(|barricade, _| barricade.owner.clone()),
    )
    .writable(|call| {
        let owner = call.arg::<Option<Owner>>(0)?.map(|owner| owner.0);
        call.edit(|state| state.alter_barricade(call.id(), |barricade| barricade.owner = owner))
    })
    .read(
        "group: string?",
        "The group that shares it.",
        of_barricade(|barricade, _| barricade.group.clone()),
    )
    .writable(|call| {
        call.arg(0).and_then(|group| {
            call.edit(|state| state.alter_barricade(call.id(), |barricade| barricade.group = group))
        })
    })
    .read(
        "amount: integer",
        "The units in a tank; a rain barrel holds 0 or 1.",
        of_barricade(|barricade, _| barricade.amount),
    )
    .writable(|call| {
        call.arg(0)
            .and_then(|amount| call.edit(|state| state.set_barricade_amount(call.id(), amount)))
    })
    .read(
        "vehicle: Vehicle?",
        "What it rides on.",
        of_barricade(|barricade, _| barricade.vehicle()),
    )
    .add(
        "damage(amount: number, options?: DamageOptions): integer",
        "Damages it, with armour and hooks. Returns the health lost.",
        |call| {
            let blow = blow(call, &call.options(1, &["player", "origin", "times"])?)?;
            call.act(|world| world.damage_barricade(call.id(), blow).unwrap_or(0))
        },
    );
}

/// Starts a handle class with what they all have. `position` comes last, so that it can be made
/// writable.
pub(super) fn entity<'a>(api: &'a mut Api, name: &'static str, doc: &'static str) -> &'a mut Class {
    let id = if name == "Player" {
        "id: string"
    } else {
        "id: integer"
    };
    api.class(Style::Handle, name, doc)
        .read(
            id,
            "Names it for good, so it can be stored.",
            |state, handle: Handle| {
                // Not `state.player`: an id can still be read once its player has left.
                let player = handle.id().and_then(|id| state.players.get(id));
                let account = player.map(|player| Data::text(player.account.to_string()));
                Some(account.unwrap_or(Data::Number(handle.number as f64)))
            },
        )
        .read(
            "exists: boolean",
            "False once it is gone. Any other use of it, but `id`, is then an error.",
            |state, handle: Handle| Some(state.exists(handle)),
        )
        .read(
            "type: string",
            "The name of its class, to tell an Entity's apart.",
            |state, handle: Handle| state.exists(handle).then_some(handle.kind.class()),
        )
        .read(
            "position: vector",
            "Where it is.",
            |state, handle: Handle| state.position(handle),
        )
}

pub(super) fn removable(class: &mut Class) -> &mut Class {
    class.add("remove()", "Takes it out of the world.", |call| {
        call.act(|world| world.remove(call.handle()))
    })
}

fn with_asset(class: &mut Class) -> &mut Class {
    class.read("asset: Asset", "What it is.", |state, handle: Handle| {
        state.asset_of(handle)
    })
}

/// Reads something of the thing that the member belongs to.
#[inline]
pub(super) fn row<I: Entity, T>(
    call: &Call<'_>,
    read: impl FnOnce(&State, I) -> Option<T>,
) -> Result<T, CallError> {
    let state = call.state();
    read(&state, call.id()).ok_or_else(|| format!("this {}", state.stale(call.handle())).into())
}

/// The blow that argument 0 and its options describe.
#[inline]
pub(super) fn blow(call: &Call<'_>, options: &Options<'_>) -> Result<Blow, CallError> {
    let damage = call.arg::<f32>(0)? * options.get("times")?.unwrap_or(1.0);
    Ok(Blow {
        damage,
        player: options.get("player")?,
        origin: options.get("origin")?.unwrap_or(Cow::Borrowed("script")),
        weapon: None,
    })
}

/// A barricade can be read while it is being removed, and while its asset is missing.
fn of_barricade<T>(
    read: impl Fn(&Barricade, Option<&BarricadeAsset>) -> T,
) -> impl Fn(&State, BarricadeId) -> Option<T> {
    move |state, id| {
        let barricade = state.barricades.get(id)?;
        let asset = state.content.item(barricade.asset).barricade.as_ref();
        Some(read(barricade, asset))
    }
}
