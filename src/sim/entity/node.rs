//! Gathering nodes as entities.

use glam::Vec3;
use serde::Serialize;

use super::{Capability, Definition};
use crate::content::{AssetId, NodeAssetId};
use crate::sim::World;
use crate::sim::geometry::Collider;
use crate::sim::ids::NodeId;
use crate::sim::melee::Swing;
use crate::sim::node::Node;
use crate::sim::refusal::Refusal;
use crate::sim::state::State;

#[derive(Serialize)]
pub(crate) struct NodeView {
    asset: NodeAssetId,
    remaining: u32,
    hits: u32,
}

impl Definition for Node {
    type Id = NodeId;
    type View<'a> = NodeView;

    const CAPABILITIES: &'static [Capability] = &[Capability::BlocksBuilding, Capability::Surface];
    const RANK: u8 = 4;

    fn position(&self) -> Option<Vec3> {
        Some(self.position)
    }

    fn asset(&self) -> Option<AssetId> {
        Some(self.asset.into())
    }

    fn shape(&self, state: &State) -> Option<Collider> {
        let size = state.content.node(self.asset).size;
        Some(Collider::standing_box(self.position, size.into()))
    }

    fn track(state: &mut State, id: NodeId) {
        state.track_node(id);
    }

    fn remove(world: &mut World, id: NodeId) {
        world.remove_node(id);
    }

    fn view(&self, _: NodeId, state: &State) -> Option<NodeView> {
        Some(NodeView {
            asset: self.asset,
            remaining: self.remaining(state.content.node(self.asset)),
            hits: self.hits,
        })
    }

    fn health_left(&self, state: &State) -> Option<u32> {
        Some(self.remaining(state.content.node(self.asset)))
    }

    fn take_hit(world: &mut World, id: NodeId, swing: &Swing<'_>) -> Result<(), Refusal> {
        world.hit_node(swing.player, id)
    }
}
