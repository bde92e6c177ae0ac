//! Handing out items and experience. Every rule that rewards comes through here, and so through one
//! hook.

use glam::Vec3;

use super::World;
use super::data::Data;
use super::drop::DropCause;
use super::hook::events::RewardsRequested;
use super::hook::{Editable, Field, FieldType, Shape, choice};
use super::ids::PlayerId;
use super::state::State;
use crate::content::{AssetId, ItemId};

/// The most rolls that one reward makes, and the most units that land as separate drops.
pub(crate) const MAX_DROPS: u32 = 100;

/// Some of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reward {
    /// Which item.
    pub item: ItemId,
    /// How many.
    pub count: u32,
}

/// What earned a reward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RewardSource {
    /// Destroying a resource.
    Fell,
    /// Picking a bush.
    Forage,
    /// Harvesting a node.
    Harvest,
    /// Using a consumable.
    Consume,
    /// Using a consumable on another player.
    Aid,
    /// Picking a crop.
    Farm,
}

choice!(RewardSource {
    Fell => "fell", Forage => "forage", Harvest => "harvest", Consume => "consume", Aid => "aid",
    Farm => "farm",
});

/// Where rewarded items go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// One drop for each unit.
    Ground,
    /// The recipient's inventory, and the ground for what does not fit.
    Inventory,
}

choice!(Destination { Ground => "ground", Inventory => "inventory" });

/// What was really handed out.
#[derive(Default)]
pub(crate) struct Granted {
    pub(crate) items: Vec<Reward>,
    pub(crate) xp: u32,
}

impl RewardsRequested {
    pub(crate) fn new(
        source: RewardSource,
        player: Option<PlayerId>,
        asset: AssetId,
        items: Vec<Reward>,
        xp: u32,
    ) -> Self {
        let destination = if source == RewardSource::Fell {
            Destination::Ground
        } else {
            Destination::Inventory
        };
        RewardsRequested {
            source,
            player,
            recipient: player,
            asset,
            items: merged(items),
            xp,
            destination,
        }
    }
}

impl World {
    /// `landing` says where each drop of an item goes; with `None` it is forfeited.
    pub(crate) fn grant(
        &mut self,
        mut event: RewardsRequested,
        mut landing: impl FnMut(&mut State, ItemId) -> Option<Vec3>,
    ) -> Granted {
        let player = event.player;
        let recipient = event.recipient;
        // An earlier hook may have kicked either. The handlers see nil, but the experience is still
        // paid.
        event.player = self.present(player);
        event.recipient = self.present(recipient);
        if self.ask(&mut event, player).is_err() {
            return Granted::default();
        }
        let items = merged(event.items);
        let units: u64 = items.iter().map(|reward| u64::from(reward.count)).sum();
        for &Reward { item, count } in &items {
            let stack = self.new_stack(item, count);
            let stower = recipient.filter(|_| event.destination == Destination::Inventory);
            let (mut left, piles) = match stower {
                Some(recipient) => (self.stow(recipient, stack.clone()), 1),
                None => {
                    // Each item gets its share of the drops, so a huge reward lands in piles.
                    let share = u64::from(count) * u64::from(MAX_DROPS) / units;
                    (count, share.clamp(1, count.into()) as u32)
                }
            };
            // Dividing what is left by the piles to come makes them even, and loses no remainder.
            for remaining_piles in (1..=piles.min(left)).rev() {
                let pile = left / remaining_piles;
                left -= pile;
                if let Some(position) = landing(self, item) {
                    let stack = stack.with_count(pile);
                    self.spawn_drop_for(stack, position, DropCause::Reward, player);
                }
            }
        }
        if let Some(player) = player {
            self.pay(player, event.xp);
        }
        self.announce_drops();
        Granted {
            items,
            xp: if player.is_some() { event.xp } else { 0 },
        }
    }
}

/// One entry per item, in order of first appearance, and none that is empty.
pub(super) fn merged(rewards: Vec<Reward>) -> Vec<Reward> {
    let mut kinds: Vec<Reward> = Vec::new();
    for reward in rewards.into_iter().filter(|reward| reward.count > 0) {
        match kinds.iter_mut().find(|kind| kind.item == reward.item) {
            Some(kind) => kind.count = kind.count.saturating_add(reward.count),
            None => kinds.push(reward),
        }
    }
    kinds
}

impl State {
    pub(crate) fn item_name(&self, item: ItemId) -> String {
        self.content.item_name(item)
    }
}

impl Field for Reward {
    const TYPE: FieldType = FieldType::new("Reward", Shape::Table);

    fn to_data(&self, state: &State) -> Data {
        Data::record([
            ("item", Data::text(state.item_name(self.item))),
            ("count", self.count.to_data(state)),
        ])
    }
}

impl Editable for Reward {
    fn from_data(data: &Data, state: &State) -> Result<Self, String> {
        data.expect_fields(&["item", "count"])?;
        Ok(Reward {
            item: data.read("item", state)?,
            count: data.read::<Option<u32>>("count", state)?.unwrap_or(1),
        })
    }
}
