//! Boxes that shape the world: solids, the slots in them, and volumes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::geometry::{Collider, rotation};
use super::hook::choice;
use super::ids::{Kind, SolidId, VolumeId};
use super::mod_data::ModName;
use super::state::State;
use super::water::WaterType;

/// A box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub(crate) center: Vec3,
    pub(crate) size: Vec3,
    /// Euler degrees, applied Z, X, Y.
    pub(crate) rotation: Vec3,
}

/// An obstacle or, with `slot`, an opening that takes one kind of barricade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Solid {
    pub(crate) frame: Frame,
    pub(crate) material: Material,
    pub(crate) slot: Option<SlotKind>,
    /// The mod that added it while loading, and takes it away again when it stops.
    pub(crate) lent_by: Option<ModName>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Volume {
    pub(crate) kind: VolumeKind,
    pub(crate) frame: Frame,
    pub(crate) water_type: WaterType,
    pub(crate) material: Material,
    pub(crate) allow_building: bool,
    pub(crate) allow_beacons: bool,
    pub(crate) lent_by: Option<ModName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum VolumeKind {
    Water,
    Safezone,
    Clip,
    Kill,
    Nav,
    /// Gives the terrain inside it a material.
    Ground,
    /// A spawn point, at its centre.
    Spawn,
}

choice!(VolumeKind {
    Water => "water", Safezone => "safezone", Clip => "clip", Kill => "kill", Nav => "nav", Ground => "ground", Spawn => "spawn",
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Material {
    #[default]
    Plain,
    Soil,
    Oil,
}

choice!(Material { Plain => "plain", Soil => "soil", Oil => "oil" });

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SlotKind {
    Window,
    Door,
    Gate,
    Hatch,
    Climb,
}

choice!(SlotKind { Window => "window", Door => "door", Gate => "gate", Hatch => "hatch", Climb => "climb" });

impl Frame {
    pub(crate) fn collider(&self) -> Collider {
        Collider::cuboid(self.center, rotation(self.rotation), self.size)
    }
}

impl Volume {
    pub(crate) fn spawn_point(center: Vec3) -> Volume {
        Volume {
            kind: VolumeKind::Spawn,
            frame: Frame {
                center,
                size: Vec3::ZERO,
                rotation: Vec3::ZERO,
            },
            water_type: WaterType::Clean,
            material: Material::Plain,
            allow_building: false,
            allow_beacons: true,
            lent_by: None,
        }
    }
}

impl State {
    pub(crate) fn add_solid(&mut self, solid: Solid) -> SolidId {
        let id = self.solids.insert(solid);
        self.index(id);
        id
    }

    pub(crate) fn remove_solid(&mut self, id: SolidId) {
        self.unindex(id);
        self.solids.remove(id);
    }

    pub(crate) fn add_volume(&mut self, volume: Volume) -> VolumeId {
        let id = self.volumes.insert(volume);
        self.track_volume(id);
        id
    }

    pub(crate) fn remove_volume(&mut self, id: VolumeId) {
        self.unindex(id);
        self.derived.spawn_points.remove(&id);
        self.volumes.remove(id);
    }

    /// Removes the scenery that a mod added while loading, since loading again will add it again.
    pub(crate) fn remove_lent_scenery(&mut self, owner: &str) {
        let is_lent = |by: &Option<ModName>| by.as_deref() == Some(owner);
        let solids: Vec<_> = self
            .solids
            .iter()
            .filter(|(_, solid)| is_lent(&solid.lent_by))
            .map(|(id, _)| id)
            .collect();
        let volumes: Vec<_> = self
            .volumes
            .iter()
            .filter(|(_, volume)| is_lent(&volume.lent_by))
            .map(|(id, _)| id)
            .collect();
        solids.into_iter().for_each(|id| self.remove_solid(id));
        volumes.into_iter().for_each(|id| self.remove_volume(id));
    }

    /// The volumes that hold a point, oldest first.
    pub(crate) fn volumes_at(&self, point: Vec3) -> impl Iterator<Item = (VolumeId, &Volume)> {
        let nearby = self
            .around(Kind::Volume, point, 0.0)
            .map(|handle| VolumeId(handle.number));
        nearby
            .filter_map(|id| Some((id, self.volumes.get(id)?)))
            .filter(move |(_, volume)| volume.frame.collider().contains(point))
    }

    /// The newest volume of one kind that holds a point.
    pub(crate) fn volume_at(&self, point: Vec3, kind: VolumeKind) -> Option<(VolumeId, &Volume)> {
        self.volumes_at(point)
            .filter(|(_, volume)| volume.kind == kind)
            .last()
    }

    /// The terrain's material at a point on it.
    pub(crate) fn ground_material(&self, point: Vec3) -> Material {
        self.volume_at(point, VolumeKind::Ground)
            .map_or(self.site.ground, |(_, volume)| volume.material)
    }

    pub(super) fn track_volume(&mut self, id: VolumeId) {
        self.index(id);
        if self
            .volumes
            .get(id)
            .is_some_and(|volume| volume.kind == VolumeKind::Spawn)
        {
            self.derived.spawn_points.insert(id);
        }
    }
}
