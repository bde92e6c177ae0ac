//! The containers that mods make. They are in no place, and are saved with the world.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Holder, Slots};
use crate::content::Content;
use crate::sim::World;
use crate::sim::entity::{Capability, Definition};
use crate::sim::geometry::Collider;
use crate::sim::ids::ContainerId;
use crate::sim::mod_data::ModName;
use crate::sim::state::State;

/// What a container and each of its slots count towards a mod's limit.
const CONTAINER_BYTES: usize = 256;
const SLOT_BYTES: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Container {
    pub(crate) owner: ModName,
    pub(crate) key: String,
    pub(crate) title: String,
    pub(crate) size: u16,
    pub(crate) slots: Slots,
}

/// The index of one mod's containers.
#[derive(Clone, Default)]
pub(crate) struct ModContainers {
    by_key: BTreeMap<String, ContainerId>,
    bytes: usize,
}

impl Container {
    pub(crate) fn bytes_for(size: u16) -> usize {
        CONTAINER_BYTES + SLOT_BYTES * usize::from(size)
    }
}

impl Definition for Container {
    type Id = ContainerId;
    type View<'a> = ();

    const CAPABILITIES: &'static [Capability] = &[];

    fn position(&self) -> Option<Vec3> {
        None
    }

    fn knows_its_assets(&self, content: &Content) -> bool {
        self.slots.are_known_to(content)
    }

    fn shape(&self, _: &State) -> Option<Collider> {
        None
    }

    fn track(state: &mut State, id: ContainerId) {
        if let Some(row) = state.containers.get(id) {
            let index = state
                .derived
                .containers
                .entry(row.owner.clone())
                .or_default();
            index.by_key.insert(row.key.clone(), id);
            index.bytes += Container::bytes_for(row.size);
        }
    }

    fn remove(world: &mut World, id: ContainerId) {
        world.close_for_all(Holder::Mod(id));
        // A handler of that may have put something in.
        if world
            .containers
            .get(id)
            .is_some_and(|row| row.slots.is_empty())
        {
            world.untrack_container(id);
            world.containers.remove(id);
        }
    }

    /// Only those who have it open hear of it.
    fn view(&self, _: ContainerId, _: &State) -> Option<()> {
        None
    }
}

impl State {
    pub(crate) fn find_container(&self, owner: &str, key: &str) -> Option<ContainerId> {
        self.derived.containers.get(owner)?.by_key.get(key).copied()
    }

    /// What a mod's containers count towards its limit.
    pub(crate) fn container_bytes(&self, owner: &str) -> usize {
        self.derived
            .containers
            .get(owner)
            .map_or(0, |index| index.bytes)
    }

    /// Makes a mod's container, or gives it another size and title.
    pub(crate) fn set_container(
        &mut self,
        owner: &ModName,
        key: String,
        size: u16,
        title: String,
    ) -> ContainerId {
        let known = self.find_container(owner, &key);
        let mut row = Container {
            owner: owner.clone(),
            key,
            title,
            size,
            slots: Slots::new(),
        };
        let id = match known {
            None => self.containers.insert(row),
            Some(id) => {
                self.untrack_container(id);
                self.refresh_viewers(Holder::Mod(id));
                // Every item stays, also those beyond a smaller size.
                row.slots = self
                    .containers
                    .remove(id)
                    .map(|old| old.slots)
                    .unwrap_or_default();
                self.containers.put(id, row);
                id
            }
        };
        Container::track(self, id);
        id
    }

    fn untrack_container(&mut self, id: ContainerId) {
        if let Some(row) = self.containers.get(id)
            && let Some(index) = self.derived.containers.get_mut(&row.owner)
        {
            index.by_key.remove(&row.key);
            index.bytes -= Container::bytes_for(row.size);
        }
    }
}
