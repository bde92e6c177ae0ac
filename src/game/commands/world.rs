//! Commands that change the world.

use glam::Vec3;

use super::{Context, Entry, table};
use crate::content::{AssetId, ItemId};
use crate::lua::commands::{find_place, find_player, next_word};
use crate::sim::building::Pose;
use crate::sim::clock::MAX_CLOCK_RATE;
use crate::sim::data::Data;
use crate::sim::geometry::{Place, Region};
use crate::sim::ids::{Handle, PlayerId};
use crate::sim::state::State;

/// How far from a player something is spawned.
const BESIDE_METRES: Vec3 = Vec3::new(1.5, 0.0, 0.0);

pub(super) const COMMANDS: &[Entry] = &[
    ("players", "Lists who is online", players),
    (
        "give player item count:integer?",
        "Gives a player items",
        give,
    ),
    (
        "teleport player to:place",
        "Moves a player to another, to a named place, to `x z` or to `x y z`",
        |context| {
            let player: PlayerId = context.args.get("player", context.world)?;
            let to = place(context, "to")?;
            context.world.teleport(player, to);
            Ok(format!(
                "{} is at {}.",
                context.world.player_name(player),
                point(to)
            ))
        },
    ),
    (
        "spawn asset:asset at:place?",
        "Adds a resource, node, barricade or drop: beside a player, or at `x z` or `x y z`",
        spawn,
    ),
    (
        "reset at:place?",
        "Restores every resource, or those of the region at a player or `x z`",
        |context| {
            let region = context
                .args
                .word("at")
                .map(|_| place(context, "at"))
                .transpose()?
                .map(Region::of);
            Ok(format!(
                "{} resources are back.",
                context.world.reset_resources(region)
            ))
        },
    ),
    (
        "time hour:number?",
        "Shows or sets the time of day",
        |context| {
            match context.args.get::<Option<f64>>("hour", context.world)? {
                Some(hour @ 0.0..=24.0) => context.world.set_time_of_day(hour),
                Some(hour) => return Err(format!("An hour is from 0 to 24, not {hour}.")),
                None => {}
            }
            let minutes = (context.world.time_of_day() * 60.0) as u32;
            Ok(format!("It is {:02}:{:02}.", minutes / 60, minutes % 60))
        },
    ),
    (
        "clock rate?",
        "Sets the game clock that regrowth and the day follow: pause, resume or a rate",
        clock,
    ),
    (
        "rain on|off:switch?",
        "Starts or stops the rain",
        |context| {
            let wanted: Option<bool> = context.args.get("on|off", context.world)?;
            let raining = wanted.unwrap_or(context.world.raining);
            context.world.set_raining(raining);
            Ok(if raining {
                "It is raining."
            } else {
                "It is dry."
            }
            .into())
        },
    ),
    ("say message:text", "Tells every player", |context| {
        let text = format!(
            "Server: {}",
            context.args.word("message").unwrap_or_default()
        );
        context.world.broadcast(&text);
        Ok(String::new())
    }),
];

fn players(context: &mut Context<'_>) -> Result<String, String> {
    let world = &context.world;
    let rows: Vec<_> = (world.online_players().filter_map(|id| world.player(id)))
        .map(|player| {
            vec![
                player.name.clone(),
                player.account.to_string(),
                point(player.position),
                player.vitals.health.to_string(),
                player.xp.to_string(),
            ]
        })
        .collect();
    let header = ["name", "id", "position", "health", "xp"]
        .map(String::from)
        .into();
    Ok(if rows.is_empty() {
        "Nobody is online.".into()
    } else {
        table([vec![header], rows].concat())
    })
}

