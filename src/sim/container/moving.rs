//! A player moves items between their inventory and the container that they have open.

use serde::{Deserialize, Serialize};

use super::{Holder, Source, Stack, Target};
use crate::sim::World;
use crate::sim::hook::events::{ItemMoveRequested, ItemMoved};
use crate::sim::ids::PlayerId;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::request::MoveItem;
use crate::sim::state::State;

/// One end of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Side {
    /// The player's inventory.
    Own,
    /// The container that they have open.
    Opened,
    /// Any other container, which is refused.
    Elsewhere,
}

/// A move that the rules allow.
struct Plan {
    from: Holder,
    to: Holder,
    source: Source,
    target: Target,
    item: Stack,
}

impl State {
    pub(crate) fn side_of(&self, player: PlayerId, holder: Holder) -> Side {
        if holder == Holder::Player(player) {
            Side::Own
        } else if self.opened(player) == Some(holder) {
            Side::Opened
        } else {
            Side::Elsewhere
        }
    }

    pub(crate) fn holder_at(&self, player: PlayerId, side: Side) -> Result<Holder, Refusal> {
        match side {
            Side::Own => Ok(Holder::Player(player)),
            Side::Opened => self.opened(player).ok_or(Code::NotOpen.into()),
            Side::Elsewhere => Err(Code::NotOpen.into()),
        }
    }

    fn plan_move(&self, player: PlayerId, wanted: &MoveItem) -> Result<Plan, Refusal> {
        self.living(player)?;
        let from = self.holder_at(player, wanted.from)?;
        let to = self.holder_at(player, wanted.to)?;
        if from == to && wanted.to_slot.is_none_or(|slot| slot == wanted.slot) {
            return Err(Code::Invalid.because("It is there already."));
        }
        if wanted.count == Some(0) {
            return Err(Code::Invalid.because("Move at least one."));
        }
        if self
            .slots_of(from)
            .and_then(|slots| slots.get(wanted.slot))
            .is_none()
        {
            return Err(Code::Gone.because("That slot is empty."));
        }
        let source = Source::Slot(from, wanted.slot);
        let target = wanted
            .to_slot
            .map_or(Target::Holder(to), |slot| Target::Slot(to, slot));
        let Some(item) = self.would_move(source, target, wanted.count.unwrap_or(u32::MAX)) else {
            let code = if wanted.to == Side::Own {
                Code::InventoryFull
            } else {
                Code::ContainerFull
            };
            return Err(code.because("There is no room for that."));
        };
        Ok(Plan {
            from,
            to,
            source,
            target,
            item,
        })
    }
}

impl World {
    pub(crate) fn move_item(&mut self, player: PlayerId, wanted: &MoveItem) -> Result<(), Refusal> {
        let asked = self.plan_move(player, wanted)?;
        let Plan { from, to, .. } = asked;
        let mut event = ItemMoveRequested {
            player,
            from,
            to,
            item: asked.item.clone(),
        };
        self.ask(&mut event, Some(player))?;

        // Only what the mods have agreed to may move, and no more of it.
        let now = self.plan_move(player, wanted)?;
        Code::NotOpen.when(now.from != from || now.to != to)?;
        Code::Gone.when(!now.item.is_like(&asked.item))?;
        let item = self
            .transfer(now.source, now.target, asked.item.count)
            .ok_or(Code::Gone)?;
        self.announce(|_| ItemMoved {
            player,
            from,
            to,
            item,
        });
        Ok(())
    }
}
