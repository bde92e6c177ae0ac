//! Moving and drinking water.

use crate::content::ItemId;
use crate::sim::consume::Changes;
use crate::sim::hook::hooks;
use crate::sim::ids::{Handle, PlayerId};
use crate::sim::water::{Sip, Transfer, WaterType};

hooks! {
    /// A player is about to fill or empty a container.
    request RefillRequested {
        /// Who holds the container.
        player: PlayerId,
        /// The barrel, tank, water object or volume; nil for the ocean.
        source: Option<Handle>,
        /// Which way the water goes.
        mode: Transfer,
    } edit {
        /// The water that moves. A container gets this kind; a source judges poured water by what
        /// it was.
        water_type: WaterType,
    };

    /// A player has filled or emptied a container.
    notice Refilled {
        /// Who holds the container.
        player: PlayerId,
        /// The barrel, tank, water object or volume; nil for the ocean.
        source: Option<Handle>,
        /// Which way the water went.
        mode: Transfer,
        /// The water that moved.
        water_type: WaterType,
    };

    /// A player has finished drinking from a container, and no effect has been applied yet.
    request DrinkRequested {
        /// Who drinks.
        player: PlayerId,
        /// The container.
        asset: ItemId,
        /// What it holds.
        water_type: WaterType,
    } edit {
        /// The change to each vital.
        effects: Sip,
    };

    /// A player has drunk from a container.
    notice DrinkPerformed {
        /// Who drank.
        player: PlayerId,
        /// The container.
        asset: ItemId,
        /// What it held.
        water_type: WaterType,
        /// The values used.
        effects: Sip,
        /// What really changed.
        changes: Changes,
    };
}
