//! One step of time. Whatever waits sits in a queue, so a tick costs what is due and never scans
//! the world.

use super::World;
use super::clock::TICKS_PER_SECOND;
use super::hook::events::Tick;
use super::ids::{BarricadeId, DropId, NodeId, PlayerId, ResourceId, WaterObjectId};

/// Things due on one tick happen in this order, then by id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Due {
    Action(PlayerId),
    PlayerRespawn(PlayerId),
    ResourceRespawn(ResourceId),
    Despawn(DropId),
    /// Goes to each of the barricade's types.
    Piece(BarricadeId),
    Regain(WaterObjectId),
    Modifiers(PlayerId),
}

impl World {
    pub(crate) fn step(&mut self) {
        self.tick += 1;
        self.clock.step();
        // Each of these is an action of its own, with a fresh budget for the mods.
        while let Some(due) = self.next_due() {
            self.begin_action();
            match due {
                Due::Modifiers(player) => self.expire_modifiers(player),
                Due::Action(player) => self.finish_action(player),
                Due::PlayerRespawn(player) => self.respawn_if_due(player),
                Due::ResourceRespawn(resource) => self.respawn_resource_if_due(resource),
                Due::Despawn(drop) => self.despawn_if_due(drop),
                Due::Piece(barricade) => self.piece_due(barricade),
                Due::Regain(object) => self.regain(object),
            }
            self.announce_drops();
        }
        while let Some(node) = self.next_regrowth() {
            self.begin_action();
            self.regrow(node);
        }
        self.step_pieces();
        self.restock();
        if self.tick.is_multiple_of(TICKS_PER_SECOND) {
            self.survive_second();
            self.collect_rain();
        }
        self.announce_all_crossings();
        self.begin_action();
        self.announce(|_| Tick {});
        self.announce_drops();
        self.close_all_lost();
        self.announce_inventories();
    }

    fn next_due(&mut self) -> Option<Due> {
        let (tick, _) = self.derived.due.first()?;
        if *tick > self.tick {
            return None;
        }
        self.derived.due.pop_first().map(|(_, due)| due)
    }

    fn next_regrowth(&mut self) -> Option<NodeId> {
        let (micros, _) = self.derived.regrowth.first()?;
        if *micros > self.clock.micros {
            return None;
        }
        self.derived.regrowth.pop_first().map(|(_, node)| node)
    }
}
