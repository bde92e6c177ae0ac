//! Harvesting a node, by holding or by hits.

use std::f32::consts::TAU;

use super::{Method, rules};
use crate::content::{ItemId, NodeAsset, Tool};
use crate::sim::World;
use crate::sim::geometry::bearing;
use crate::sim::hook::events::{HarvestRequested, Harvested, RewardsRequested};
use crate::sim::ids::{NodeId, PlayerId};
use crate::sim::player::{Deed, EQUIPMENT, Player, Stat};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::rewards::{Reward, RewardSource};
use crate::sim::state::State;

const REACH_METRES: f32 = 3.0;

/// The tool that a harvest would use.
#[derive(Clone, Copy)]
struct Found {
    slot: u8,
    item: ItemId,
    tier: u8,
    loss: u8,
}

impl World {
    pub(crate) fn begin_harvest(&mut self, player: PlayerId, id: NodeId) -> Result<(), Refusal> {
        self.idle(player)?;
        let (asset, _) = self.check_harvest(player, id)?;
        let seconds = asset
            .hold_time
            .ok_or_else(|| Code::WrongTarget.because("Hit it to harvest it."))?;
        self.begin(player, Deed::Harvest(id), seconds);
        Ok(())
    }

    pub(crate) fn finish_harvest(&mut self, player: PlayerId, id: NodeId) -> Result<(), Refusal> {
        self.harvest(player, id, Method::Hold)
    }

    pub(crate) fn hit_node(&mut self, player: PlayerId, id: NodeId) -> Result<(), Refusal> {
        let (asset, _) = self.check_harvest(player, id)?;
        let needed = asset
            .hits_per_harvest
            .ok_or_else(|| Code::WrongTarget.because("Hold to harvest it."))?;
        let node = self.nodes.get_mut(id).ok_or(Code::Gone)?;
        if node.hits + 1 >= needed {
            // The last hit is not counted, so after a cancelled harvest the next tries again.
            return self.harvest(player, id, Method::Hit);
        }
        node.hits += 1;
        Ok(())
    }

    fn harvest(&mut self, player: PlayerId, id: NodeId, method: Method) -> Result<(), Refusal> {
        let tool = self.check_harvest(player, id)?.1.map(|tool| tool.item);
        self.ask(
            &mut HarvestRequested {
                player,
                node: id,
                method,
                tool,
            },
            Some(player),
        )?;
        // A handler may have changed the node, or what the player holds.
        let tool = self.check_harvest(player, id)?.1;

        let content = self.content.clone();
        let node = self.nodes.get_mut(id).ok_or(Code::Gone)?;
        node.hits = 0;
        let asset_id = node.asset;
        let position = node.position;
        let asset = content.node(asset_id);
        let previous = self.grow(id, |growth, asset, now| {
            growth.with_taken(growth.taken + 1, asset, now)
        });
        // A swung tool wears as a weapon does.
        if let Some(tool) = tool.filter(|_| method == Method::Hold) {
            self.wear_down(
                player,
                (tool.slot, tool.item),
                asset.durability_loss.unwrap_or(tool.loss),
            );
        }
        self.count_stat(player, Stat::Harvested);
        self.announce_stage(id, previous);

        let rolled = asset.yield_table.and_then(|table| self.roll(table));
        let scale = |reward: Reward| Reward {
            count: rules::scaled(reward.count, tool.map_or(0, |tool| tool.tier), asset),
            ..reward
        };
        let event = RewardsRequested::new(
            RewardSource::Harvest,
            Some(player),
            asset_id.into(),
            Vec::from_iter(rolled.map(scale)),
            0,
        );
        let beside = |state: &mut State, _: ItemId| {
            if !asset.drop_overflow {
                return None;
            }
            let offset = bearing(state.random.between(0.0, TAU)) * asset.drop_radius;
            Some(state.floor_beside(position, offset))
        };
        let items = self.grant(event, beside).items;
        // The hooks of the stage and the reward may have removed the node or the player.
        if let Some(remaining) = self
            .node(id)
            .map(|(node, _)| node.remaining(asset))
            .filter(|_| self.exists(player))
        {
            let tool = tool.map(|tool| tool.item);
            self.announce(|_| Harvested {
                player,
                node: id,
                method,
                tool,
                items,
                tags: asset.info.tags.clone(),
                remaining,
            });
        }
        Ok(())
    }
}

impl State {
    pub(crate) fn reaches_node(&self, player: PlayerId, id: NodeId) -> bool {
        let (Some(player), Some(shape)) = (self.player(player), self.shape(id.into())) else {
            return false;
        };
        shape.distance_to(player.eye()) <= REACH_METRES
    }

    fn check_harvest(
        &self,
        player_id: PlayerId,
        id: NodeId,
    ) -> Result<(&NodeAsset, Option<Found>), Refusal> {
        let player = self.living(player_id)?;
        let (node, asset) = self.node(id).ok_or(Code::Gone)?;
        Code::TooFar.when(!self.reaches_node(player_id, id))?;
        Code::Depleted.when(node.remaining(asset) == 0)?;
        if asset.tools.is_empty() {
            return Ok((asset, None));
        }
        let tool = self
            .find_tool(player, asset)
            .ok_or_else(|| Code::NeedsTool.because(rules::needs(asset)))?;
        Ok((asset, Some(tool)))
    }

    /// The held item, or else the best equipped one. The rest of the hotbar does not count.
    fn find_tool(&self, player: &Player, asset: &NodeAsset) -> Option<Found> {
        let fitting = |slot: u8| {
            let item = player.inventory.get(slot)?.item;
            let Tool {
                tier, loss_per_use, ..
            } = self
                .content
                .item(item)
                .tool
                .as_ref()
                .filter(|tool| rules::fits(tool, asset))?;
            Some(Found {
                slot,
                item,
                tier: *tier,
                loss: *loss_per_use,
            })
        };
        // `max_by_key` takes the last of equals, so going backwards makes the first slot win.
        player.inventory.selected().and_then(fitting).or_else(|| {
            EQUIPMENT
                .rev()
                .filter_map(fitting)
                .max_by_key(|tool| tool.tier)
        })
    }
}
