//! Volumes and solids as entities.

use glam::Vec3;
use serde::Serialize;

use super::{Capability, Definition};
use crate::sim::World;
use crate::sim::geometry::Collider;
use crate::sim::ids::{SolidId, VolumeId};
use crate::sim::scenery::{Material, SlotKind, Solid, Volume, VolumeKind};
use crate::sim::state::State;
use crate::sim::water::WaterType;

#[derive(Serialize)]
pub(crate) struct VolumeView {
    size: Vec3,
    rotation: Vec3,
    volume: VolumeKind,
    water_type: WaterType,
    material: Material,
    radius: Option<f32>,
    height: Option<f32>,
    block_players: bool,
    name: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct SolidView {
    size: Vec3,
    rotation: Vec3,
    slot: Option<SlotKind>,
    material: Material,
}

impl Definition for Volume {
    type Id = VolumeId;
    type View<'a> = VolumeView;

    // One may span the map. Only some clip volumes are obstacles.
    const CAPABILITIES: &'static [Capability] =
        &[Capability::SeenEverywhere, Capability::BlocksWalking];

    fn position(&self) -> Option<Vec3> {
        Some(self.frame.center)
    }

    fn shape(&self, _: &State) -> Option<Collider> {
        Some(self.collider())
    }

    fn obstacle(&self, _: &State) -> Option<Collider> {
        self.blocks_players().then(|| self.collider())
    }

    fn track(state: &mut State, id: VolumeId) {
        state.track_volume(id);
    }

    fn remove(world: &mut World, id: VolumeId) {
        // `onVolumeLeft` fires first, while its handlers can still read the volume.
        world.empty_volume(id);
        world.remove_volume(id);
    }

    fn view(&self, _: VolumeId, _: &State) -> Option<VolumeView> {
        Some(VolumeView {
            size: self.frame.size,
            rotation: self.frame.rotation,
            volume: self.kind,
            water_type: self.water_type,
            material: self.material,
            radius: self.radius,
            height: self.height,
            name: self.name.clone(),
            block_players: self.blocks_players(),
        })
    }
}

impl Definition for Solid {
    type Id = SolidId;
    type View<'a> = SolidView;

    const CAPABILITIES: &'static [Capability] = &[
        Capability::BlocksWalking,
        Capability::BlocksBuilding,
        Capability::Surface,
        Capability::Shields,
    ];
    const RANK: u8 = 0;

    fn position(&self) -> Option<Vec3> {
        Some(self.frame.center)
    }

    fn shape(&self, _: &State) -> Option<Collider> {
        Some(self.frame.collider())
    }

    /// A slot is an opening.
    fn obstacle(&self, state: &State) -> Option<Collider> {
        if self.slot.is_some() {
            None
        } else {
            self.shape(state)
        }
    }

    fn remove(world: &mut World, id: SolidId) {
        world.remove_solid(id);
    }

    fn view(&self, _: SolidId, _: &State) -> Option<SolidView> {
        Some(SolidView {
            size: self.frame.size,
            rotation: self.frame.rotation,
            slot: self.slot,
            material: self.material,
        })
    }
}
