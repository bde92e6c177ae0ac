//! Playing from the console: bringing a player online, and acting as them.

use std::sync::LazyLock;

use glam::Vec3;

use super::pieces::describe_piece;
use super::world::{parse_place, point};
use super::{Context, Entry};
use crate::content::AssetId;
use crate::lua::access;
use crate::lua::commands::{Type, find_asset, find_player, request, unknown_asset};
use crate::sim::World;
use crate::sim::container::{Holder, Slots};
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::request::{Console, Request};
use crate::sim::state::State;
use crate::text::did_you_mean;

/// A target is looked for within each of these in turn.
const SEARCH_METRES: [f32; 3] = [16.0, 256.0, f32::INFINITY];
const BESIDE_METRES: f32 = 0.9;

pub(super) const COMMANDS: &[Entry] = &[
    (
        "join name:name",
        "Brings a player online without a client",
        join,
    ),
    ("leave player", "Takes a player offline", leave),
    (
        "as player action? target:text?",
        "Acts as a player, on the nearest target unless one is named; `as <player>` lists the \
         actions",
        act,
    ),
];

/// What may follow `as <player>`.
pub(super) static ACTIONS: LazyLock<String> = LazyLock::new(|| {
    let mut usages = vec!["status", "goto [thing]", "equip <item>"];
    usages.extend(Request::FORMS.iter().filter_map(|form| form.console));
    usages.join(", ")
});

/// One `as` command.
struct Line<'a> {
    state: &'a State,
    player: PlayerId,
    action: &'a str,
    rest: &'a str,
}

impl Console for Line<'_> {
    fn state(&self) -> &State {
        self.state
    }

    fn player(&self) -> PlayerId {
        self.player
    }

    fn text(&self) -> &str {
        self.rest
    }

    fn nearest(&self, kinds: &[Kind]) -> Result<Handle, String> {
        nearest(self.state, self.player, kinds, self.rest, self.action)
    }

    fn other_player(&self) -> Result<PlayerId, String> {
        find_player(self.state, self.rest)
    }

    fn place(&self) -> Result<Vec3, String> {
        parse_place(self.state, self.rest)
    }
}

fn join(context: &mut Context<'_>) -> Result<String, String> {
    let name = context.args.word("name").unwrap_or_default();
    let player = access::join(context.host, context.world, name, "en", None)
        .map_err(|refusal| refusal.message)?;
    let name = context.world.player_name(player);
    let Some(position) = context.world.position(player) else {
        return Err(format!("{name} joined, and a mod took them offline."));
    };
    Ok(format!(
        "{name} is online at {}. Act as them with `as {name} …`.",
        point(position)
    ))
}

fn leave(context: &mut Context<'_>) -> Result<String, String> {
    let player = context.args.get("player", context.world)?;
    let name = context.world.player_name(player);
    context.log(&format!("took {name} offline"));
    let message = "An operator took you offline.".into();
    access::disconnect(context.host, context.world, player, message);
    Ok(format!("{name} is offline."))
}

fn act(context: &mut Context<'_>) -> Result<String, String> {
    let Context {
        host, world, args, ..
    } = context;
    let player: PlayerId = args.get("player", world)?;
    let rest = args.word("target").unwrap_or_default();
    let action = args.word("action").unwrap_or_default().to_lowercase();
    let wanted = match action.as_str() {
        "status" => return status(world, player),
        "goto" => return go_to(world, player, rest),
        "equip" => return equip(world, player, rest),
        "eat" => Request::Consume,
        action => read_request(&Line {
            state: world,
            player,
            action,
            rest,
        })?,
    };
    let shows_container = matches!(wanted, Request::Use { .. } | Request::MoveItem { .. });
    let works_piece = matches!(
        wanted,
        Request::Use { .. } | Request::Write { .. } | Request::Siphon { .. }
    );
    let worked = wanted.target().filter(|_| works_piece).and_then(Handle::id);
    let struck = wanted
        .target()
        .filter(|_| matches!(wanted, Request::Hit { .. }));
    // Described beforehand, since the hit may destroy it.
    let before =
        struck.and_then(|target| Some((world.describe(target), world.health_left(target)?)));
    request(host, world, player, wanted)
        .map_err(|refusal| format!("Refused ({}): {refusal}", refusal.code.name()))?;
    if let Some((target, (described, before))) = struck.zip(before) {
        let name = world.player_name(player);
        let after = world.health_left(target).unwrap_or(0);
        return Ok(format!("{name} hit {described}: {before} → {after}"));
    }
    if let Some(piece) = worked.and_then(|id| describe_piece(world, id)) {
        return Ok(piece);
    }
    if shows_container && let Some(opened) = describe_opened(world, player) {
        return Ok(opened);
    }
    let has_begun = world
        .player(player)
        .is_some_and(|player| player.action.is_some());
    Ok(if has_begun { "Begun." } else { "Done." }.into())
}

