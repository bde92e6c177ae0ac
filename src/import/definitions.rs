//! Which of an asset file's keys make which part of a definition.

use super::keys::Keys;
use super::{asset_type, blueprints, workings};
use crate::content::*;

/// The blade of the game's pickaxe.
const PICKAXE_BLADE: u8 = 2;
/// Between the strokes of a repair tool that works for as long as it is held.
const REPEATED_SECONDS: f32 = 0.1;

pub(super) fn resource(keys: Keys<'_>, info: AssetInfo, content: &Content) -> ResourceAsset {
    let base = ResourceAsset::default();
    let reward_min = keys.whole("Reward_Min").unwrap_or(base.reward_min);
    let mut resource = ResourceAsset {
        info,
        health: keys.whole("Health").unwrap_or(0),
        reset: keys.amount("Reset").unwrap_or(0.0),
        reward_table: reference(keys, "Reward_ID", |id| content.find_loot(id)),
        reward_min,
        reward_max: keys
            .whole("Reward_Max")
            .unwrap_or(base.reward_max)
            .max(reward_min),
        reward_xp: keys.whole("Reward_XP").unwrap_or(0),
        log: reference(keys, "Log", |id| content.find_item(id)),
        stick: reference(keys, "Stick", |id| content.find_item(id)),
        forage: keys.flag("Forage"),
        forage_xp: keys
            .whole("Forage_Reward_Experience")
            .unwrap_or(base.forage_xp),
        debris: !keys.flag("No_Debris"),
        holiday: keys.word("Holiday_Restriction").unwrap_or_default(),
        blade: keys.whole("BladeID").unwrap_or(0),
        vulnerable_to_fists: keys.boolean("Vulnerable_To_Fists").unwrap_or(false),
        vulnerable_to_all_melee: keys
            .boolean("Vulnerable_To_All_Melee_Weapons")
            .unwrap_or(false),
        effect: effect(keys).map(str::to_owned),
        ..base
    };
    resource
        .info
        .tags
        .extend(resource_tag(&resource).map(str::to_owned));
    resource
}

/// The files call them all `Resource`, so the tag goes by how one is gathered.
fn resource_tag(resource: &ResourceAsset) -> Option<&'static str> {
    if resource.forage || resource.info.name.to_lowercase().contains("bush") {
        Some("bush")
    } else if resource.blade == PICKAXE_BLADE {
        Some("rock")
    } else if resource.blade == 0 {
        Some("tree")
    } else {
        None
    }
}

pub(super) fn item(keys: Keys<'_>, info: AssetInfo, content: &Content) -> ItemAsset {
    let useable = asset_type::useable(keys.text("Useable").unwrap_or_default());
    let base = ItemAsset::default();
    let is_gear = info.tags.iter().any(|tag| asset_type::is_gear(tag));
    ItemAsset {
        stack: is_gear.then_some(1),
        quality_min: keys.whole("Quality_Min").unwrap_or(base.quality_min),
        quality_max: keys.whole("Quality_Max").unwrap_or(base.quality_max),
        pro: keys.flag("Pro"),
        proof_radiation: keys.flag("Proof_Radiation"),
        tool: None,
        // The game spells it so.
        consumable: (useable == "consumeable").then(|| consumable(keys, content)),
        refill: (useable == "refill").then(|| refill(keys)),
        melee: (useable == "melee").then(|| melee(keys)),
        barricade: (useable == "barricade")
            .then(|| workings::with_workings(barricade(keys, &info.name), keys, content)),
        fuel: (useable == "fuel").then(|| workings::fuel_can(keys)),
        fertilizer: (useable == "grower").then(Fertilizer::default),
        detonator: (useable == "detonator").then(Detonator::default),
        info,
    }
}

/// What an object holds, if it is a well or a pump.
pub(super) fn source(keys: Keys<'_>) -> Option<SourceAsset> {
    let fuel = match keys.text("Interactability")?.trim().to_lowercase().as_str() {
        "water" => false,
        "fuel" => true,
        _ => return None,
    };
    Some(SourceAsset {
        fuel,
        capacity: keys.whole("Interactability_Resource").unwrap_or(0),
        reset: keys.number("Interactability_Reset").unwrap_or(0.0),
    })
}

/// What a legacy id points at. One that points nowhere gets a warning.
pub(super) fn reference<T>(
    keys: Keys<'_>,
    key: &str,
    find: impl Fn(u16) -> Result<T, LookupError>,
) -> Option<T> {
    find(keys.id(key)?)
        .map_err(|error| keys.warn(key, format!("yields nothing: {error}")))
        .ok()
}

/// The id or GUID of the effect under `Explosion`, unless it is zero.
fn effect(keys: Keys<'_>) -> Option<&str> {
    keys.text("Explosion")
        .map(str::trim)
        .filter(|effect| effect.contains(|c| !"0-".contains(c)))
}

