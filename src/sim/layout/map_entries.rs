//! The parts of `world.toml` that add to a map's own features, change them or turn them off.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::entries::{Length, Point};
use crate::content::Reference;
use crate::sim::map::Surface;
use crate::sim::scenery::VolumeKind;

/// The `[map]` table. Each kind is on unless it says `false`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct MapSwitches {
    pub(super) ocean: Option<bool>,
    water_volumes: Option<bool>,
    safezones: Option<bool>,
    clip_volumes: Option<bool>,
    kill_volumes: Option<bool>,
    deadzones: Option<bool>,
    pub(super) borders: Option<bool>,
    pub(super) locations: Option<bool>,
    pub(super) airdrop_nodes: Option<bool>,
    pub(super) item_spawns: Option<bool>,
    pub(super) roads: Option<bool>,
    pub(super) objects: Option<bool>,
    pub(super) water_sources: Option<bool>,
    pub(super) fuel_sources: Option<bool>,
    pub(super) chart: Option<bool>,
    /// These two replace what the map's `Config.json` says.
    pub(super) global_electricity: Option<bool>,
    pub(super) allow_crafting: Option<bool>,
}

/// The lowest and highest x and z that players may reach.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Corners")]
pub(super) struct Borders(Corners);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Corners {
    min: [f32; 2],
    max: [f32; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LocationEntry {
    pub(super) name: String,
    pub(super) position: Point,
    #[serde(default)]
    pub(super) hidden: bool,
}

/// An airdrop node or an item spawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct LootEntry {
    pub(super) position: Point,
    pub(super) table: Reference,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct RoadEntry {
    pub(super) points: Vec<Point>,
    pub(super) width: Length,
    #[serde(default)]
    pub(super) surface: Surface,
}

pub(super) fn is_on(switch: Option<bool>) -> bool {
    switch != Some(false)
}

impl MapSwitches {
    pub(super) fn keeps(&self, kind: VolumeKind) -> bool {
        is_on(match kind {
            VolumeKind::Water => self.water_volumes,
            VolumeKind::Safezone => self.safezones,
            VolumeKind::Clip => self.clip_volumes,
            VolumeKind::Kill => self.kill_volumes,
            VolumeKind::Deadzone => self.deadzones,
            _ => None,
        })
    }
}

impl Borders {
    pub(super) fn corners(self) -> (Vec2, Vec2) {
        (self.0.min.into(), self.0.max.into())
    }
}

impl TryFrom<Corners> for Borders {
    type Error = &'static str;

    fn try_from(corners: Corners) -> Result<Borders, Self::Error> {
        if Vec2::from(corners.min).cmplt(corners.max.into()).all() {
            return Ok(Borders(corners));
        }
        Err("both x and z of \"min\" must be below those of \"max\"")
    }
}
