//! Finding the items for a craft, and using them.
//!
//! Supplies come from the hotbar and backpack. Tools and what is repaired may also be in an
//! equipment slot, or in the container that the player has open.

use std::collections::BTreeMap;

use crate::content::{Blueprint, ItemId};
use crate::sim::container::{FULL_QUALITY, Holder, Slots, Stack};
use crate::sim::ids::PlayerId;
use crate::sim::player::EQUIPMENT;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::rewards::Reward;
use crate::sim::state::State;
use crate::sim::water::WaterType;

#[derive(Default)]
pub(super) struct Plan {
    /// How many to take from which of the player's slots.
    supplies: Vec<(u16, u32)>,
    repaired: Option<(Holder, u16)>,
}

impl State {
    /// `inputs` has one entry per item.
    pub(super) fn plan_supplies(
        &self,
        player: PlayerId,
        blueprint: &Blueprint,
        inputs: &[Reward],
    ) -> Result<Plan, Refusal> {
        let mut plan = Plan::default();
        if let Some(item) = blueprint.repairs {
            plan.repaired = Some(self.most_worn(player, item)?);
        }
        for input in inputs {
            self.plan_input(player, *input, &mut plan)?;
        }
        self.check_tools(player, &blueprint.tools, inputs)?;
        Ok(plan)
    }

    pub(super) fn use_supplies(&mut self, player: PlayerId, plan: Plan) {
        for (slot, count) in plan.supplies {
            self.take_slot(Holder::Player(player), slot, count);
        }
        if let Some((holder, slot)) = plan.repaired {
            self.repair_one(player, holder, slot);
        }
    }

    /// Every stack that the player carries or has open.
    fn at_hand(&self, player: PlayerId) -> impl Iterator<Item = (Holder, u16, &Stack)> {
        let holders = std::iter::once(Holder::Player(player)).chain(self.opened(player));
        holders.flat_map(|holder| {
            let filled = self.slots_of(holder).into_iter().flat_map(Slots::iter);
            filled.map(move |(slot, stack)| (holder, slot, stack))
        })
    }

    fn most_worn(&self, player: PlayerId, item: ItemId) -> Result<(Holder, u16), Refusal> {
        let is_worn = |stack: &Stack| stack.item == item && stack.quality < FULL_QUALITY;
        let worn = self.at_hand(player).filter(|(_, _, stack)| is_worn(stack));
        let Some((holder, slot, _)) = worn.min_by_key(|(_, _, stack)| stack.quality) else {
            let name = &self.content.info(item).display_name;
            return Err(Code::MissingItems.because(format!("You have no worn {name} to repair.")));
        };
        Ok((holder, slot))
    }

    /// The lowest quality goes first. Among equals, labelled items and the hand go last.
    fn plan_input(&self, player: PlayerId, input: Reward, plan: &mut Plan) -> Result<(), Refusal> {
        let inventory = &self.living(player)?.inventory;
        let mut stacks: Vec<_> = inventory.slots().collect();
        stacks.retain(|(slot, stack)| stack.item == input.item && !EQUIPMENT.contains(slot));
        stacks.sort_by_key(|&(slot, stack)| {
            (
                stack.quality,
                stack.has_details(),
                Some(slot) == inventory.selected(),
            )
        });

        let mut wanted = input.count;
        for (slot, stack) in stacks {
            // The item under repair must not be used up as its own supply.
            let is_repaired = plan.repaired == Some((Holder::Player(player), slot.into()));
            let count = wanted.min(stack.count - u32::from(is_repaired));
            plan.supplies.push((slot.into(), count));
            wanted -= count;
        }
        if wanted > 0 {
            let name = &self.content.info(input.item).display_name;
            return Err(Code::MissingItems.because(format!("You need {wanted} more {name}.")));
        }
        Ok(())
    }

    /// An item that is used up is not also a tool.
    fn check_tools(
        &self,
        player: PlayerId,
        tools: &[ItemId],
        inputs: &[Reward],
    ) -> Result<(), Refusal> {
        let mut needed = BTreeMap::<ItemId, u64>::new();
        for &tool in tools {
            *needed.entry(tool).or_default() += 1;
        }
        for input in inputs {
            needed
                .entry(input.item)
                .and_modify(|count| *count += u64::from(input.count));
        }
        for (_, _, stack) in self.at_hand(player) {
            needed
                .entry(stack.item)
                .and_modify(|count| *count = count.saturating_sub(stack.count.into()));
        }
        match needed.into_iter().find(|&(_, lacking)| lacking > 0) {
            Some((tool, _)) => {
                let name = &self.content.info(tool).display_name;
                Err(Code::NeedsTool.because(format!("You need a tool: {name}.")))
            }
            None => Ok(()),
        }
    }

    fn repair_one(&mut self, player: PlayerId, holder: Holder, slot: u16) {
        let there = self.slots_of(holder).and_then(|slots| slots.get(slot));
        if there.is_some_and(|stack| stack.count == 1) {
            self.change_slots(holder, |slots| slots.get_mut(slot).map(renew));
        } else if let Some(mut one) = self.take_slot(holder, slot, 1) {
            // It no longer stacks with the rest.
            renew(&mut one);
            self.give_stack(player, one);
        }
    }
}

fn renew(stack: &mut Stack) {
    stack.quality = FULL_QUALITY;
    if stack.water == WaterType::Dirty {
        stack.water = WaterType::Clean;
    }
}