fn read_request(line: &Line<'_>) -> Result<Request, String> {
    // So that the protocol's `pick_up` and Lua's `pickUp` are the console's `pickup` too.
    let word = line.action.replace('_', "");
    match Request::FORMS
        .iter()
        .find(|form| form.console_word() == Some(&word))
    {
        Some(form) => (form.from_console)(line),
        None => Err(format!(
            "The actions are {}. A thing is a player, or an asset's name.",
            *ACTIONS
        )),
    }
}

fn go_to(state: &mut State, player: PlayerId, wanted: &str) -> Result<String, String> {
    let kinds = [Kind::Resource, Kind::Node, Kind::Barricade, Kind::Drop];
    let target = nearest(state, player, &kinds, wanted, "goto")?;
    let (Some(shape), Some(at)) = (state.shape(target), state.position(target)) else {
        return Err("It is gone.".into());
    };
    // The point nearest to somewhere far west is on its edge, whatever its shape.
    let west_side = shape.nearest_point(at - Vec3::X * 1e3);
    let Vec3 { x, z, .. } = west_side - Vec3::X * BESIDE_METRES;
    state.teleport(player, Vec3::new(x, state.ground_height(x, z), z));
    Ok(format!(
        "{} stands beside {}.",
        state.player_name(player),
        state.describe(target)
    ))
}

fn equip(state: &mut World, player: PlayerId, wanted: &str) -> Result<String, String> {
    let wanted = wanted.trim_matches('"');
    let item = match find_asset(&state.content, Type::Item, wanted)? {
        _ if wanted.is_empty() => None,
        Some(AssetId::Item(item)) => Some(item),
        _ => return Err(unknown_asset(&state.content, Type::Item, wanted)),
    };
    let had_it = state.request_equip(player, item);
    if had_it.map_err(|refusal| format!("Refused ({}): {refusal}", refusal.code.name()))? {
        Ok("Done.".into())
    } else {
        Err(format!("{} has no {wanted}.", state.player_name(player)))
    }
}

/// The player called `wanted`, or the nearest usable thing whose name or display name starts so.
fn nearest(
    state: &State,
    player: PlayerId,
    kinds: &[Kind],
    wanted: &str,
    action: &str,
) -> Result<Handle, String> {
    let wanted = wanted.trim_matches('"');
    if let Some(other) = state.find_player(wanted).filter(|_| kinds.len() > 1) {
        return Ok(other.into());
    }
    let center = state.position(player).unwrap_or_default();
    let start = wanted.to_lowercase();
    let suits = |&thing: &Handle| {
        let named = state.asset_of(thing).map_or(wanted.is_empty(), |asset| {
            let info = state.content.info(asset);
            let names = [&info.name, &info.display_name];
            names
                .iter()
                .any(|name| name.to_lowercase().starts_with(&start))
        });
        // With no name given, `forage` looks only for what can be foraged, and other actions pass
        // over that.
        let usable = |id| {
            state.standing(id).is_some_and(|(_, asset)| {
                !wanted.is_empty() || asset.forage == (action == "forage")
            })
        };
        named && thing.id().is_none_or(usable)
    };
    // Near circles first, since the last one goes through the whole world.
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
                    // The name may be right, with no such thing standing.
                    names.filter(|name| !name.eq_ignore_ascii_case(wanted))
                )
            )
        }
    })
}

fn status(state: &State, id: PlayerId) -> Result<String, String> {
    let player = state.player(id).ok_or("They are offline.")?;
    let vitals = player.vitals;
    let mut text = format!(
        "{} at {}: health {}, food {}, water {}, virus {}, xp {}\nCarries: {}",
        player.name,
        point(player.position),
        vitals.health,
        vitals.food,
        vitals.water,
        vitals.virus,
        player.xp,
        contents(state, Holder::Player(id), player.inventory.selected()),
    );
    if let Some(opened) = describe_opened(state, id) {
        text += &format!("\n{opened}");
    }
    Ok(text)
}

fn describe_opened(state: &State, player: PlayerId) -> Option<String> {
    let holder = state.opened(player)?;
    let title = state.title_of(holder)?;
    Some(format!(
        "{title} is open, and holds: {}",
        contents(state, holder, None)
    ))
}

fn contents(state: &State, holder: Holder, held: Option<u8>) -> String {
    let mut stacks = Vec::new();
    for (slot, stack) in state.slots_of(holder).into_iter().flat_map(Slots::iter) {
        let mut text = format!("{} {}", stack.count, state.content.info(stack.item).name);
        if let Some(label) = stack.label() {
            text += &format!(" {label:?}");
        }
        if state.content.item(stack.item).fuel.is_some() {
            text += &format!(" with {} fuel", stack.details().fuel);
        }
        if held.map(u16::from) == Some(slot) {
            text += " (held)";
        }
        stacks.push(text);
    }
    if stacks.is_empty() {
        "nothing".into()
    } else {
        stacks.join(", ")
    }
}
