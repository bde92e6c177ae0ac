//! Loot on the ground.

use crate::content::ItemId;
use crate::sim::geometry::Place;
use crate::sim::hook::hooks;

hooks! {
    /// An item is about to appear at one of the map's item spawns.
    request LootSpawnRequested {
        /// The name of the spawn's table, such as `Police` or `Farm`.
        table: String,
    } edit {
        /// The item.
        asset: ItemId,
        /// How many.
        count: u32,
        /// From 0 to 100.
        quality: f32,
        /// Where it will lie.
        position: Place,
    };
}
