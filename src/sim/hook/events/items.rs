//! Items on the ground and in inventories.

use crate::sim::hook::hooks;
use crate::sim::ids::{DropId, PlayerId};

hooks! {
    /// A player is about to pick up a drop.
    request PickUpRequested {
        /// Who picks it up.
        player: PlayerId,
        /// The drop.
        drop: DropId,
    };
}