fn consumable(keys: Keys<'_>, content: &Content) -> Consumable {
    let stat = |key| keys.whole(key).unwrap_or(0);
    let amount = |key| keys.amount(key).unwrap_or(0.0);
    let reward_min = keys.whole("Min_Item_Rewards").unwrap_or(0);
    Consumable {
        health: stat("Health"),
        food: stat("Food"),
        water: stat("Water"),
        virus: stat("Virus"),
        disinfectant: stat("Disinfectant"),
        energy: stat("Energy"),
        vision: stat("Vision"),
        oxygen: keys.whole("Oxygen").unwrap_or(0),
        warmth: keys.whole("Warmth").unwrap_or(0),
        experience: keys.whole("Experience").unwrap_or(0),
        // These two flags mean that it cures, not that it causes.
        bleeding: if keys.flag("Bleeding") {
            Bleeding::Heal
        } else {
            keys.word("Bleeding_Modifier").unwrap_or_default()
        },
        bones: if keys.flag("Broken") {
            Bones::Heal
        } else {
            keys.word("Bones_Modifier").unwrap_or_default()
        },
        aid: keys.flag("Aid"),
        delete_after_use: keys.boolean("Should_Delete_After_Use").unwrap_or(true),
        reward_table: reference(keys, "Item_Reward_Spawn_ID", |id| content.find_loot(id)),
        reward_min,
        reward_max: keys.whole("Max_Item_Rewards").unwrap_or(0).max(reward_min),
        // No flag marks an explosive: having an explosion effect makes it one.
        explosion: effect(keys).map(|_| Explosive {
            radius: amount("Range"),
            player_damage: amount("Player_Damage"),
            resource_damage: amount("Resource_Damage"),
            barricade_damage: amount("Barricade_Damage"),
        }),
        ..Consumable::default()
    }
}

fn refill(keys: Keys<'_>) -> Refill {
    let clean = |key| keys.number(key).unwrap_or(0.0);
    Refill {
        clean_health: clean("Clean_Health"),
        clean_food: clean("Clean_Food"),
        // `Water` is this key's older name.
        clean_water: keys.number("Clean_Water").unwrap_or_else(|| clean("Water")),
        clean_virus: clean("Clean_Virus"),
        clean_stamina: clean("Clean_Stamina"),
        clean_oxygen: clean("Clean_Oxygen"),
        salty_health: keys.number("Salty_Health"),
        salty_food: keys.number("Salty_Food"),
        salty_water: keys.number("Salty_Water"),
        salty_virus: keys.number("Salty_Virus"),
        salty_stamina: keys.number("Salty_Stamina"),
        salty_oxygen: keys.number("Salty_Oxygen"),
        dirty_health: keys.number("Dirty_Health"),
        dirty_food: keys.number("Dirty_Food"),
        dirty_water: keys.number("Dirty_Water"),
        dirty_virus: keys.number("Dirty_Virus"),
        dirty_stamina: keys.number("Dirty_Stamina"),
        dirty_oxygen: keys.number("Dirty_Oxygen"),
        ..Refill::default()
    }
}

fn melee(keys: Keys<'_>) -> Melee {
    let amount = |key| keys.amount(key).unwrap_or(0.0);
    let blades = match keys.whole::<u8>("BladeIDs").unwrap_or(0) {
        0 => vec![keys.whole("BladeID").unwrap_or(0)],
        count => (0..count)
            .map(|index| keys.whole(&format!("BladeID_{index}")).unwrap_or(0))
            .collect(),
    };
    let repair = keys.flag("Repair");
    Melee {
        range: amount("Range"),
        resource_damage: amount("Resource_Damage"),
        barricade_damage: amount("Barricade_Damage"),
        player_damage: amount("Player_Damage"),
        durability: amount("Durability").min(1.0),
        wear: keys.whole("Wear").unwrap_or(0),
        invulnerable: keys.flag("Invulnerable"),
        blades,
        repair,
        use_time: if repair && keys.flag("Repeated") {
            REPEATED_SECONDS
        } else {
            Melee::default().use_time
        },
    }
}

fn barricade(keys: Keys<'_>, name: &str) -> BarricadeAsset {
    let base = BarricadeAsset::default();
    let build = keys.word("Build").unwrap_or(base.build);
    let is_storage = matches!(build, Build::Storage | Build::StorageWall);
    BarricadeAsset {
        build,
        slots: is_storage.then(|| storage_slots(keys)),
        station: blueprints::stations(keys, "PlaceableProvidesCraftingTags").unwrap_or_default(),
        locked: keys.flag("Locked"),
        can_be_opened: keys.boolean("Can_Players_Open").unwrap_or(true),
        drops_contents: !keys
            .boolean("Delete_Contained_Items_On_Destroy")
            .unwrap_or(false),
        health: keys.whole("Health").unwrap_or(0),
        range: keys.amount("Range").unwrap_or(0.0),
        radius: keys.amount("Radius").unwrap_or(0.0),
        offset: keys.number("Offset").unwrap_or(0.0),
        vulnerable: keys.flag("Vulnerable"),
        can_be_damaged: keys.boolean("Can_Be_Damaged").unwrap_or(true),
        proof_explosion: keys.flag("Proof_Explosion"),
        armor_tier: keys
            .word("Armor_Tier")
            // The game's own default goes by the asset's name.
            .unwrap_or(if name.contains("Metal") {
                ArmorTier::High
            } else {
                ArmorTier::Low
            }),
        ignore_soil_restrictions: keys.flag("Ignore_Soil_Restrictions"),
        bypass_claim: keys.boolean("Bypass_Claim"),
        allow_on_vehicle: keys.boolean("Allow_Placement_On_Vehicle"),
        allow_in_clip_volumes: keys.boolean("Allow_Placement_Inside_Clip_Volumes"),
        unpickupable: keys.flag("Unpickupable"),
        unsalvageable: keys.flag("Unsalvageable"),
        bypass_pickup_ownership: keys.boolean("Bypass_Pickup_Ownership"),
        source: keys.word("Source").unwrap_or(base.source),
        capacity: keys.whole("Resource").unwrap_or(0),
        ..base
    }
}

/// The game's grid, as plain slots.
fn storage_slots(keys: Keys<'_>) -> u16 {
    let side = |key| u16::from(keys.whole::<u8>(key).unwrap_or(1).max(1));
    let slots = side("Storage_X") * side("Storage_Y");
    if slots > MAX_SLOTS {
        keys.warn(
            "Storage_X",
            format!("makes {slots} slots; it gets {MAX_SLOTS}"),
        );
    }
    slots.min(MAX_SLOTS)
}
