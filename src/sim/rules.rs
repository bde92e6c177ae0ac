//! The settings that tune the rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use crate::content::Holiday;

/// The `[rules]` table of `modgrove.toml`. Times are seconds, and an interval of 0 turns its effect
/// off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// Scales what felled resources drop.
    #[serde(deserialize_with = "not_negative")]
    pub resource_drops_multiplier: f32,
    /// Scales how long resources take to respawn.
    #[serde(deserialize_with = "not_negative")]
    pub resource_reset_multiplier: f32,
    /// The season whose resources are present.
    pub holiday: Holiday,
    /// The length of a day and night; 0 stops the sun.
    #[serde(deserialize_with = "not_negative")]
    pub day_length: f32,
    /// The game mode.
    pub mode: Mode,
    /// Time to lose one point of food.
    #[serde(deserialize_with = "not_negative")]
    pub hunger_interval: f32,
    /// Time to lose one point of water.
    #[serde(deserialize_with = "not_negative")]
    pub thirst_interval: f32,
    /// Time to lose one point of health by bleeding.
    #[serde(deserialize_with = "not_negative")]
    pub bleed_interval: f32,
    /// Time to lose one point of health for each of food, water and virus that is at 0.
    #[serde(deserialize_with = "not_negative")]
    pub starve_interval: f32,
    /// Time for stamina and oxygen to gain, and vision and warmth to lose, one point.
    #[serde(deserialize_with = "not_negative")]
    pub recovery_interval: f32,
    /// Time until a dead player respawns; with 0 they must ask.
    #[serde(deserialize_with = "not_negative")]
    pub respawn_delay: f32,
    /// Whether a dead player's inventory falls to the ground.
    pub drop_items_on_death: bool,
    /// Time until a drop disappears; 0 is never.
    #[serde(deserialize_with = "not_negative")]
    pub drop_lifetime: f32,
    /// The share of each region's item spawns that hold loot; 0 turns loot off.
    #[serde(deserialize_with = "chance")]
    pub loot_chance: f32,
    /// Time until a region makes up for the loot that it lacks.
    #[serde(deserialize_with = "not_negative")]
    pub loot_respawn_time: f32,
    /// Time until loot disappears; 0 is never.
    #[serde(deserialize_with = "not_negative")]
    pub loot_lifetime: f32,
    /// The chance that loot has quality 100.
    #[serde(deserialize_with = "chance")]
    pub loot_full_quality_chance: f32,
    /// How fast a client may move, in metres a second.
    #[serde(deserialize_with = "not_negative")]
    pub max_speed: f32,
    /// Whether barricades may ride on vehicles.
    pub build_on_vehicles: bool,
    /// Whether players other than admins may place freeform pieces.
    pub freeform_building: bool,
    /// Refusal messages by locale, then by code.
    pub hints: BTreeMap<String, BTreeMap<super::refusal::Code, String>>,
}

/// The game mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// The usual rules.
    Survival,
    /// No beds, building beside spawn points, and the map's arena spawns.
    Arena,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            resource_drops_multiplier: 1.0,
            resource_reset_multiplier: 1.0,
            holiday: Holiday::None,
            day_length: 3600.0,
            mode: Mode::Survival,
            hunger_interval: 30.0,
            thirst_interval: 24.0,
            bleed_interval: 2.0,
            starve_interval: 4.0,
            recovery_interval: 1.0,
            respawn_delay: 10.0,
            drop_items_on_death: false,
            drop_lifetime: 600.0,
            loot_chance: 0.35,
            loot_respawn_time: 100.0,
            loot_lifetime: 900.0,
            loot_full_quality_chance: 0.1,
            max_speed: 7.0,
            build_on_vehicles: true,
            freeform_building: true,
            hints: BTreeMap::new(),
        }
    }
}

impl Rules {
    /// The defaults, but vitals stay as they are set, the dead stay dead and no loot spawns.
    /// Scenarios start from these.
    pub fn without_drain() -> Rules {
        Rules {
            hunger_interval: 0.0,
            thirst_interval: 0.0,
            bleed_interval: 0.0,
            starve_interval: 0.0,
            recovery_interval: 0.0,
            respawn_delay: 0.0,
            loot_chance: 0.0,
            ..Rules::default()
        }
    }
}

fn not_negative<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let number = f32::deserialize(deserializer)?;
    if number >= 0.0 {
        Ok(number)
    } else {
        Err(serde::de::Error::custom(format!(
            "expected 0 or more, found {number}"
        )))
    }
}

fn chance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let number = f32::deserialize(deserializer)?;
    if (0.0..=1.0).contains(&number) {
        Ok(number)
    } else {
        Err(serde::de::Error::custom(format!(
            "expected 0 to 1, found {number}"
        )))
    }
}
