//! A player's modifiers, and what they point at.

use glam::Vec3;

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::content::AssetId;
use crate::services::limits::exceeded;
use crate::sim::clock::{seconds, ticks_for};
use crate::sim::data::Data;
use crate::sim::geometry::Place;
use crate::sim::hook::Field;
use crate::sim::ids::Kind;
use crate::sim::steering::{Modifier, ModifierStat};

const MAX_KEY_BYTES: usize = 256;
const MAX_TERM: f64 = 1e6;
const MAX_RAY_METRES: f64 = 8192.0;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Handle, "Player", "")
        .read("eye: vector", "Where they look from.", |state, id| {
            Some(state.player(id)?.eye())
        })
        .add(
            "facing: vector",
            "A unit vector from the eye: along their last step, or at what they last looked at \
             or acted on.",
            |call| Ok(call.state().facing(call.id())),
        )
        .writable(|call| {
            let direction = direction(call, 0)?;
            call.edit(|state| state.face(call.id(), direction))
        })
        .add(
            "addModifier(stat: ModifierStat, options: ModifierOptions)",
            "Changes a stat's factor, in place of this mod's modifier of the same stat and key.",
            add_modifier,
        )
        .add(
            "removeModifier(stat: ModifierStat, key: string): boolean",
            "Removes one of this mod's modifiers. Returns whether there was one.",
            |call| {
                let stat = call.arg(0)?;
                let key = call.name(1)?;
                call.edit(|state| state.remove_modifier(call.id(), stat, &call.vm.name, &key))
            },
        )
        .add(
            "modifier(stat: ModifierStat): number",
            "A stat's factor, from every mod: (1 + all adds) × all multiplies, from 0 to 1,000.",
            |call| Ok(call.state().factor(call.id(), call.arg(0)?)),
        )
        .add(
            "modifiers(): { stat: ModifierStat, mod: string, key: string, add: number, \
             multiply: number, seconds?: number }[]",
            "Every mod's modifiers on them, with the seconds that a timed one has left.",
            list_modifiers,
        );
    api.class(Style::Global, "world", "").add(
        "raycast(from: vector, direction: vector, range: number): RayHit?",
        "The first thing or ground along a ray of up to 8,192 m. It passes through volumes, \
         open doors, and whatever it starts in.",
        raycast,
    );
    api.class(Style::Handle, "Asset", "").add(
        "isWeapon: boolean",
        "Whether it is an item that can be swung, as axes and pickaxes can too.",
        |call| match call.handle().asset() {
            Some(AssetId::Item(item)) => Ok(call.state().content.item(item).melee.is_some()),
            _ => Ok(false),
        },
    );
    api.class(Style::Record, "RayHit", "Where a ray has landed.")
        .describe("position: vector", "The point.")
        .describe("normal: vector", "A unit vector out of the surface there.")
        .describe("entity?: Entity", "What was hit; nil for the ground.");
    api.class(Style::Record, "ModifierOptions", "One change to a stat.")
        .describe("key: string", "Tells this mod's modifiers of a stat apart.")
        .describe("multiply?: number", "0 or more. The default is 1.")
        .describe("add?: number", "0.2 is a fifth more. The default is 0.")
        .describe(
            "seconds?: number",
            "A timed one is saved, and runs on while they are offline. Any other lasts until the \
             mod stops or reloads.",
        );
    api.alias(
        "ModifierStat",
        "\"speed\"|\"gathering\"|\"damage_dealt\"|\"damage_taken\"|\"use_time\"|\"hunger\"\
         |\"thirst\"",
        "`gathering` is damage to resources, and `damage_dealt` that to players and barricades.",
    );
}

fn add_modifier(call: &Call<'_>) -> Result<(), CallError> {
    let player = call.id();
    let modifier = read_modifier(call)?;
    let others = |other: &&Modifier| {
        other.owner == modifier.owner && !other.is(modifier.stat, &modifier.owner, &modifier.key)
    };
    let limit = call.limits().modifiers;
    if call.state().modifiers(player).filter(others).count() >= limit as usize {
        let what = "addModifier: too many modifiers on one player";
        return Err(exceeded(what, "modifiers", limit).into());
    }
    call.edit(|state| state.add_modifier(player, modifier))
}

fn read_modifier(call: &Call<'_>) -> Result<Modifier, CallError> {
    let stat: ModifierStat = call.arg(0)?;
    let options = call.options(1, &["key", "multiply", "add", "seconds"])?;
    let key: String = options.need("key")?;
    let multiply: f64 = options.get("multiply")?.unwrap_or(1.0);
    let add: f64 = options.get("add")?.unwrap_or(0.0);
    let duration: Option<f64> = options.get("seconds")?;

    let bad = |cause: String| Err(call.bad(1, &cause));
    if !(1..=MAX_KEY_BYTES).contains(&key.len()) {
        return bad(format!(
            "field `key` must be 1 to {MAX_KEY_BYTES} bytes long"
        ));
    }
    if !(0.0..=MAX_TERM).contains(&multiply) {
        return bad(format!("field `multiply` must be from 0 to {MAX_TERM}"));
    }
    if add.abs() > MAX_TERM {
        return bad(format!(
            "field `add` must be from -{MAX_TERM} to {MAX_TERM}"
        ));
    }
    if duration.is_some_and(|duration| duration < 0.0) {
        return bad("field `seconds` must be 0 or more".to_owned());
    }
    Ok(Modifier {
        stat,
        owner: call.vm.name.clone(),
        key,
        add,
        multiply,
        until: duration.map(|duration| call.state().tick + ticks_for(duration)),
    })
}

fn list_modifiers(call: &Call<'_>) -> Result<Vec<Data>, CallError> {
    let state = call.state();
    let mut all = Vec::new();
    for modifier in state.modifiers(call.id()) {
        let left = modifier.until.map(|until| seconds(until - state.tick));
        all.push(Data::record([
            ("stat", modifier.stat.to_data(&state)),
            ("mod", modifier.owner.to_data(&state)),
            ("key", modifier.key.to_data(&state)),
            ("add", Data::Number(modifier.add)),
            ("multiply", Data::Number(modifier.multiply)),
            ("seconds", left.to_data(&state)),
        ]));
    }
    Ok(all)
}

fn raycast(call: &Call<'_>) -> Result<Option<Data>, CallError> {
    let Place(from) = call.arg(0)?;
    let direction = direction(call, 1)?;
    let range = call.amount(2)?.min(MAX_RAY_METRES);
    let mut kinds = Kind::ALL.to_vec();
    kinds.retain(|&kind| kind.plural().is_some() && kind != Kind::Volume);

    // A step for each metre, so that a loop of long rays runs out of steps before time.
    call.vm.budget.charge(range as i64, 0);
    let state = call.state();
    let Some(hit) = state.cast(from, direction, range as f32, &kinds) else {
        return Ok(None);
    };
    Ok(Some(Data::record([
        ("position", Data::Vector(hit.point)),
        ("normal", Data::Vector(hit.normal)),
        ("entity", hit.what.to_data(&state)),
    ])))
}

/// A vector of any length but 0, as a unit vector.
fn direction(call: &Call<'_>, index: usize) -> Result<Vec3, CallError> {
    let direction = call.arg::<Vec3>(index)?.try_normalize();
    direction.ok_or_else(|| call.bad(index, "must point some way, so it cannot be zero"))
}
