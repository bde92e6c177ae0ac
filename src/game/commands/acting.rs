//! Playing from the console: bringing a player online, and acting as them.

use glam::Vec3;

use super::args::{find_player, next_word};
use super::world::{parse_place, point};
use super::{Context, Entry, join, request};
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::request::Request;
use crate::sim::state::State;
use crate::sim::water::Aim;
use crate::text::did_you_mean;

pub(super) const ACTIONS: &str = "status, goto [thing], equip <item>, hit [thing], forage, harvest, consume, aid <player>, refill [x z], pour, \
                       drink, place <x z>, salvage, pickup, say <text>, respawn";
/// A target is looked for within each of these in turn.
const SEARCH_METRES: [f32; 3] = [16.0, 256.0, f32::INFINITY];
const BESIDE_METRES: f32 = 0.9;

pub(super) const COMMANDS: &[Entry] = &[
    (
        "join name:text",
        "Brings a player online without a client",
        |context| {
            let player = join(
                context.world,
                context.args.word("name").unwrap_or_default(),
                "en",
                None,
            )
            .map_err(|refusal| refusal.message)?;
            let (name, position) = (
                context.world.player_name(player),
                context.world.position(player).unwrap_or_default(),
            );
            Ok(format!(
                "{name} is online at {}. Act as them with `as {name} …`.",
                point(position)
            ))
        },
    ),
    ("leave player", "Takes a player offline", |context| {
        let player = context.args.get("player", context.world)?;
        super::kick(
            context.host,
            context.world,
            player,
            Some("An operator took you offline.".into()),
        );
        Ok(format!("{} is offline.", context.world.player_name(player)))
    }),
    (
        "as player action? target:text?",
        "Acts as a player, on the nearest target unless one is named; `as <player>` lists the actions",
        act,
    ),
];

fn act(context: &mut Context<'_>) -> Result<String, String> {
    let Context {
        host, world, args, ..
    } = context;
    let (player, rest): (PlayerId, _) = (
        args.get("player", world)?,
        args.word("target").unwrap_or_default(),
    );
    let action = args.word("action").unwrap_or_default().to_lowercase();
    let find = |kinds: &[Kind]| nearest(world, player, kinds, rest, &action);
    let id = |kind| find(&[kind]).map(|handle| handle.number);
    let aim = || match rest {
        "" => find(&[Kind::Barricade, Kind::WaterObject]).map(Aim::Thing),
        _ => parse_place(world, rest).map(Aim::Point),
    };
    let wanted = match action.as_str() {
        "status" => return status(world, player),
        "goto" => {
            let target = find(&[Kind::Resource, Kind::Node, Kind::Barricade, Kind::Drop])?;
            let (Some(shape), Some(at)) = (world.shape(target), world.position(target)) else {
                return Err("It is gone.".into());
            };
            let Vec3 { x, z, .. } =
                shape.nearest_point(at - Vec3::X * 1e3) - Vec3::X * BESIDE_METRES;
            let position = Vec3::new(x, world.ground_height(x, z), z);
            world.teleport(player, position);
            return Ok(format!(
                "{} stands beside {}.",
                world.player_name(player),
                world.describe(target)
            ));
        }
        "equip" => {
            let item = next_word(&mut { rest })
                .map(|item| world.content.find_item(item))
                .transpose()
                .map_err(|error| error.to_string())?;
            return if world.equip(player, item) {
                Ok("Done.".into())
            } else {
                Err(format!("{} has no {rest}.", world.player_name(player)))
            };
        }
        "hit" => Request::Hit {
            target: find(&[Kind::Resource, Kind::Node, Kind::Barricade])?,
        },
        "forage" => Request::Forage {
            resource: crate::ResourceId(id(Kind::Resource)?),
        },
        "harvest" => Request::Harvest {
            node: crate::NodeId(id(Kind::Node)?),
        },
        "salvage" => Request::Salvage {
            barricade: crate::BarricadeId(id(Kind::Barricade)?),
        },
        "pickup" => Request::PickUp {
            drop: crate::DropId(id(Kind::Drop)?),
        },
        "consume" | "eat" => Request::Consume,
        "aid" => Request::Aid {
            target: find_player(world, rest)?,
        },
        "refill" => Request::Refill { source: aim()? },
        "pour" => Request::Pour { source: aim()? },
        "drink" => Request::Drink,
        "place" => Request::Place {
            point: parse_place(world, rest)?,
            rotation: Vec3::ZERO,
        },
        "say" => Request::Say {
            text: rest.to_owned(),
        },
        "respawn" => Request::Respawn,
        _ => {
            return Err(format!(
                "The actions are {ACTIONS}. A thing is a player, or an asset's name."
            ));
        }
    };
    let target = if let Request::Hit { target } = wanted {
        Some((target, world.describe(target)))
    } else {
        None
    };
    let before = target
        .as_ref()
        .and_then(|(target, _)| health(world, *target));
    request(host, world, player, wanted)
        .map_err(|refusal| format!("Refused ({}): {refusal}", refusal.code.name()))?;
    Ok(match target.zip(before) {
        Some(((target, described), before)) => {
            format!(
                "{} hit {described}: {before} → {}",
                world.player_name(player),
                health(world, target).unwrap_or(0)
            )
        }
        None if world
            .player(player)
            .is_some_and(|player| player.action.is_some()) =>
        {
            "Begun.".into()
        }
        None => "Done.".into(),
    })
}

