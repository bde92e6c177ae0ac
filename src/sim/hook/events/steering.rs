//! What a player does, and where they go.

use glam::Vec3;

use crate::content::ItemId;
use crate::sim::container::Stack;
use crate::sim::geometry::Place;
use crate::sim::hook::hooks;
use crate::sim::ids::{Handle, PlayerId, VolumeId};

hooks! {
    /// A player asks to do anything but walk. It comes before the action's own checks and hooks,
    /// so the rules may still refuse. `source` filters on the action.
    request ActionRequested {
        /// Who acts.
        player: PlayerId,
        /// What they try: `hit`, `select`, `pickUp`, `sit`, `say` and so on.
        action: &'static str,
        /// The thing that it is aimed at, which may be out of reach.
        target: Option<Handle>,
    };

    /// A swing reaches its target. It comes before any damage, and also for a target that the
    /// weapon cannot hurt.
    request HitRequested {
        /// Who swings.
        player: PlayerId,
        /// What is within their reach.
        target: Handle,
        /// What they swing; nil for a fist.
        weapon: Option<ItemId>,
    };

    /// A player is about to take a step that the rules allow. Teleports do not come here.
    request MoveRequested {
        /// Who walks.
        player: PlayerId,
        /// Where they are.
        from: Vec3,
        /// Where they would be.
        to: Vec3,
    };

    /// A player is about to take another item in hand, by their own choice or through `equip`.
    request EquipRequested {
        /// Whose hand.
        player: PlayerId,
        /// The item; nil if they empty their hand.
        item: Option<Stack>,
    };

    /// A step is about to pass into a volume, however thin. Cancelling refuses the whole step.
    request VolumeEnterRequested {
        /// Who walks, or sits down in a vehicle.
        player: PlayerId,
        /// What they are not yet in.
        volume: VolumeId,
    };

    /// A player has come into a volume: by a step, a teleport or joining, or because it is new.
    notice VolumeEntered {
        /// Who is inside.
        player: PlayerId,
        /// The volume.
        volume: VolumeId,
    };

    /// A player is out of a volume: by a step, a teleport or leaving, or because a mod removes it.
    notice VolumeLeft {
        /// Who was inside.
        player: PlayerId,
        /// The volume.
        volume: VolumeId,
    };

    /// A dead player is about to come back. Cancelling leaves them dead, and starts any wait again.
    request RespawnRequested {
        /// Who is dead.
        player: PlayerId,
    } edit {
        /// Where they will stand: their bed, or a spawn point.
        position: Place,
    };
}
