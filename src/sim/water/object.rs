//! Wells, pumps and towers, and how they fill again.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::clock::ticks_past;
use crate::sim::ids::WaterObjectId;
use crate::sim::state::State;
use crate::sim::tick::Due;

const WATER_REGAINED: u16 = 1;
const FUEL_REGAINED: u16 = 500;
/// A `reset` below this means never.
const MIN_RESET_SECONDS: f32 = 1.0;

/// A well, pump or fountain, which gives dirty water. With `fuel` it gives that instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WaterObject {
    /// The middle of its base.
    pub(crate) position: Vec3,
    pub(crate) size: Vec3,
    pub(crate) capacity: u16,
    /// Change it through [`State::set_object_amount`].
    pub(crate) amount: u16,
    pub(crate) broken: bool,
    #[serde(default)]
    pub(crate) fuel: bool,
    /// Seconds without a change after which it regains some. With any value, rain fills it too.
    #[serde(default)]
    pub(crate) reset: Option<f32>,
    /// The tick of the last change to `amount`.
    #[serde(default)]
    pub(crate) changed_at: u64,
}

impl WaterObject {
    /// One that is full of water, and never fills by itself.
    pub(crate) fn full(position: Vec3, size: Vec3, capacity: u16) -> WaterObject {
        WaterObject {
            position,
            size,
            capacity,
            amount: capacity,
            broken: false,
            fuel: false,
            reset: None,
            changed_at: 0,
        }
    }

    fn regains_at(&self) -> Option<u64> {
        let reset = self.reset.filter(|&reset| reset >= MIN_RESET_SECONDS)?;
        (self.amount < self.capacity).then(|| self.changed_at + ticks_past(reset))
    }
}

impl State {
    pub(crate) fn add_water_object(&mut self, mut object: WaterObject) -> WaterObjectId {
        object.changed_at = self.tick;
        let id = self.water_objects.insert(object);
        self.track_water_object(id);
        id
    }

    pub(crate) fn remove_water_object(&mut self, id: WaterObjectId) {
        self.untrack_water_object(id);
        self.water_objects.remove(id);
    }

    /// Changes a water object, and keeps the index and its wait right.
    pub(crate) fn alter_water_object(
        &mut self,
        id: WaterObjectId,
        change: impl FnOnce(&mut WaterObject),
    ) {
        self.untrack_water_object(id);
        if let Some(object) = self.water_objects.get_mut(id) {
            change(object);
        }
        self.track_water_object(id);
    }

    /// The amount stays within its capacity.
    pub(crate) fn set_object_amount(&mut self, id: WaterObjectId, amount: u16) {
        let now = self.tick;
        self.alter_water_object(id, |object| {
            object.amount = amount.min(object.capacity);
            object.changed_at = now;
        });
    }

    pub(crate) fn regain(&mut self, id: WaterObjectId) {
        if let Some(object) = self.water_objects.get(id) {
            let gain = if object.fuel {
                FUEL_REGAINED
            } else {
                WATER_REGAINED
            };
            self.set_object_amount(id, object.amount.saturating_add(gain));
        }
    }

    /// What the end of a rain does.
    pub(super) fn fill_wells(&mut self) {
        let is_well = |object: &WaterObject| {
            object.reset.is_some() && !object.fuel && object.amount < object.capacity
        };
        let wells = self
            .water_objects
            .iter()
            .filter(|(_, object)| is_well(object));
        for id in wells.map(|(id, _)| id).collect::<Vec<_>>() {
            self.set_object_amount(id, u16::MAX);
        }
    }

    pub(crate) fn track_water_object(&mut self, id: WaterObjectId) {
        self.index(id);
        if let Some(tick) = self.water_objects.get(id).and_then(WaterObject::regains_at) {
            self.derived.due.insert((tick, Due::Regain(id)));
        }
    }

    fn untrack_water_object(&mut self, id: WaterObjectId) {
        self.unindex(id);
        if let Some(tick) = self.water_objects.get(id).and_then(WaterObject::regains_at) {
            // `regain` does not check the time, so no stale entry may stay in the queue.
            self.derived.due.remove(&(tick, Due::Regain(id)));
        }
    }
}
