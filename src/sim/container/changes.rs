//! Telling mods of new drops and changed inventories.
//!
//! Both happen in the middle of rules, where a hook could duplicate or lose items. So they are
//! noted, and announced when the rule is done.

use std::collections::BTreeSet;

use crate::sim::World;
use crate::sim::drop::DropCause;
use crate::sim::hook::events::{DropSpawned, InventoryChanged};
use crate::sim::ids::{DropId, PlayerId};

#[derive(Clone, Default)]
pub(crate) struct Unannounced {
    pub(crate) drops: Vec<(DropId, DropCause, Option<PlayerId>)>,
    pub(crate) inventories: BTreeSet<PlayerId>,
}

impl World {
    #[inline]
    pub(crate) fn announce_drops(&mut self) {
        if self.unannounced.drops.is_empty() {
            return;
        }
        for (drop, cause, player) in std::mem::take(&mut self.unannounced.drops) {
            // It may be gone already, as when the handler for an earlier drop removed it.
            if self.exists(drop) {
                self.announce(|state| DropSpawned {
                    drop,
                    cause,
                    player: state.present(player),
                });
            }
        }
    }

    /// What the handlers change is announced a tick later.
    pub(in crate::sim) fn announce_inventories(&mut self) {
        if self.unannounced.inventories.is_empty() {
            return;
        }
        for player in std::mem::take(&mut self.unannounced.inventories) {
            if self.exists(player) {
                self.begin_action();
                self.announce(|_| InventoryChanged { player });
            }
        }
    }
}