/// The player called `wanted`, or the nearest usable thing whose asset's name starts so.
fn nearest(
    state: &State,
    player: PlayerId,
    kinds: &[Kind],
    wanted: &str,
    action: &str,
) -> Result<Handle, String> {
    if let Some(other) = state.find_player(wanted).filter(|_| kinds.len() > 1) {
        return Ok(other.into());
    }
    let center = state.position(player).unwrap_or_default();
    let suits = |&thing: &Handle| {
        let named = state.asset_of(thing).map_or(wanted.is_empty(), |asset| {
            state
                .content
                .info(asset)
                .name
                .to_lowercase()
                .starts_with(&wanted.to_lowercase())
        });
        let usable = |id| {
            state.standing(id).is_some_and(|(_, asset)| {
                !wanted.is_empty() || asset.forage == (action == "forage")
            })
        };
        named && thing.id().is_none_or(usable)
    };
    let found = SEARCH_METRES.into_iter().find_map(|radius| {
        let things = kinds
            .iter()
            .flat_map(|&kind| state.around(kind, center, radius))
            .filter(suits);
        let measured = things
            .filter_map(|thing| Some((state.position(thing)?.distance(center), thing)))
            .filter(|(distance, _)| *distance <= radius);
        measured.min_by(|a, b| a.0.total_cmp(&b.0))
    });
    found.map(|(_, thing)| thing).ok_or_else(|| match wanted {
        "" => format!("There is nothing to {action}."),
        _ => {
            let names = state
                .content
                .resources()
                .map(|(_, asset)| &asset.info.name)
                .chain(state.content.nodes().map(|(_, asset)| &asset.info.name));
            format!(
                "There is nothing called {wanted:?} to {action}{}",
                did_you_mean(
                    wanted,
                    names.filter(|name| !name.eq_ignore_ascii_case(wanted))
                )
            )
        }
    })
}

/// A target's health or, of a node, its harvests left.
fn health(state: &State, target: Handle) -> Option<u32> {
    match target.kind {
        Kind::Resource => state.resource_health(target.id()?).map(u32::from),
        Kind::Player => Some(state.player(target.id()?)?.vitals.health.into()),
        Kind::Barricade => state
            .barricade(target.id()?)
            .map(|(barricade, asset)| barricade.health(asset).into()),
        _ => state
            .node(target.id()?)
            .map(|(node, asset)| node.remaining(asset)),
    }
}

fn status(state: &State, id: PlayerId) -> Result<String, String> {
    let player = state.player(id).ok_or("They are offline.")?;
    let stack = |(slot, stack): (u8, &crate::sim::player::Stack)| {
        let held = if player.inventory.selected() == Some(slot) {
            " (held)"
        } else {
            ""
        };
        format!(
            "{} {}{held}",
            stack.count,
            state.content.info(stack.item).name
        )
    };
    let (vitals, carried) = (
        player.vitals,
        player.inventory.slots().map(stack).collect::<Vec<_>>(),
    );
    Ok(format!(
        "{} at {}: health {}, food {}, water {}, virus {}, xp {}\nCarries: {}",
        player.name,
        point(player.position),
        vitals.health,
        vitals.food,
        vitals.water,
        vitals.virus,
        player.xp,
        if carried.is_empty() {
            "nothing".into()
        } else {
            carried.join(", ")
        },
    ))
}
