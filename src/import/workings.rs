//! The keys that say what a placed piece does, and those of the items that work on one.

use super::definitions::reference;
use super::keys::Keys;
use crate::content::{AssetRef, BarricadeAsset, Build, Content, FuelCan, MAX_WIRE_METRES};

pub(super) fn fuel_can(keys: Keys<'_>) -> FuelCan {
    FuelCan {
        capacity: keys.whole("Fuel").unwrap_or(0),
        starts_full: keys.boolean("Always_Spawn_Full").unwrap_or(false),
        delete_when_empty: keys.boolean("Delete_After_Filling_Target").unwrap_or(false),
        ..FuelCan::default()
    }
}

/// Adds the keys of the piece's build type.
pub(super) fn with_workings(
    mut piece: BarricadeAsset,
    keys: Keys<'_>,
    content: &Content,
) -> BarricadeAsset {
    piece.unrepairable = keys.flag("Unrepairable");
    read_remains(&mut piece, keys, content);
    match piece.build {
        Build::Farm => read_crop(&mut piece, keys, content),
        Build::Generator => read_generator(&mut piece, keys),
        Build::Oil => piece.capacity = keys.whole("Fuel_Capacity").unwrap_or(0),
        Build::Spike | Build::Wire => read_trap(&mut piece, keys),
        Build::Charge => read_damage(&mut piece, keys),
        Build::Sentry | Build::SentryFreeform => {
            piece.needs_power = keys.boolean("Requires_Power");
        }
        _ => {}
    }
    piece
}

fn read_crop(crop: &mut BarricadeAsset, keys: Keys<'_>, content: &Content) {
    crop.growth = keys.amount("Growth").unwrap_or(0.0);
    crop.grow = reference(keys, "Grow", |id| content.find_item(id));
    crop.harvest_xp = keys
        .whole("Harvest_Reward_Experience")
        .unwrap_or(crop.harvest_xp);
    crop.allow_fertilizer = keys.boolean("Allow_Fertilizer").unwrap_or(true);
    crop.skill_affects_yield = keys
        .boolean("Affected_By_Agriculture_Skill")
        .unwrap_or(true);
    if let Some(guid) = keys.guid("Grow_SpawnTable") {
        match content.find_loot(AssetRef::Guid(guid)) {
            Ok(table) => crop.grow_table = Some(table),
            Err(error) => keys.warn("Grow_SpawnTable", format!("yields nothing: {error}")),
        }
    }
}

fn read_generator(generator: &mut BarricadeAsset, keys: Keys<'_>) {
    generator.capacity = keys.whole("Capacity").unwrap_or(0);
    generator.burn = keys.amount("Burn").unwrap_or(0.0);
    let range = keys.amount("Wirerange").unwrap_or(0.0);
    if range > MAX_WIRE_METRES {
        keys.warn(
            "Wirerange",
            format!("is above {MAX_WIRE_METRES}, which is used instead"),
        );
    }
    generator.wire_range = range.min(MAX_WIRE_METRES);
}

fn read_trap(trap: &mut BarricadeAsset, keys: Keys<'_>) {
    read_damage(trap, keys);
    trap.breaks_legs = keys.flag("Broken");
    trap.explosive = keys.flag("Explosive");
    trap.setup_delay = keys.amount("Trap_Setup_Delay").unwrap_or(trap.setup_delay);
    trap.cooldown = keys.amount("Trap_Cooldown").unwrap_or(0.0);
    trap.needs_power = keys.boolean("Requires_Power");
}

fn read_damage(piece: &mut BarricadeAsset, keys: Keys<'_>) {
    piece.blast_radius = keys.amount("Range2").unwrap_or(0.0);
    piece.player_damage = keys.amount("Player_Damage").unwrap_or(0.0);
    piece.barricade_damage = keys.amount("Barricade_Damage").unwrap_or(0.0);
    piece.resource_damage = keys.amount("Resource_Damage").unwrap_or(0.0);
}

fn read_remains(piece: &mut BarricadeAsset, keys: Keys<'_>, content: &Content) {
    const KEY: &str = "Item_Dropped_On_Destroy";
    let Some(guid) = keys.guid(KEY) else {
        return;
    };
    // The one key may name an item or a spawn table.
    piece.drop_item = content.find_item(AssetRef::Guid(guid)).ok();
    piece.drop_table = content.find_loot(AssetRef::Guid(guid)).ok();
    if piece.drop_item.is_none() && piece.drop_table.is_none() {
        keys.warn(
            KEY,
            "yields nothing: no item or spawn table has that GUID".to_owned(),
        );
    }
    piece.drop_min = keys.whole("Min_Items_Dropped_On_Destroy").unwrap_or(0);
    piece.drop_max = keys
        .whole("Max_Items_Dropped_On_Destroy")
        .unwrap_or(0)
        .max(piece.drop_min);
}
