//! Vehicles as entities.

use glam::Vec3;
use serde::Serialize;

use super::{Capability, Definition};
use crate::sim::World;
use crate::sim::geometry::Collider;
use crate::sim::ids::VehicleId;
use crate::sim::state::State;
use crate::sim::vehicle::Vehicle;

#[derive(Serialize)]
pub(crate) struct VehicleView {
    size: Vec3,
    rotation: Vec3,
    seats: u8,
}

impl Definition for Vehicle {
    type Id = VehicleId;
    type View<'a> = VehicleView;

    const CAPABILITIES: &'static [Capability] = &[Capability::BlocksWalking, Capability::Surface];
    const RANK: u8 = 2;

    fn position(&self) -> Option<Vec3> {
        Some(self.frame.center)
    }

    fn shape(&self, _: &State) -> Option<Collider> {
        Some(self.frame.collider())
    }

    fn remove(world: &mut World, id: VehicleId) {
        world.destroy_vehicle(id);
    }

    fn view(&self, _: VehicleId, _: &State) -> Option<VehicleView> {
        Some(VehicleView {
            size: self.frame.size,
            rotation: self.frame.rotation,
            seats: self.seats,
        })
    }
}
