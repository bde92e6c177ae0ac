//! The one table that says where each of the 40 build types goes.

use crate::content::Build;
use crate::sim::scenery::SlotKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Family {
    /// On anything that faces up at all.
    Floor,
    /// On a floor, with nothing overhead.
    Vehicle,
    /// On arable ground.
    Farm,
    /// On terrain that holds oil.
    Oil,
    Wall,
    /// On any surface, upright.
    Anywhere,
    /// On any surface, a little sunk, and turned about all three axes.
    Freeform,
    /// Flat against any surface.
    Aligned,
    Slot(SlotKind),
    /// In a climb slot, on a wall, or standing on a floor.
    Ladder,
}

impl Family {
    pub(super) fn of(build: Build) -> Family {
        use Build::*;
        match build {
            Barricade | Tank | Library | BarrelRain | Bed | Storage | Mannequin | Sentry
            | Generator | Spot | Campfire | Oven | Claim | Spike | Safezone | Oxygenator
            | Beacon | Sign | Stereo => Family::Floor,
            Vehicle => Family::Vehicle,
            Farm => Family::Farm,
            Oil => Family::Oil,
            Torch | StorageWall | SignWall | Cage | BarricadeWall => Family::Wall,
            Wire => Family::Anywhere,
            Freeform | SentryFreeform => Family::Freeform,
            Charge | Clock | Note => Family::Aligned,
            Fortification | Shutter | Glass => Family::Slot(SlotKind::Window),
            Door => Family::Slot(SlotKind::Door),
            Gate => Family::Slot(SlotKind::Gate),
            Hatch => Family::Slot(SlotKind::Hatch),
            Ladder => Family::Ladder,
        }
    }
}
