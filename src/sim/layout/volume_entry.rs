//! A volume, as `world.toml` and `world.addVolume` give it.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::entries::{Amount, Length, Point, Size};
use crate::sim::scenery::{Material, Volume, VolumeEffects, VolumeKind};
use crate::sim::state::State;
use crate::sim::water::WaterType;

const MAX_NAME_BYTES: usize = 64;

/// Keys that have either a size or a radius.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "VolumeKeys")]
pub(crate) struct VolumeEntry(VolumeKeys);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct VolumeKeys {
    kind: VolumeKind,
    center: Point,
    size: Option<Size>,
    radius: Option<Length>,
    height: Option<Length>,
    #[serde(default)]
    rotation: [f32; 3],
    #[serde(default, deserialize_with = "not_empty")]
    water_type: Option<WaterType>,
    material: Option<Material>,
    allow_building: Option<bool>,
    allow_beacons: Option<bool>,
    allow_weapons: Option<bool>,
    allow_damage: Option<bool>,
    block_players: Option<bool>,
    kill_players: Option<bool>,
    radiation: Option<Amount>,
    damage: Option<Amount>,
    full_suit: Option<bool>,
    name: Option<String>,
}

impl TryFrom<VolumeKeys> for VolumeEntry {
    type Error = String;

    fn try_from(keys: VolumeKeys) -> Result<VolumeEntry, String> {
        if keys
            .name
            .as_ref()
            .is_some_and(|name| name.len() > MAX_NAME_BYTES)
        {
            return Err(format!(
                "a name is at most {MAX_NAME_BYTES} bytes; shorten it"
            ));
        }
        let mistake = match (keys.size, keys.radius) {
            (None, None) => "the key \"size\" is missing; give that, or \"radius\" for a sphere",
            (Some(_), Some(_)) => "a volume takes \"size\" or \"radius\", not both",
            (Some(_), None) if keys.height.is_some() => {
                "\"height\" goes with \"radius\"; a box's height is the middle number of \"size\""
            }
            _ => return Ok(VolumeEntry(keys)),
        };
        Err(mistake.to_owned())
    }
}

impl VolumeEntry {
    pub(super) fn kind(&self) -> VolumeKind {
        self.0.kind
    }

    pub(super) fn center(&self) -> &Point {
        &self.0.center
    }

    pub(crate) fn row(&self, state: &State) -> Volume {
        let keys = &self.0;
        let center = keys.center.resolve(state);
        let shaped = match (keys.radius, keys.height) {
            (Some(radius), Some(height)) => Volume::cylinder(keys.kind, center, radius.0, height.0),
            (Some(radius), None) => Volume::sphere(keys.kind, center, radius.0),
            (None, _) => {
                let size = keys.size.map(|size| size.0).unwrap_or_default();
                Volume::new(keys.kind, keys.center.frame(size, keys.rotation, state))
            }
        };
        let usual = shaped.effects;
        Volume {
            water_type: keys.water_type.unwrap_or(WaterType::Clean),
            material: keys.material.unwrap_or(Material::Soil),
            allow_building: keys.allow_building.unwrap_or(false),
            allow_beacons: keys.allow_beacons.unwrap_or(true),
            effects: VolumeEffects {
                allow_weapons: keys.allow_weapons.unwrap_or(usual.allow_weapons),
                allow_damage: keys.allow_damage.unwrap_or(usual.allow_damage),
                block_players: keys.block_players.unwrap_or(usual.block_players),
                kill_players: keys.kill_players.unwrap_or(usual.kill_players),
                radiation: keys.radiation.map_or(usual.radiation, |rate| rate.0),
                damage: keys.damage.map_or(usual.damage, |rate| rate.0),
                full_suit: keys.full_suit.unwrap_or(usual.full_suit),
            },
            name: keys.name.clone(),
            ..shaped
        }
    }
}

fn not_empty<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<WaterType>, D::Error> {
    match Option::deserialize(deserializer)? {
        Some(WaterType::Empty) => Err(D::Error::custom("expected clean, salty or dirty")),
        water => Ok(water),
    }
}
