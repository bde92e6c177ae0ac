//! Items and what they do in the hand. Times are seconds, lengths metres.

use serde::{Deserialize, Serialize};

use super::patch::{at_least_one, chance, not_negative, ordered};
use super::{BarricadeAsset, Detonator, Fertilizer, FuelCan, LootId};
use crate::toml_file::BadValue;

const DEFAULT_STACK: u32 = 100;
/// Share of the clean values that salty and dirty water give.
const SALTY_SHARE: f32 = 0.25;
const DIRTY_SHARE: f32 = 0.6;
/// Change in `virus` for each point of `clean_water`.
const SALTY_VIRUS: f32 = -0.75;
const DIRTY_VIRUS: f32 = -0.4;

definition! {
    /// Anything that fits in an inventory.
    asset "item" ItemAsset, ItemPatch {
        /// See [`ItemAsset::stack_size`].
        stack: Option<u32> = None => at_least_one,
        /// The lowest quality that it has as loot.
        quality_min: u8 = 10,
        /// The highest, unless it spawns as new.
        quality_max: u8 = 90,
        /// A cosmetic, which a map's tiers of loot pass over.
        pro: bool = false,
        /// Worn, it protects in a deadzone.
        proof_radiation: bool = false,
        /// Can be eaten, drunk or applied.
        consumable: Option<Consumable> = None,
        /// Can be swung.
        melee: Option<Melee> = None,
        /// Harvests nodes.
        tool: Option<Tool> = None,
        /// Holds water.
        refill: Option<Refill> = None,
        /// Can be placed.
        barricade: Option<BarricadeAsset> = None,
        /// Holds fuel.
        fuel: Option<FuelCan> = None,
        /// Ripens crops.
        fertilizer: Option<Fertilizer> = None,
        /// Sets off charges.
        detonator: Option<Detonator> = None,
    }
}

definition! {
    /// Food, drink or medicine. Stats are before skills and quality.
    part Consumable, ConsumablePatch, Consumable::verify {
        /// Health restored.
        health: u8 = 0,
        /// Food restored.
        food: u8 = 0,
        /// Water restored.
        water: u8 = 0,
        /// Infection, which lowers the player's `virus`.
        virus: u8 = 0,
        /// Raises the player's `virus`.
        disinfectant: u8 = 0,
        /// Stamina restored.
        energy: u8 = 0,
        /// Hallucination.
        vision: u8 = 0,
        /// Oxygen given or taken.
        oxygen: i8 = 0,
        /// Warmth added.
        warmth: u32 = 0,
        /// Experience given or taken.
        experience: i32 = 0,
        /// Effect on bleeding.
        bleeding: Bleeding = Bleeding::None,
        /// Effect on broken bones.
        bones: Bones = Bones::None,
        /// Whether it can be used on another player.
        aid: bool = false,
        /// See [`Consumable::food_constrains_water`].
        food_constrains_water: Option<bool> = None,
        /// Whether using it spends it.
        delete_after_use: bool = true,
        /// Items given after use.
        reward_table: Option<LootId> = None,
        /// Fewest rolls of `reward_table`.
        reward_min: u32 = 0,
        /// Most rolls, inclusive.
        reward_max: u32 = 0,
        /// Goes off after self-use.
        explosion: Option<Explosive> = None,
        /// Length of self-use.
        use_time: f32 = 1.0 => not_negative,
        /// Length of aid.
        aid_time: f32 = 1.0 => not_negative,
    }
}

definition! {
    /// The blast of an explosive consumable, with the damage at its centre.
    part Explosive, ExplosivePatch {
        /// Where damage reaches 0.
        radius: f32 = 0.0 => not_negative,
        /// Damage to players.
        player_damage: f32 = 0.0 => not_negative,
        /// Damage to resources.
        resource_damage: f32 = 0.0 => not_negative,
        /// Damage to barricades.
        barricade_damage: f32 = 0.0 => not_negative,
    }
}

definition! {
    /// A melee weapon.
    part Melee, MeleePatch {
        /// Reach from the eye.
        range: f32 = 0.0 => not_negative,
        /// Damage to resources.
        resource_damage: f32 = 0.0 => not_negative,
        /// Damage to barricades.
        barricade_damage: f32 = 0.0 => not_negative,
        /// Damage to players.
        player_damage: f32 = 0.0 => not_negative,
        /// The chance that a hit wears the weapon.
        durability: f32 = 0.0 => chance,
        /// Quality lost then; the rules take at least 1.
        wear: u8 = 0,
        /// Also hurts barricades that are not `vulnerable`.
        invulnerable: bool = false,
        /// Cuts resources whose `blade` is one of these.
        blades: Vec<u8> = vec![0],
        /// Mends barricades by its `barricade_damage`, and hurts nothing.
        repair: bool = false,
        /// Length of a swing.
        use_time: f32 = 1.0 => not_negative,
    }
}

