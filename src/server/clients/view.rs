//! What clients may know of the world, as JSON.

mod belongings;
mod blueprints;

use glam::Vec3;
use serde::Serialize;
use serde_json::{Value, json};

use self::belongings::Belongings;
use super::map_view;
use super::protocol::json;
use crate::content::{AssetInfo, ItemAsset, NodeAsset, ResourceAsset};

use crate::sim::building::{CLAIM_METRES, SAFEZONE_METRES};
use crate::sim::clock::seconds;
use crate::sim::geometry::Region;
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::node::needs;
use crate::sim::state::State;

#[derive(Serialize)]
struct Thing<View> {
    kind: Kind,
    id: u64,
    position: Vec3,
    #[serde(flatten)]
    view: View,
}

/// A thing, unless it is gone, out of season or without its asset.
pub(super) fn thing(state: &State, handle: Handle) -> Option<String> {
    let position = state.position(handle)?;
    let asset = state.asset_of(handle);
    if asset.is_some_and(|asset| state.content.info(asset).missing) {
        return None;
    }
    Some(json(&Thing {
        kind: handle.kind,
        id: handle.number,
        position: rounded(position),
        view: state.view(handle)?,
    }))
}

/// To the centimetre, unless that is in another region: clients forget things by their region.
fn rounded(position: Vec3) -> Vec3 {
    let rounded = (position * 100.0).round() / 100.0;
    if Region::of(rounded) == Region::of(position) {
        rounded
    } else {
        position
    }
}

/// What only the player themselves may know.
pub(super) fn you(state: &State, id: PlayerId) -> Option<String> {
    #[derive(Serialize)]
    struct You<'a> {
        account: &'a str,
        group: Option<&'a str>,
        respawn_in: Option<f64>,
        position: Vec3,
        vitals: crate::Vitals,
        speed: f32,
        xp: u32,
        reputation: i32,
        action: Option<&'static str>,
        vehicle: Option<crate::VehicleId>,
        selected: Option<u8>,
        #[serde(flatten)]
        belongings: Belongings<'a>,
    }
    let player = state.player(id)?;
    Some(json(&You {
        account: &player.account,
        group: player.group.as_deref(),
        respawn_in: player
            .respawn_at
            .map(|tick| seconds(tick.saturating_sub(state.tick))),
        position: player.position,
        vitals: player.vitals,
        speed: state.speed(id),
        xp: player.xp,
        reputation: player.reputation,
        action: player.action.map(|action| action.deed.name()),
        vehicle: player.vehicle,
        selected: player.inventory.selected(),
        belongings: belongings::of(state, id),
    }))
}

/// The map and the assets. An asset's number is its place in its list.
pub(super) fn world(state: &State) -> String {
    let content = &state.content;
    let resources = content.resources.all().map(|(_, asset)| resource(asset));
    let nodes = content.nodes.all().map(|(_, asset)| node(asset));
    let map = map_view::map(state);
    let rules = json!({ "max_speed": state.rules.max_speed, "claim_radius": CLAIM_METRES, "safezone_radius": SAFEZONE_METRES, "spawn_radius": state.map.spawn_radius });
    let items: Vec<_> = content.items.all().map(|(_, asset)| item(asset)).collect();
    json!({ "type": "world", "map": map, "rules": rules, "items": items, "blueprints": blueprints::list(state), "resources": resources.collect::<Vec<_>>(), "nodes": nodes.collect::<Vec<_>>() }).to_string()
}

fn resource(asset: &ResourceAsset) -> Value {
    let fields = json!({
        "health": asset.health,
        "forage": asset.forage,
        "size": asset.size(),
        "blade": asset.blade,
        "by_fists": asset.vulnerable_to_fists,
        "by_any_melee": asset.vulnerable_to_all_melee,
    });
    named(&asset.info, fields)
}

fn node(asset: &NodeAsset) -> Value {
    let fields = json!({
        "harvests": asset.harvests,
        "size": asset.size,
        "by_holding": asset.hold_time.is_some(),
        "hits_per_harvest": asset.hits_per_harvest,
        "action_text": asset.action_text,
        "needs": (!asset.tools.is_empty()).then(|| needs(asset)),
    });
    named(&asset.info, fields)
}

fn item(asset: &ItemAsset) -> Value {
    let melee = asset.melee.as_ref().map(|melee| {
        json!({ "range": melee.range, "blades": melee.blades, "invulnerable": melee.invulnerable })
    });
    let barricade = asset.barricade.as_ref().map(|piece| {
        json!({
            "build": piece.build,
            "size": piece.size,
            "health": piece.health,
            "vulnerable": piece.vulnerable,
            "capacity": piece.capacity,
            "wire_range": piece.wire_range,
        })
    });
    let fields = json!({
        "uses": uses(asset),
        "stack": asset.stack_size(),
        "melee": melee,
        "barricade": barricade,
        "fuel_capacity": asset.fuel.as_ref().map(|can| can.capacity),
    });
    named(&asset.info, fields)
}

/// What an item can do in the hand.
fn uses(asset: &ItemAsset) -> Vec<&'static str> {
    let aids = asset.consumable.as_ref().is_some_and(|one| one.aid);
    let repairs = asset.melee.as_ref().is_some_and(|melee| melee.repair);
    let all = [
        ("consume", asset.consumable.is_some()),
        ("aid", aids),
        ("hit", asset.melee.is_some()),
        ("refill", asset.refill.is_some()),
        ("place", asset.barricade.is_some()),
        ("fuel", asset.fuel.is_some()),
        ("fertilize", asset.fertilizer.is_some()),
        ("detonate", asset.detonator.is_some()),
        ("repair", repairs),
    ];
    let applying = all.into_iter().filter(|&(_, applies)| applies);
    applying.map(|(name, _)| name).collect()
}

fn named(info: &AssetInfo, mut rest: Value) -> Value {
    (rest["name"], rest["display_name"], rest["tags"]) =
        (json!(info.name), json!(info.display_name), json!(info.tags));
    rest
}
