//! Water: where it is, and moving it one unit at a time.

mod drink;
mod object;
mod transfer;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use self::drink::Sip;
pub(crate) use self::object::WaterObject;
use super::clock::TICKS_PER_SECOND;
use super::hook::choice;
use super::ids::{Handle, VolumeId};
use super::scenery::VolumeKind;
use super::state::State;

/// Rain fills every barrel as it starts, and again this often.
const RAIN_FILL_SECONDS: u64 = 10;

/// What a container holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WaterType {
    /// Nothing.
    Empty,
    /// From rain, tanks and fresh water.
    Clean,
    /// From the ocean.
    Salty,
    /// From wells and pumps.
    Dirty,
}

choice!(WaterType { Empty => "empty", Clean => "clean", Salty => "salty", Dirty => "dirty" });

/// Which way water moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    /// Into the container.
    Take,
    /// Out of it.
    Pour,
}

choice!(Transfer { Take => "take", Pour => "pour" });

/// What a player points a container at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Whatever source is at this point.
    Point(Vec3),
    /// A barrel, tank, water object or volume.
    Thing(Handle),
}

impl WaterType {
    /// The quality of a container that has just been filled with this.
    pub(crate) fn quality(self) -> u8 {
        if matches!(self, WaterType::Clean | WaterType::Empty) {
            100
        } else {
            0
        }
    }
}

impl State {
    /// The water that covers a point: a volume's, or else the ocean's.
    pub(crate) fn water_at(&self, point: Vec3) -> Option<(Option<VolumeId>, WaterType)> {
        let volume = self
            .volume_at(point, VolumeKind::Water)
            .map(|(id, volume)| (Some(id), volume.water_type));
        volume.or(self
            .site
            .sea_level
            .filter(|&level| point.y < level && self.atlas.is_over_sea_bed(point))
            .map(|_| (None, WaterType::Salty)))
    }

    pub(crate) fn set_raining(&mut self, raining: bool) {
        if self.raining && !raining {
            self.fill_wells();
        }
        if !std::mem::replace(&mut self.raining, raining) && raining {
            self.fill_barrels();
        }
    }

    pub(super) fn collect_rain(&mut self) {
        if self.raining
            && self
                .tick
                .is_multiple_of(RAIN_FILL_SECONDS * TICKS_PER_SECOND)
        {
            self.fill_barrels();
        }
    }

    fn fill_barrels(&mut self) {
        let barrels = self.derived.pieces.barrel.iter().copied();
        let empty: Vec<_> = barrels
            .filter(|&id| {
                self.barricades
                    .get(id)
                    .is_some_and(|barrel| barrel.amount == 0)
            })
            .collect();
        for id in empty {
            self.set_barricade_amount(id, 1);
        }
    }
}
