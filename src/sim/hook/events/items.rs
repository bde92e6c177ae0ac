//! Items on the ground, in inventories and in containers.

use crate::sim::container::{Holder, Stack};
use crate::sim::drop::DropCause;
use crate::sim::hook::hooks;
use crate::sim::ids::{BarricadeId, DropId, Handle, PlayerId};

hooks! {
    /// A player is about to pick up a drop.
    request PickUpRequested {
        /// Who picks it up.
        player: PlayerId,
        /// The drop.
        drop: DropId,
    };

    /// A player has picked up some or all of a drop.
    notice PickedUp {
        /// Who picked it up.
        player: PlayerId,
        /// What they got.
        item: Stack,
    };

    /// A player is about to put items on the ground. A death does not come here.
    request DropRequested {
        /// Who drops them.
        player: PlayerId,
        /// What they drop.
        item: Stack,
    };

    /// Items have appeared on the ground. It fires when the action that put them there is over.
    notice DropSpawned {
        /// The new drop.
        drop: DropId,
        /// Why it is there.
        cause: DropCause,
        /// Who dropped, earned or freed it, if a player did.
        player: Option<PlayerId>,
    };

    /// A player's items have changed, whatever the cause. It fires once, at the end of the tick.
    notice InventoryChanged {
        /// Whose they are.
        player: PlayerId,
    };

    /// A player is about to use a thing within reach. It fires before the thing's own rule, and
    /// also if it has none.
    request UseRequested {
        /// Who uses it.
        player: PlayerId,
        /// The thing.
        target: Handle,
    };

    /// A player is about to open a container, and its reach and lock allow it.
    request OpenStorageRequested {
        /// Who opens it.
        player: PlayerId,
        /// The container.
        container: Holder,
        /// The piece that it is part of, if any.
        barricade: Option<BarricadeId>,
    };

    /// A player no longer has a container open, for whatever reason.
    notice StorageClosed {
        /// Who had it open.
        player: PlayerId,
        /// The container.
        container: Holder,
        /// The piece that it is part of, if any.
        barricade: Option<BarricadeId>,
    };

    /// A player is about to move items into, out of or within a container.
    request ItemMoveRequested {
        /// Who moves them.
        player: PlayerId,
        /// Where they are.
        from: Holder,
        /// Where they go.
        to: Holder,
        /// As many of them as will move.
        item: Stack,
    };

    /// A player has moved items into, out of or within a container.
    notice ItemMoved {
        /// Who moved them.
        player: PlayerId,
        /// Where they were.
        from: Holder,
        /// Where they are.
        to: Holder,
        /// What moved.
        item: Stack,
    };
}
