//! Wells, pumps and fountains as entities.

use glam::Vec3;
use serde::Serialize;

use super::{Capability, Definition};
use crate::sim::World;
use crate::sim::geometry::Collider;
use crate::sim::ids::WaterObjectId;
use crate::sim::state::State;
use crate::sim::water::WaterObject;

#[derive(Serialize)]
pub(crate) struct WaterObjectView {
    size: Vec3,
    amount: u16,
    capacity: u16,
    broken: bool,
    fuel: bool,
}

impl Definition for WaterObject {
    type Id = WaterObjectId;
    type View<'a> = WaterObjectView;

    const CAPABILITIES: &'static [Capability] = &[Capability::BlocksBuilding, Capability::Surface];
    const RANK: u8 = 5;

    fn position(&self) -> Option<Vec3> {
        Some(self.position)
    }

    fn shape(&self, _: &State) -> Option<Collider> {
        Some(Collider::standing_box(self.position, self.size))
    }

    fn track(state: &mut State, id: WaterObjectId) {
        state.track_water_object(id);
    }

    fn remove(world: &mut World, id: WaterObjectId) {
        world.remove_water_object(id);
    }

    fn view(&self, _: WaterObjectId, _: &State) -> Option<WaterObjectView> {
        Some(WaterObjectView {
            size: self.size,
            amount: self.amount,
            capacity: self.capacity,
            broken: self.broken,
            fuel: self.fuel,
        })
    }
}