definition! {
    /// A gathering tool.
    part Tool, ToolPatch {
        /// Dotted and hierarchical: `tool.axe.fire` satisfies `tool.axe`.
        tags: Vec<String> = Vec::new(),
        /// Compared with a node's `min_tier`.
        tier: u8 = 0,
        /// Quality lost for each harvest by holding.
        loss_per_use: u8 = 0,
    }
}

definition! {
    /// A water container. Read its stats through [`Refill::clean`], [`Refill::salty`] and
    /// [`Refill::dirty`].
    part Refill, RefillPatch {
        clean_health: f32 = 0.0,
        clean_food: f32 = 0.0,
        clean_water: f32 = 0.0,
        clean_virus: f32 = 0.0,
        clean_stamina: f32 = 0.0,
        clean_oxygen: f32 = 0.0,
        salty_health: Option<f32> = None,
        salty_food: Option<f32> = None,
        salty_water: Option<f32> = None,
        salty_virus: Option<f32> = None,
        salty_stamina: Option<f32> = None,
        salty_oxygen: Option<f32> = None,
        dirty_health: Option<f32> = None,
        dirty_food: Option<f32> = None,
        dirty_water: Option<f32> = None,
        dirty_virus: Option<f32> = None,
        dirty_stamina: Option<f32> = None,
        dirty_oxygen: Option<f32> = None,
        /// Length of a drink.
        use_time: f32 = 1.0 => not_negative,
        /// Length of taking or pouring.
        refill_time: f32 = 1.0 => not_negative,
    }
}

/// Signed, unrounded changes to each vital from one drink. A negative `virus` infects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DrinkEffects {
    pub health: f32,
    pub food: f32,
    pub water: f32,
    pub virus: f32,
    pub stamina: f32,
    pub oxygen: f32,
}

/// What a consumable does to bleeding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bleeding {
    /// Nothing.
    #[default]
    None,
    /// Stops it.
    Heal,
    /// Starts it.
    Cut,
}

/// What a consumable does to bones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bones {
    /// Nothing.
    #[default]
    None,
    /// Mends them.
    Heal,
    /// Breaks them.
    Break,
}

impl ItemAsset {
    /// How many share an inventory slot: `stack`, or else 100. Weapons, tools and containers never
    /// stack.
    pub fn stack_size(&self) -> u32 {
        let is_gear = self.melee.is_some()
            || self.tool.is_some()
            || self.refill.is_some()
            || self.fuel.is_some()
            || self.detonator.is_some();
        if is_gear {
            1
        } else {
            self.stack.unwrap_or(DEFAULT_STACK)
        }
    }
}

impl Consumable {
    /// Whether the water gained is limited by the food gained. Unless set, it is when `food` ≥
    /// `water`.
    pub fn food_constrains_water(&self) -> bool {
        self.food_constrains_water
            .unwrap_or(self.food >= self.water)
    }

    fn verify(&self) -> Result<(), BadValue> {
        ordered("reward_", self.reward_min, self.reward_max)
    }
}

impl Refill {
    /// A drink of clean water.
    pub fn clean(&self) -> DrinkEffects {
        DrinkEffects {
            virus: self.clean_virus,
            ..self.tainted(1.0, 0.0, [None; 6])
        }
    }

    /// A drink of salty water.
    pub fn salty(&self) -> DrinkEffects {
        let own = [
            self.salty_health,
            self.salty_food,
            self.salty_water,
            self.salty_virus,
            self.salty_stamina,
            self.salty_oxygen,
        ];
        self.tainted(SALTY_SHARE, SALTY_VIRUS, own)
    }

    /// A drink of dirty water.
    pub fn dirty(&self) -> DrinkEffects {
        let own = [
            self.dirty_health,
            self.dirty_food,
            self.dirty_water,
            self.dirty_virus,
            self.dirty_stamina,
            self.dirty_oxygen,
        ];
        self.tainted(DIRTY_SHARE, DIRTY_VIRUS, own)
    }

    fn tainted(&self, share: f32, virus_per_water: f32, own: [Option<f32>; 6]) -> DrinkEffects {
        let [health, food, water, virus, stamina, oxygen] = own;
        DrinkEffects {
            health: health.unwrap_or(self.clean_health * share),
            food: food.unwrap_or(self.clean_food * share),
            water: water.unwrap_or(self.clean_water * share),
            virus: virus.unwrap_or(self.clean_water * virus_per_water),
            stamina: stamina.unwrap_or(self.clean_stamina * share),
            oxygen: oxygen.unwrap_or(self.clean_oxygen * share),
        }
    }
}
