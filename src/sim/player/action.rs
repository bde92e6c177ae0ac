//! Timed actions. One spends nothing until it ends, so dying, leaving or changing the held item
//! simply forgets it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Held, Player, Stack};
use crate::sim::World;
use crate::sim::ids::{BarricadeId, NodeId, PlayerId};
use crate::sim::notice::Notice;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;
use crate::sim::steering::ModifierStat;
use crate::sim::tick::Due;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Action {
    pub(crate) deed: Deed,
    pub(crate) held: Held,
    pub(crate) due: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Deed {
    Consume,
    Aid(PlayerId),
    Drink,
    Harvest(NodeId),
    Place {
        /// The ray is cast again from here, so walking on does not move the piece.
        eye: Vec3,
        point: Vec3,
        rotation: Vec3,
        /// Where the piece is expected.
        position: Vec3,
        /// When the animation ends, after the piece has appeared.
        ends: u64,
    },
    Fertilize(BarricadeId),
}

impl Deed {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Deed::Consume => "consume",
            Deed::Aid(_) => "aid",
            Deed::Drink => "drink",
            Deed::Harvest(_) => "harvest",
            Deed::Place { .. } => "place",
            Deed::Fertilize(_) => "fertilize",
        }
    }
}

impl State {
    pub(crate) fn is_busy(&self, player: &Player) -> bool {
        player.action.is_some() || self.tick < player.busy_until
    }

    /// The player, if they can begin something.
    pub(crate) fn idle(&self, id: PlayerId) -> Result<&Player, Refusal> {
        let player = self.living(id)?;
        Code::Busy.when(self.is_busy(player)).map(|()| player)
    }

    /// What the player holds, if they are alive and it is still what they held before a hook.
    pub(crate) fn still_holding(&self, id: PlayerId, held: Held) -> Result<Stack, Refusal> {
        let inventory = &self.living(id)?.inventory;
        let stack = inventory.in_hand().filter(|_| inventory.held() == held);
        Ok(stack.ok_or(Code::WrongItem)?.clone())
    }

    pub(crate) fn begin(&mut self, id: PlayerId, mut deed: Deed, seconds: f32) {
        let seconds = self.modified(id, ModifierStat::UseTime, seconds);
        if let Deed::Place { ends, .. } = &mut deed {
            let ticks = (*ends - self.tick) as f64 * self.factor(id, ModifierStat::UseTime);
            *ends = self.tick + ticks as u64;
        }
        let due = self.after(seconds);
        let player = self.player_row(id);
        player.action = Some(Action {
            deed,
            held: player.inventory.held(),
            due,
        });
        self.track_action(id);
        self.animate(id, deed.name(), seconds);
    }

    /// Keeps the player busy after something that took effect at once.
    pub(crate) fn recover(&mut self, id: PlayerId, name: &'static str, seconds: f32) {
        let seconds = self.modified(id, ModifierStat::UseTime, seconds);
        self.player_row(id).busy_until = self.after(seconds);
        self.animate(id, name, seconds);
    }

    pub(crate) fn abort_action(&mut self, id: PlayerId) -> Option<Action> {
        self.derived.pending.remove(&id);
        self.player_row(id).action.take()
    }

    pub(super) fn track_action(&mut self, id: PlayerId) {
        let Some(action) = self.players.get(id).and_then(|player| player.action) else {
            return;
        };
        self.derived.due.insert((action.due, Due::Action(id)));
        if let Deed::Place { position, .. } = action.deed {
            self.derived.pending.insert(id, position);
        }
    }

    fn animate(&mut self, player: PlayerId, name: &'static str, seconds: f32) {
        let position = self.player_row(player).position;
        self.emit(|| Notice::Animation {
            player,
            position,
            name,
            seconds,
        });
    }
}

impl World {
    pub(crate) fn finish_action(&mut self, id: PlayerId) {
        // An aborted action leaves its entry in the queue, and a later one may have begun since.
        let action = self.player(id).and_then(|player| player.action);
        let Some(Action { deed, held, .. }) = action.filter(|action| action.due <= self.tick)
        else {
            return;
        };
        self.abort_action(id);
        let outcome = match deed {
            Deed::Consume => self.finish_consume(id, held),
            Deed::Aid(target) => self.finish_aid(id, target, held),
            Deed::Drink => self.finish_drink(id, held),
            Deed::Harvest(node) => self.finish_harvest(id, node),
            Deed::Fertilize(crop) => self.finish_fertilize(id, crop, held),
            Deed::Place {
                eye,
                point,
                rotation,
                ends,
                ..
            } => {
                self.player_row(id).busy_until = ends;
                self.finish_place(id, held, eye, point, rotation)
            }
        };
        if let Err(refusal) = outcome {
            let unequips =
                refusal.code == Code::Cancelled && matches!(deed, Deed::Consume | Deed::Aid(_));
            if unequips && self.still_holding(id, held).is_ok() {
                self.equip(id, None);
            }
            self.report(id, deed.name(), refusal);
        }
    }
}
