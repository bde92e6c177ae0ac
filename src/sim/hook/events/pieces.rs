//! What placed pieces do.

use crate::sim::hook::hooks;
use crate::sim::ids::{BarricadeId, Handle, PlayerId};
use crate::sim::water::Transfer;

hooks! {
    /// A door, gate, hatch or shutter has opened or closed.
    notice DoorChanged {
        /// The door.
        barricade: BarricadeId,
        /// Who swung it, unless a mod did.
        player: Option<PlayerId>,
        /// Whether it is open now.
        open: bool,
    };

    /// A player is about to write on a sign or note.
    request ModifySignRequested {
        /// Who writes.
        player: PlayerId,
        /// The sign.
        barricade: BarricadeId,
    } edit {
        /// The new text, trimmed. An edit is not checked again.
        text: String,
    };

    /// A player is about to pick a crop, ripe or not. `onRewardsRequested` follows if it is ripe.
    request HarvestPlantRequested {
        /// Who picks.
        player: PlayerId,
        /// The crop.
        barricade: BarricadeId,
    };

    /// Fuel is about to move between the held can and a generator, pump, tank or fuel object.
    request FuelTransferRequested {
        /// Who holds the can.
        player: PlayerId,
        /// The Barricade or WaterObject.
        source: Handle,
        /// `take` fills the can, and `pour` empties it.
        mode: Transfer,
    } edit {
        /// The units that move. No more move than are there and fit.
        amount: u16,
    };

    /// Fuel has moved into or out of a can.
    notice FuelTransferred {
        /// Who holds the can.
        player: PlayerId,
        /// The Barricade or WaterObject.
        source: Handle,
        /// `take` filled the can, and `pour` emptied it.
        mode: Transfer,
        /// The units that moved.
        amount: u16,
    };

    /// A piece that needs power has gained or lost it. This fires in the next tick.
    notice PowerChanged {
        /// The lamp, pump or the like.
        barricade: BarricadeId,
        /// Whether it has power now.
        powered: bool,
    };

    /// A player has entered an armed trap, which is about to fire.
    request TrapTriggerRequested {
        /// The trap.
        barricade: BarricadeId,
        /// Who entered it.
        player: PlayerId,
    };

    /// A player is about to mend a damaged barricade.
    request RepairRequested {
        /// Who holds the tool.
        player: PlayerId,
        /// The barricade.
        barricade: BarricadeId,
    } edit {
        /// The health to restore, before it is rounded.
        healing: f32,
    };

    /// A player has mended a barricade.
    notice Repaired {
        /// Who holds the tool.
        player: PlayerId,
        /// The barricade.
        barricade: BarricadeId,
        /// The health that it gained.
        healing: u16,
    };
}