fn give(context: &mut Context<'_>) -> Result<String, String> {
    let Context { world, args, .. } = context;
    let player: PlayerId = args.get("player", world)?;
    let item: ItemId = args.get("item", world)?;
    let count = Some(args.get::<Option<u32>>("count", world)?.unwrap_or(1))
        .filter(|&count| count > 0)
        .ok_or("[count] must be 1 or more.")?;
    let dropped = count - world.give(player, item, count);
    let overflow = if dropped > 0 {
        format!("; {dropped} did not fit and lie at their feet")
    } else {
        String::new()
    };
    Ok(format!(
        "Gave {} {count} {}{overflow}.",
        world.player_name(player),
        world.content.info(item).name
    ))
}

fn spawn(context: &mut Context<'_>) -> Result<String, String> {
    let mut position = place(context, "at")?;
    let at = context.args.word("at");
    if at.is_none_or(|at| find_player(context.world, at).is_ok()) {
        position += BESIDE_METRES;
    }
    let Data::Handle(asset) = context.args.value("asset") else {
        return Err("Name an asset.".into());
    };
    let world = &mut *context.world;
    let made: Handle = match asset.asset().ok_or("Name an asset.")? {
        AssetId::Resource(asset) => world.spawn_resource(asset, position).into(),
        AssetId::Node(asset) => world.spawn_node(asset, position).into(),
        AssetId::Item(item) => match &world.content.item(item).barricade {
            Some(asset) => {
                let pose = Pose {
                    position: position + Vec3::Y * asset.offset,
                    rotation: Vec3::ZERO,
                    vehicle: None,
                };
                world.spawn_barricade(item, pose, None, None, None).into()
            }
            None => {
                let stack = world.new_stack(item, 1);
                let drop = world.spawn_drop(stack, position);
                drop.ok_or("Nothing could be dropped there.")?.into()
            }
        },
    };
    Ok(format!(
        "Spawned {} at {}.",
        world.describe(made),
        point(position)
    ))
}

fn clock(context: &mut Context<'_>) -> Result<String, String> {
    let clock = &mut context.world.clock;
    match context.args.word("rate") {
        None => {}
        Some(word @ ("pause" | "resume")) => clock.paused = word == "pause",
        Some(word) => {
            let rate = word
                .parse()
                .ok()
                .filter(|rate| (0.0..=MAX_CLOCK_RATE).contains(rate));
            clock.rate = rate.ok_or(format!(
                "Write pause, resume or a rate from 0 to {MAX_CLOCK_RATE}, not {word:?}."
            ))?;
            clock.paused = false;
        }
    }
    Ok(if clock.paused {
        "The game clock is paused.".into()
    } else {
        format!("The game clock runs at {}×.", clock.rate)
    })
}

/// The place that an argument names: a player, `x z` on the ground, or `x y z`. Without one, where
/// the caller stands.
pub(super) fn place(context: &Context<'_>, param: &str) -> Result<Vec3, String> {
    let own = || {
        context
            .player
            .and_then(|player| context.world.position(player))
            .ok_or("Say where: a player, a place, `x z` or `x y z`.".to_owned())
    };
    context
        .args
        .word(param)
        .map_or_else(own, |text| parse_place(context.world, text))
}

pub(super) fn parse_place(state: &State, text: &str) -> Result<Vec3, String> {
    let mut rest = text;
    let numbers: Result<Vec<f32>, _> = std::iter::from_fn(|| next_word(&mut rest))
        // So that `1, 2, 3` will do as well.
        .map(|word| word.trim_end_matches(',').parse())
        .collect();
    let position = match numbers.as_deref() {
        Ok(&[x, z]) => Some(Vec3::new(x, state.ground_height(x, z), z)),
        Ok(&[x, y, z]) => Some(Vec3::new(x, y, z)),
        Ok(_) => return Err("Say where: a player, a place, `x z` or `x y z`.".into()),
        _ => Some(find_place(state, text)?),
    };
    position
        .and_then(Place::new)
        .map(Place::get)
        .ok_or("That is outside the world.".into())
}

pub(super) fn point(position: Vec3) -> String {
    // Adding 0 turns -0 into 0.
    let Vec3 { x, y, z } = (position * 10.0).round() / 10.0 + 0.0;
    format!("{x:.1} {y:.1} {z:.1}")
}
