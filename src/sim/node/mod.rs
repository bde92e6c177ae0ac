//! Gathering nodes: harvested in stages, and regrown one harvest at a time on the game clock.

mod harvest;
mod rules;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use self::rules::Growth;
pub use self::rules::Stage;
pub(crate) use self::rules::needs;
use super::World;
use super::clock::MICROS_PER_SECOND;
use super::hook::choice;
use super::hook::events::StageChanged;
use super::ids::NodeId;
use super::state::State;
use crate::content::{NodeAsset, NodeAssetId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Node {
    pub(crate) asset: NodeAssetId,
    /// The middle of its base.
    pub(crate) position: Vec3,
    growth: Growth,
    /// Hits towards the next harvest.
    pub(crate) hits: u32,
}

/// How a node is harvested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// By holding the interaction.
    Hold,
    /// By melee hits.
    Hit,
}

choice!(Method { Hold => "hold", Hit => "hit" });

impl Node {
    pub(crate) fn remaining(&self, asset: &NodeAsset) -> u32 {
        asset.harvests.saturating_sub(self.growth.taken)
    }

    pub(crate) fn stage(&self, asset: &NodeAsset) -> Stage {
        Stage::of(self.remaining(asset), asset.harvests)
    }
}

impl State {
    pub(crate) fn spawn_node(&mut self, asset: NodeAssetId, position: Vec3) -> NodeId {
        let id = self.nodes.insert(Node {
            asset,
            position,
            growth: Growth::default(),
            hits: 0,
        });
        self.index(id);
        id
    }

    pub(crate) fn remove_node(&mut self, id: NodeId) {
        self.unindex(id);
        self.nodes.remove(id);
    }

    pub(crate) fn node(&self, id: NodeId) -> Option<(&Node, &NodeAsset)> {
        self.nodes
            .get(id)
            .map(|node| (node, self.content.node(node.asset)))
    }

    /// Game-clock seconds until the next harvest grows back, if one will.
    pub(crate) fn regrows_in(&self, id: NodeId) -> Option<f64> {
        Some(
            self.nodes
                .get(id)?
                .growth
                .next_at?
                .saturating_sub(self.clock.micros) as f64
                / MICROS_PER_SECOND,
        )
    }

    pub(super) fn track_node(&mut self, id: NodeId) {
        self.index(id);
        self.schedule_regrowth(id);
    }

    fn schedule_regrowth(&mut self, id: NodeId) {
        let next_at = self
            .node(id)
            .filter(|(_, asset)| !asset.info.missing)
            .and_then(|(node, _)| node.growth.next_at);
        self.derived
            .regrowth
            .extend(next_at.map(|micros| (micros, id)));
    }

    /// Changes a node's growth, given the clock's reading. Returns the stage that it had.
    fn grow(
        &mut self,
        id: NodeId,
        change: impl FnOnce(Growth, &NodeAsset, u64) -> Growth,
    ) -> Option<Stage> {
        let (node, asset) = self.node(id).filter(|(_, asset)| !asset.info.missing)?;
        let previous = node.stage(asset);
        let growth = change(node.growth, asset, self.clock.micros);
        self.nodes.get_mut(id)?.growth = growth;
        // An earlier entry may stay in the queue: `advanced` ignores one that is not due.
        self.schedule_regrowth(id);
        Some(previous)
    }
}

impl World {
    pub(crate) fn set_remaining(&mut self, id: NodeId, remaining: u32) {
        let previous = self.grow(id, |growth, asset, now| {
            growth.with_taken(asset.harvests.saturating_sub(remaining), asset, now)
        });
        self.announce_stage(id, previous);
    }

    pub(super) fn regrow(&mut self, id: NodeId) {
        let previous = self.grow(id, Growth::advanced);
        self.announce_stage(id, previous);
    }

    fn announce_stage(&mut self, id: NodeId, previous: Option<Stage>) {
        let stage = self.node(id).map(|(node, asset)| node.stage(asset));
        if let Some((stage, previous)) = stage
            .zip(previous)
            .filter(|(stage, previous)| stage != previous)
        {
            self.announce(|_| StageChanged {
                node: id,
                stage,
                previous,
            });
        }
    }
}
