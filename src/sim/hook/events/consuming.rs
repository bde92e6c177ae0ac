//! Eating and giving aid.

use crate::content::ItemId;
use crate::sim::consume::{Changes, Effects};
use crate::sim::hook::hooks;
use crate::sim::ids::PlayerId;

hooks! {
    /// A player has finished eating, and no effect has been applied yet. Cancelling keeps and
    /// unequips the item.
    request ConsumeRequested {
        /// Who eats.
        player: PlayerId,
        /// The consumable.
        asset: ItemId,
        /// From 0 to 100.
        quality: u8,
    } edit {
        /// The asset's values, before skills and quality.
        effects: Effects,
    };

    /// A player has eaten.
    notice ConsumePerformed {
        /// Who ate.
        player: PlayerId,
        /// The consumable.
        asset: ItemId,
        /// From 0 to 100.
        quality: u8,
        /// The values used, before skills and quality.
        effects: Effects,
        /// What really changed.
        changes: Changes,
    };

    /// A player has finished treating another, and no effect has been applied yet.
    request PerformingAid {
        /// Who gives aid.
        player: PlayerId,
        /// Who gets it.
        target: PlayerId,
        /// The consumable.
        asset: ItemId,
        /// From 0 to 100.
        quality: u8,
    } edit {
        /// The asset's values, before skills and quality.
        effects: Effects,
    };

    /// A player has treated another.
    notice PerformedAid {
        /// Who gave aid.
        player: PlayerId,
        /// Who got it.
        target: PlayerId,
        /// The consumable.
        asset: ItemId,
        /// From 0 to 100.
        quality: u8,
        /// The values used, before skills and quality.
        effects: Effects,
        /// What really changed in the target.
        changes: Changes,
        /// The experience paid to the giver.
        xp: u32,
        /// The reputation paid to the giver.
        reputation: i32,
    };
}
