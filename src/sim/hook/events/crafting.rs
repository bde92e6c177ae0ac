//! Crafting.

use crate::sim::crafting::BlueprintRef;
use crate::sim::hook::hooks;
use crate::sim::ids::PlayerId;
use crate::sim::rewards::Reward;

hooks! {
    /// A player is about to craft once. Skill, stations and items are checked afterwards, so
    /// charge a price in `onCrafted`.
    request CraftBlueprintRequested {
        /// Who crafts.
        player: PlayerId,
        /// What they craft.
        blueprint: BlueprintRef,
    } edit {
        /// What must be there, and is used up.
        inputs: Vec<Reward>,
        /// What is made. What does not fit lands on the ground.
        outputs: Vec<Reward>,
    };

    /// A player has crafted once.
    notice Crafted {
        /// Who crafted.
        player: PlayerId,
        /// What they crafted.
        blueprint: BlueprintRef,
        /// What was used up.
        inputs: Vec<Reward>,
        /// What was made.
        outputs: Vec<Reward>,
    };
}
