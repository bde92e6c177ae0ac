//! What shapes the world: solids, the slots in them, and volumes.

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
    /// Makes it a sphere. The frame is then the box around that.
    #[serde(default)]
    pub(crate) radius: Option<f32>,
    /// Beside a radius, makes it an upright cylinder.
    #[serde(default)]
    pub(crate) height: Option<f32>,
    #[serde(default)]
    pub(crate) effects: VolumeEffects,
    #[serde(default)]
    pub(crate) name: Option<String>,
}

/// What a volume does to the players in it. Each value counts for one kind of volume.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct VolumeEffects {
    /// Whether they may swing anything in a safezone.
    pub(crate) allow_weapons: bool,
    /// Whether weapons and blasts hurt them in a safezone.
    pub(crate) allow_damage: bool,
    /// Whether a clip volume stops them walking.
    pub(crate) block_players: bool,
    /// Whether a kill volume kills them. It forbids beds either way.
    pub(crate) kill_players: bool,
    /// A deadzone's infection and damage, in points a second.
    pub(crate) radiation: f32,
    pub(crate) damage: f32,
    /// Whether a mask alone is not enough in a deadzone.
    pub(crate) full_suit: bool,
}

impl Default for VolumeEffects {
    fn default() -> VolumeEffects {
        VolumeEffects {
            allow_weapons: true,
            allow_damage: true,
            block_players: false,
            kill_players: true,
            radiation: 6.25,
            damage: 0.0,
            full_suit: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// Infects and hurts whoever has no gas mask.
    Deadzone,
    /// Does nothing but tell mods who enters and leaves it.
    Area,
}

choice!(VolumeKind {
    Water => "water",
    Safezone => "safezone",
    Clip => "clip",
    Kill => "kill",
    Nav => "nav",
    Ground => "ground",
    Spawn => "spawn",
    Deadzone => "deadzone",
    Area => "area",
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

choice!(SlotKind {
    Window => "window", Door => "door", Gate => "gate", Hatch => "hatch", Climb => "climb",
});

impl Frame {
    pub(crate) fn collider(&self) -> Collider {
        Collider::cuboid(self.center, rotation(self.rotation), self.size)
    }
}

impl Volume {
    pub(crate) fn new(kind: VolumeKind, frame: Frame) -> Volume {
        Volume {
            kind,
            frame,
            water_type: WaterType::Clean,
            material: Material::Plain,
            allow_building: false,
            allow_beacons: true,
            lent_by: None,
            radius: None,
            height: None,
            effects: VolumeEffects::default(),
            name: None,
        }
    }

    pub(crate) fn sphere(kind: VolumeKind, center: Vec3, radius: f32) -> Volume {
        let frame = Frame {
            center,
            size: Vec3::splat(2.0 * radius),
            rotation: Vec3::ZERO,
        };
        Volume {
            radius: Some(radius),
            ..Volume::new(kind, frame)
        }
    }

    pub(crate) fn cylinder(kind: VolumeKind, center: Vec3, radius: f32, height: f32) -> Volume {
        let mut volume = Volume::sphere(kind, center, radius);
        volume.frame.size.y = height;
        volume.height = Some(height);
        volume
    }

    pub(crate) fn spawn_point(center: Vec3) -> Volume {
        Volume::new(
            VolumeKind::Spawn,
            Frame {
                center,
                size: Vec3::ZERO,
                rotation: Vec3::ZERO,
            },
        )
    }

    pub(crate) fn collider(&self) -> Collider {
        match (self.radius, self.height) {
            (Some(radius), Some(height)) => Collider::column(self.frame.center, radius, height),
            (Some(radius), None) => Collider::sphere(self.frame.center, radius),
            (None, _) => self.frame.collider(),
        }
    }

    pub(crate) fn blocks_players(&self) -> bool {
        self.kind == VolumeKind::Clip && self.effects.block_players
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
        // This finds the players by the volume's shape, so it comes while the row is there.
        self.note_volume(id);
        self.unindex(id);
        self.derived.spawn_points.remove(&id);
        if let Some(volume) = self.volumes.remove(id) {
            let barriers = &mut self.derived.space.barriers;
            barriers.remove(id.0, volume.frame.center);
        }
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
        for id in solids {
            self.remove_solid(id);
        }
        for id in volumes {
            self.remove_volume(id);
        }
    }

    /// The volumes that hold a point, oldest first.
    pub(crate) fn volumes_at(&self, point: Vec3) -> impl Iterator<Item = (VolumeId, &Volume)> {
        let nearby = self
            .around(Kind::Volume, point, 0.0)
            .map(|handle| VolumeId(handle.number));
        nearby
            .filter_map(|id| Some((id, self.volumes.get(id)?)))
            .filter(move |(_, volume)| volume.collider().contains(point))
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
        self.note_volume(id);
        let Some(volume) = self.volumes.get(id) else {
            return;
        };
        if volume.kind == VolumeKind::Spawn {
            self.derived.spawn_points.insert(id);
        }
        if volume.blocks_players() {
            let radius = volume.collider().footprint_radius();
            let barriers = &mut self.derived.space.barriers;
            barriers.insert(id.0, volume.frame.center, radius);
        }
    }
}
