//! The one way that items go from one place to another.
//!
//! A transfer runs no hook between taking and putting, so nothing can be duplicated or lost.

use glam::Vec3;

use super::{Holder, Stack};
use crate::sim::World;
use crate::sim::ids::DropId;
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
    Ground(Vec3),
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
            Target::Ground(position) => {
                self.spawn_drop(moved.clone(), position);
            }
        }
        Some(moved)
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
            Target::Ground(_) => u32::MAX,
        };
        let count = count.min(there.count).min(room);
        (count > 0).then(|| there.with_count(count))
    }
}
