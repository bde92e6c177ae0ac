//! Items on the ground as entities.

use glam::Vec3;
use serde::Serialize;

use super::{Capability, Definition};
use crate::content::{AssetId, ItemId};
use crate::sim::World;
use crate::sim::drop::Drop;
use crate::sim::geometry::Collider;
use crate::sim::ids::DropId;
use crate::sim::state::State;

#[derive(Serialize)]
pub(crate) struct DropView<'a> {
    asset: ItemId,
    count: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
}

impl Definition for Drop {
    type Id = DropId;
    type View<'a> = DropView<'a>;

    const CAPABILITIES: &'static [Capability] = &[];

    fn position(&self) -> Option<Vec3> {
        Some(self.position)
    }

    fn asset(&self) -> Option<AssetId> {
        Some(self.stack.item.into())
    }

    fn shape(&self, _: &State) -> Option<Collider> {
        Some(Collider::sphere(self.position, 0.0))
    }

    fn track(state: &mut State, id: DropId) {
        state.track_drop(id);
    }

    fn remove(world: &mut World, id: DropId) {
        world.remove_drop(id);
    }

    fn view<'a>(&'a self, _: DropId, _: &'a State) -> Option<DropView<'a>> {
        Some(DropView {
            asset: self.stack.item,
            count: self.stack.count,
            label: self.stack.label(),
        })
    }
}
