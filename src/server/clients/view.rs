//! What clients may know of the world, as JSON.

use glam::Vec3;
use serde::Serialize;
use serde_json::{Value, json};

use super::protocol::json;
use crate::content::{AssetInfo, ItemAsset, ItemId, NodeAssetId, ResourceAssetId};
use crate::server::net::map_bounds;
use crate::sim::building::{CLAIM_METRES, SAFEZONE_METRES};
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::scenery::{Material, SlotKind, VolumeKind};
use crate::sim::state::State;
use crate::sim::water::WaterType;

#[derive(Serialize)]
struct Thing<'a> {
    kind: Kind,
    id: u64,
    position: Vec3,
    #[serde(flatten)]
    detail: Detail<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Player {
        name: &'a str,
        health: u8,
        held: Option<ItemId>,
    },
    Resource {
        asset: ResourceAssetId,
        health: u16,
    },
    Drop {
        asset: ItemId,
        count: u32,
    },
    Node {
        asset: NodeAssetId,
        remaining: u32,
    },
    Barricade {
        asset: ItemId,
        rotation: Vec3,
        health: u16,
        owner: Option<&'a str>,
        amount: u16,
    },
    Vehicle {
        size: Vec3,
        rotation: Vec3,
        seats: u8,
    },
    WaterObject {
        size: Vec3,
        amount: u16,
        capacity: u16,
        broken: bool,
    },
    Volume {
        size: Vec3,
        rotation: Vec3,
        volume: VolumeKind,
        water_type: WaterType,
        material: Material,
    },
    Solid {
        size: Vec3,
        rotation: Vec3,
        slot: Option<SlotKind>,
        material: Material,
    },
}

/// A thing, unless it is gone, out of season or without its asset.
pub(super) fn thing(state: &State, handle: Handle) -> Option<String> {
    let position = state.position(handle).filter(|_| {
        state
            .asset_of(handle)
            .is_none_or(|asset| !state.content.info(asset).missing)
    })?;
    let detail = match handle.kind {
        Kind::Player => {
            let player = state.player(handle.id()?)?;
            Detail::Player {
                name: &player.name,
                health: player.vitals.health,
                held: player.inventory.in_hand().map(|stack| stack.item),
            }
        }
        Kind::Resource => {
            let (resource, asset) = state
                .resource(handle.id()?)
                .filter(|(_, asset)| state.in_season(asset))?;
            Detail::Resource {
                asset: resource.asset,
                health: resource.health(asset),
            }
        }
        Kind::Drop => state.drops.get(handle.id()?).map(|drop| Detail::Drop {
            asset: drop.stack.item,
            count: drop.stack.count,
        })?,
        Kind::Node => state.node(handle.id()?).map(|(node, asset)| Detail::Node {
            asset: node.asset,
            remaining: node.remaining(asset),
        })?,
        Kind::Barricade => {
            let (row, asset) = state.barricade(handle.id()?)?;
            Detail::Barricade {
                asset: row.asset,
                rotation: row.rotation,
                health: row.health(asset),
                owner: row.owner.as_deref(),
                amount: row.amount,
            }
        }
        Kind::Vehicle => state
            .vehicles
            .get(handle.id()?)
            .map(|row| Detail::Vehicle {
                size: row.frame.size,
                rotation: row.frame.rotation,
                seats: row.seats,
            })?,
        Kind::WaterObject => {
            let row = state.water_objects.get(handle.id()?)?;
            Detail::WaterObject {
                size: row.size,
                amount: row.amount,
                capacity: row.capacity,
                broken: row.broken,
            }
        }
        Kind::Volume => {
            let row = state.volumes.get(handle.id()?)?;
            Detail::Volume {
                size: row.frame.size,
                rotation: row.frame.rotation,
                volume: row.kind,
                water_type: row.water_type,
                material: row.material,
            }
        }
        Kind::Solid => {
            let row = state.solids.get(handle.id()?)?;
            Detail::Solid {
                size: row.frame.size,
                rotation: row.frame.rotation,
                slot: row.slot,
                material: row.material,
            }
        }
        Kind::ItemAsset | Kind::ResourceAsset | Kind::NodeAsset => return None,
    };
    let in_centimetres = (position * 100.0).round() / 100.0;
    Some(json(&Thing {
        kind: handle.kind,
        id: handle.number,
        position: in_centimetres,
        detail,
    }))
}

