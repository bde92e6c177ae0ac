//! The one way that items go from one place to another.
//!
//! A transfer runs no hook between taking and putting, so nothing can be duplicated or lost.

use std::iter::once;

use glam::Vec3;

use super::{Holder, Slots, Stack};
use crate::sim::World;
use crate::sim::drop::DropCause;
use crate::sim::ids::{DropId, PlayerId};
use crate::sim::state::State;

/// Where items are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Slot(Holder, u16),
    Drop(DropId),
}

/// Where items go.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    /// Wherever they fit.
    Holder(Holder),
    /// One slot, which is empty or holds the like.
    Slot(Holder, u16),
    Ground(Vec3, DropCause, Option<PlayerId>),
}

impl World {
    /// Moves as many of `count` as are there and fit. Returns what moved, if anything did.
    pub(crate) fn transfer(&mut self, from: Source, to: Target, count: u32) -> Option<Stack> {
        let moved = self.would_move(from, to, count)?;
        match from {
            Source::Slot(holder, slot) => {
                self.take_slot(holder, slot, moved.count);
            }
            Source::Drop(id) => self.shrink_drop(id, moved.count),
        }
        match to {
            Target::Holder(holder) => {
                self.put_in(holder, &moved);
            }
            Target::Slot(holder, slot) => {
                // `would_move` has applied the stack size already.
                self.change_slots(holder, |slots| slots.add(&moved, u32::MAX, once(slot)));
            }
            Target::Ground(position, cause, player) => {
                self.spawn_drop_for(moved.clone(), position, cause, player);
            }
        }
        Some(moved)
    }

    /// Puts all that a container holds on the ground.
    pub(in crate::sim) fn spill(&mut self, holder: Holder, ground: Target) {
        let filled = self.slots_of(holder).into_iter().flat_map(Slots::iter);
        let slots: Vec<u16> = filled.map(|(slot, _)| slot).collect();
        for slot in slots {
            self.transfer(Source::Slot(holder, slot), ground, u32::MAX);
        }
    }
}

impl State {
    /// What `transfer` would move.
    pub(crate) fn would_move(&self, from: Source, to: Target, count: u32) -> Option<Stack> {
        let there = match from {
            Source::Slot(holder, slot) => self.slots_of(holder)?.get(slot)?,
            Source::Drop(id) => &self.drops.get(id)?.stack,
        };
        let room = match to {
            Target::Holder(holder) => self.room_in(holder, there),
            Target::Slot(holder, slot) if slot < self.size_of(holder) => {
                let stack_size = self.content.item(there.item).stack_size();
                self.slots_of(holder)?.room(there, stack_size, once(slot))
            }
            Target::Slot(..) => 0,
            Target::Ground(..) => u32::MAX,
        };
        let count = count.min(there.count).min(room);
        (count > 0).then(|| there.with_count(count))
    }
}
