//! Finding the player or asset that somebody has typed.

use std::sync::Arc;

use super::args::{shown, split_quoted};
use super::param::Type;
use crate::content::{AssetId, AssetRef, Content};
use crate::sim::ids::PlayerId;
use crate::sim::player::{MAX_NAME_CHARS, is_player_id};
use crate::sim::state::State;
use crate::text::{did_you_mean, nearest};

/// A question names this many of those who could be meant.
const MAX_OFFERED: usize = 5;
/// A slip is compared with this many names, so that typing one stays cheap on a crowded server.
const MAX_COMPARED: usize = 1000;

/// The online player with this id or name, or the only one whose name starts so.
pub(crate) fn find_player(state: &State, written: &str) -> Result<PlayerId, String> {
    let written = plausible_name(written)?;
    // The whole name of somebody who is offline must not pick another player.
    if let Some(account) = state.account(written) {
        let player = state.find_player(&account.id);
        return player.ok_or_else(|| format!("{} is not online.", account.name));
    }
    let starts_so = |id: &PlayerId| {
        let player = state.player(*id);
        player.is_some_and(|player| starts_with(&player.name, written))
    };
    let found: Vec<PlayerId> = state.online_players().filter(starts_so).collect();
    only_one(state, written, &found, "is online")
}

/// The id of the player, online or not, with this id or name, or the only one whose name starts so.
pub(super) fn find_account(state: &State, written: &str) -> Result<Arc<str>, String> {
    let written = plausible_name(written)?;
    if let Some(account) = state.account(written) {
        return Ok(account.id);
    }
    let found = Vec::from_iter(state.players_starting_with(written));
    let player = only_one(state, written, &found, "has played here")?;
    let player = state.players.get(player).ok_or("They are gone.")?;
    Ok(player.account.clone())
}

/// The name of a player whom `written` may be a slip for.
pub(crate) fn similar_name<'a>(state: &'a State, written: &str) -> Option<&'a str> {
    let name_of = |id| Some(state.players.get(id)?.name.as_str());
    let lookalike = state.lookalike(written).map(|player| player.name.as_str());
    let online = state.online_players().take(MAX_COMPARED);
    lookalike
        .or_else(|| nearest(written, online.filter_map(name_of)))
        .or_else(|| name_of(state.players_starting_with(written).pop_first()?))
}

/// The asset with this name, id or GUID, or else with this display name.
pub(crate) fn find_asset(
    content: &Content,
    kind: Type,
    written: &str,
) -> Result<Option<AssetId>, String> {
    let name = AssetRef::Name(written);
    for &kind in kinds_in(&kind) {
        let is_known = match kind {
            Type::Resource => content.resources.try_find(name),
            Type::Node => content.nodes.try_find(name),
            _ => content.items.try_find(name),
        };
        if let Some(index) = is_known.map_err(|error| error.to_string())? {
            return Ok(Some(asset_id(kind, index)));
        }
    }
    for kind in kinds_in(&kind) {
        let is_shown_so = |&asset: &AssetId| is_same(&content.info(asset).display_name, written);
        let found: Vec<AssetId> = assets_of(content, *kind).filter(is_shown_so).collect();
        match found[..] {
            [] => {}
            [asset] => return Ok(Some(asset)),
            _ => {
                let names = found.iter().map(|&asset| {
                    let info = content.info(asset);
                    match info.id {
                        Some(id) => format!("{} ({id})", info.name),
                        None => info.name.clone(),
                    }
                });
                let names = offer(names, found.len());
                return Err(format!("Several are called {}: {names}?", shown(written)));
            }
        }
    }
    Ok(None)
}

pub(crate) fn unknown_asset(content: &Content, kind: Type, written: &str) -> String {
    let assets = kinds_in(&kind)
        .iter()
        .flat_map(|&kind| assets_of(content, kind));
    let hint = did_you_mean(written, assets.map(|asset| &content.info(asset).name));
    let what = match kind {
        Type::Asset => "resource, node or item",
        kind => kind.name(),
    };
    format!("unknown {what} {}{hint}", shown(written))
}

/// Without its quotes. What is too long to be a name is turned away before any search.
fn plausible_name(written: &str) -> Result<&str, String> {
    let name = match split_quoted(written) {
        Some((inside, "")) => inside,
        _ => written,
    };
    if name.is_empty() {
        return Err("Name a player.".into());
    }
    if name.chars().nth(MAX_NAME_CHARS).is_some() {
        return Err(format!("Nobody is called {}.", shown(name)));
    }
    Ok(name)
}

fn only_one(
    state: &State,
    written: &str,
    found: &[PlayerId],
    presence: &str,
) -> Result<PlayerId, String> {
    match found {
        [player] => Ok(*player),
        [] if is_player_id(written) => Err(format!("Nobody has the id {written}.")),
        [] => {
            let hint = similar_name(state, written)
                .map_or(".".into(), |name| format!("; did you mean \"{name}\"?"));
            Err(format!("Nobody called {} {presence}{hint}", shown(written)))
        }
        _ => {
            let names = found.iter().map(|&player| state.player_name(player));
            Err(format!(
                "Several players' names start with {}: {}?",
                shown(written),
                offer(names, found.len())
            ))
        }
    }
}

fn offer(names: impl Iterator<Item = String>, count: usize) -> String {
    let mut offered: Vec<String> = names.take(MAX_OFFERED).collect();
    if count > MAX_OFFERED {
        offered.push("another".into());
    }
    let last = offered.pop().unwrap_or_default();
    format!("do you mean {} or {last}", offered.join(", "))
}

fn kinds_in(kind: &Type) -> &[Type] {
    match kind {
        Type::Asset => &[Type::Resource, Type::Node, Type::Item],
        kind => std::slice::from_ref(kind),
    }
}

fn assets_of(content: &Content, kind: Type) -> Box<dyn Iterator<Item = AssetId> + '_> {
    match kind {
        Type::Resource => Box::new(content.resources().map(|(id, _)| id.into())),
        Type::Node => Box::new(content.nodes().map(|(id, _)| id.into())),
        _ => Box::new(content.items().map(|(id, _)| id.into())),
    }
}

fn asset_id(kind: Type, index: u32) -> AssetId {
    match kind {
        Type::Resource => crate::content::ResourceAssetId::from_index(index).into(),
        Type::Node => crate::content::NodeAssetId::from_index(index).into(),
        _ => crate::content::ItemId::from_index(index).into(),
    }
}

fn lower_case(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase)
}

/// In any letter case, like the next. Both stop at the first difference, and copy nothing.
fn is_same(a: &str, b: &str) -> bool {
    lower_case(a).eq(lower_case(b))
}

fn starts_with(name: &str, start: &str) -> bool {
    let mut name = lower_case(name);
    lower_case(start).all(|c| name.next() == Some(c))
}