/// What only the player themselves may know.
pub(super) fn you(state: &State, id: PlayerId) -> Option<String> {
    #[derive(Serialize)]
    struct Slot {
        slot: u8,
        asset: ItemId,
        count: u32,
        quality: u8,
        water_type: WaterType,
    }
    #[derive(Serialize)]
    struct You<'a> {
        account: &'a str,
        position: Vec3,
        vitals: crate::Vitals,
        xp: u32,
        reputation: i32,
        action: Option<&'static str>,
        vehicle: Option<crate::VehicleId>,
        selected: Option<u8>,
        slots: Vec<Slot>,
    }
    let player = state.player(id)?;
    let slots = player.inventory.slots().map(|(slot, stack)| Slot {
        slot,
        asset: stack.item,
        count: stack.count,
        quality: stack.quality,
        water_type: stack.water,
    });
    Some(json(&You {
        account: &player.account,
        position: player.position,
        vitals: player.vitals,
        xp: player.xp,
        reputation: player.reputation,
        action: player.action.map(|action| action.deed.name()),
        vehicle: player.vehicle,
        selected: player.inventory.selected(),
        slots: slots.collect(),
    }))
}

/// The map and the assets. An asset's number is its place in its list.
pub(super) fn world(state: &State) -> String {
    let (content, (min, max)) = (&state.content, map_bounds(&state.map));
    let resources = content.resources.all().map(|(_, asset)| {
        named(
            &asset.info,
            json!({ "health": asset.health, "forage": asset.forage, "size": asset.size() }),
        )
    });
    let nodes = content.nodes.all().map(|(_, asset)| {
        named(&asset.info, json!({ "harvests": asset.harvests, "size": asset.size, "by_holding": asset.hold_time.is_some(), "action_text": asset.action_text }))
    });
    let map = json!({ "name": state.map.name, "min": min, "max": max, "sea_level": state.site.sea_level, "spawns": state.map.spawns.iter().map(|spawn| spawn.position).collect::<Vec<_>>() });
    let rules = json!({ "max_speed": state.rules.max_speed, "claim_radius": CLAIM_METRES, "safezone_radius": SAFEZONE_METRES, "spawn_radius": state.map.spawn_radius });
    let items: Vec<_> = content.items.all().map(|(_, asset)| item(asset)).collect();
    json!({ "type": "world", "map": map, "rules": rules, "items": items, "resources": resources.collect::<Vec<_>>(), "nodes": nodes.collect::<Vec<_>>() }).to_string()
}

fn item(asset: &ItemAsset) -> Value {
    let uses = [
        ("consume", asset.consumable.is_some()),
        (
            "aid",
            asset
                .consumable
                .as_ref()
                .is_some_and(|consumable| consumable.aid),
        ),
        ("hit", asset.melee.is_some()),
        ("refill", asset.refill.is_some()),
        ("place", asset.barricade.is_some()),
    ];
    let uses: Vec<_> = uses
        .into_iter()
        .filter_map(|(name, applies)| applies.then_some(name))
        .collect();
    let barricade = asset
        .barricade
        .as_ref()
        .map(|asset| json!({ "build": asset.build, "size": asset.size, "health": asset.health }));
    named(&asset.info, json!({ "uses": uses, "barricade": barricade }))
}

fn named(info: &AssetInfo, mut rest: Value) -> Value {
    (rest["name"], rest["display_name"], rest["tags"]) =
        (json!(info.name), json!(info.display_name), json!(info.tags));
    rest
}
