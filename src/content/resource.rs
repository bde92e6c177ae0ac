//! What grows in the world: resources and gathering nodes. Times are seconds, lengths metres.

use serde::{Deserialize, Serialize};

use super::patch::{at_least_one, collider, not_negative, ordered};
use super::{ItemId, LootId};
use crate::toml_file::BadValue;

const TREE_SIZE_METRES: [f32; 3] = [1.0, 8.0, 1.0];
const BUSH_SIZE_METRES: [f32; 3] = [1.0; 3];

definition! {
    /// A tree, bush or boulder that falls to damage or is foraged.
    asset "resource" ResourceAsset, ResourcePatch, ResourceAsset::verify {
        /// Health when grown.
        health: u16 = 0,
        /// Time until it respawns; 1 or less is never.
        reset: f32 = 1.0 => not_negative,
        /// What it drops. Without one, `log` and `stick` are used.
        reward_table: Option<LootId> = None,
        /// Fewest rolls of `reward_table`.
        reward_min: u32 = 6,
        /// Most rolls, inclusive.
        reward_max: u32 = 9,
        /// Paid for felling it.
        reward_xp: u32 = 0,
        /// Dropped in a line, or foraged.
        log: Option<ItemId> = None,
        /// Dropped in a circle.
        stick: Option<ItemId> = None,
        /// Whether it is picked by hand.
        forage: bool = false,
        /// Paid for foraging it.
        forage_xp: u32 = 1,
        /// Whether it topples, leaving its drops in a line.
        debris: bool = true,
        /// It can be damaged only during this holiday.
        holiday: Holiday = Holiday::None,
        /// The blade that a melee weapon needs.
        blade: u8 = 0,
        /// Whether bare hands hurt it.
        vulnerable_to_fists: bool = false,
        /// Whether every melee weapon hurts it, whatever its blades.
        vulnerable_to_all_melee: bool = false,
        /// The effect that clients play when it dies.
        effect: Option<String> = None,
        /// See [`ResourceAsset::size`].
        size: Option<[f32; 3]> = None => collider,
    }
}

definition! {
    /// Something harvested in stages, which grows back. Its `tags` travel with each harvest.
    asset "node" NodeAsset, NodePatch {
        /// Harvests when full.
        harvests: u32 = 0,
        /// Length of a harvest by holding; without it, holding does nothing.
        hold_time: Option<f32> = None => not_negative,
        /// Melee hits that make one harvest; without it, hits do nothing.
        hits_per_harvest: Option<u32> = None => at_least_one,
        /// Any of these tool tags will do; none means by hand.
        tools: Vec<String> = Vec::new(),
        /// The lowest tool tier that works.
        min_tier: u8 = 0,
        /// Names the tool in "Needs: …", in place of the last part of the first tag.
        tool_text: Option<String> = None,
        /// The verb in a client's prompt, such as "Chop".
        action_text: Option<String> = None,
        /// Rolled once for each harvest.
        yield_table: Option<LootId> = None,
        /// Extra share of the yield for each tier above `min_tier`.
        yield_bonus_per_tier: f32 = 0.0 => not_negative,
        /// Quality that a harvest by holding costs, in place of the tool's `loss_per_use`.
        durability_loss: Option<u8> = None,
        /// Whether what does not fit the inventory drops beside the node.
        drop_overflow: bool = true,
        /// How far from the node that lands.
        drop_radius: f32 = 1.0 => not_negative,
        /// Time for one harvest to grow back; 0 is never.
        regrow_time: f32 = 1.0 => not_negative,
        /// Width, height and depth of its box.
        size: [f32; 3] = [1.0; 3] => collider,
    }
}

/// A season that some resources are limited to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holiday {
    #[default]
    None,
    Halloween,
    Christmas,
    AprilFools,
    Valentines,
    PrideMonth,
    LunarNewYear,
    UnturnedAnniversary,
}

impl ResourceAsset {
    /// Width, height and depth of its upright cylinder: `size`, or else 1 m wide and 8 m tall (1 m
    /// if forageable).
    pub fn size(&self) -> [f32; 3] {
        self.size.unwrap_or(if self.forage {
            BUSH_SIZE_METRES
        } else {
            TREE_SIZE_METRES
        })
    }

    fn verify(&self) -> Result<(), BadValue> {
        ordered("reward_", self.reward_min, self.reward_max)
    }
}
