//! Every hook, with its fields.

use super::declare::{families, number_hooks};
pub use crate::sim::building::Cause;
pub use crate::sim::consume::{Changes, Effects};
pub use crate::sim::crafting::BlueprintRef;
pub use crate::sim::drop::DropCause;
pub use crate::sim::node::{Method, Stage};
pub use crate::sim::rewards::{Destination, Reward, RewardSource};
pub use crate::sim::water::{Sip, Transfer, WaterType};

mod building;
mod consuming;
mod crafting;
mod damage;
mod explosions;
mod items;
mod loot;
mod nodes;
mod pieces;
mod players;
mod resources;
mod server;
mod steering;
mod water;

// The reference lists the hooks in this order.
families! {
    resources,
    consuming,
    water,
    nodes,
    explosions,
    building,
    pieces,
    items,
    crafting,
    loot,
    players,
    steering,
    damage,
    server,
}
