//! Items that can be placed. Times are seconds, lengths metres.

use serde::{Deserialize, Serialize};

use super::patch::{collider, not_negative, ordered};
use super::{ItemId, LootId, Stations};
use crate::toml_file::BadValue;

/// Of any container.
pub(crate) const MAX_SLOTS: u16 = 400;
/// Of a container that is given no size.
pub(crate) const DEFAULT_SLOTS: u16 = 12;
pub(crate) const MAX_WIRE_METRES: f32 = 256.0;
const CROP_WEAR: f32 = 2.0;
/// Of traps and charges.
const DEFAULT_WEAR: f32 = 5.0;

definition! {
    /// How an item is placed, and what it is once it stands.
    part BarricadeAsset, BarricadePatch, BarricadeAsset::verify {
        /// Decides where it can go.
        build: Build = Build::Barricade,
        /// Health when new.
        health: u16 = 0,
        /// How far from the eye it can be placed.
        range: f32 = 0.0 => not_negative,
        /// Of the sphere that must be clear.
        radius: f32 = 0.0 => not_negative,
        /// Distance from the surface.
        offset: f32 = 0.0,
        /// Width, height and depth of its box.
        size: [f32; 3] = [1.0; 3] => collider,
        /// Length of placing it.
        use_time: f32 = 1.0 => not_negative,
        /// Whether any melee weapon hurts it.
        vulnerable: bool = false,
        /// Whether anything hurts it.
        can_be_damaged: bool = true,
        /// Whether explosions spare it.
        proof_explosion: bool = false,
        /// A high tier halves damage.
        armor_tier: ArmorTier = ArmorTier::Low,
        /// Lets a farm stand on ground that is not arable.
        ignore_soil_restrictions: bool = false,
        /// See [`BarricadeAsset::bypass_claim`].
        bypass_claim: Option<bool> = None,
        /// See [`BarricadeAsset::allow_on_vehicle`].
        allow_on_vehicle: Option<bool> = None,
        /// See [`BarricadeAsset::allow_in_clip_volumes`].
        allow_in_clip_volumes: Option<bool> = None,
        /// What a tank holds.
        source: TankSource = TankSource::None,
        /// How many units a tank, generator or pump holds.
        capacity: u16 = 0,
        /// Nobody can salvage it.
        unpickupable: bool = false,
        /// Salvaging it returns nothing once it is damaged.
        unsalvageable: bool = false,
        /// See [`BarricadeAsset::bypass_pickup_ownership`].
        bypass_pickup_ownership: Option<bool> = None,
        /// See [`BarricadeAsset::slots`].
        slots: Option<u16> = None => few_enough_slots,
        /// Only its owner and group can open it, or write on it.
        locked: bool = false,
        /// Whether players can open its storage. Mods always can.
        can_be_opened: bool = true,
        /// Whether what it holds lands on the ground when it goes.
        drops_contents: bool = true,
        /// The crafting stations that it is.
        station: Stations = Stations::default(),
        /// No tool mends it.
        unrepairable: bool = false,
        /// See [`BarricadeAsset::needs_power`].
        needs_power: Option<bool> = None,
        /// How long a generator runs on one unit of fuel; with 0 it spends none.
        burn: f32 = 0.0 => not_negative,
        /// A generator powers what is nearer than this.
        wire_range: f32 = 0.0 => short_enough_wire,
        /// How long a crop takes to ripen, on the game clock.
        growth: f32 = 0.0 => not_negative,
        /// What a crop yields.
        grow: Option<ItemId> = None,
        /// Rolled for a crop that has no `grow`.
        grow_table: Option<LootId> = None,
        /// Experience for picking a crop.
        harvest_xp: u32 = 1,
        /// Whether fertiliser ripens a crop.
        allow_fertilizer: bool = true,
        /// Whether the agriculture skill may double a crop's yield.
        skill_affects_yield: bool = true,
        /// What a trap or charge does to players.
        player_damage: f32 = 0.0 => not_negative,
        /// What its blast does to barricades.
        barricade_damage: f32 = 0.0 => not_negative,
        /// What its blast does to resources.
        resource_damage: f32 = 0.0 => not_negative,
        /// Where its blast's damage reaches 0.
        blast_radius: f32 = 0.0 => not_negative,
        /// Whether a trap explodes.
        explosive: bool = false,
        /// Whether a trap that does not explode breaks legs.
        breaks_legs: bool = false,
        /// How long a new trap is harmless.
        setup_delay: f32 = 0.25 => not_negative,
        /// How long a trap is harmless after it has fired.
        cooldown: f32 = 0.0 => not_negative,
        /// See [`BarricadeAsset::wear`].
        wear: Option<f32> = None => not_negative,
        /// Dropped when damage destroys it.
        drop_item: Option<ItemId> = None,
        /// Rolled for a piece that has no `drop_item`.
        drop_table: Option<LootId> = None,
        /// Fewest such drops.
        drop_min: u32 = 1,
        /// Most, inclusive.
        drop_max: u32 = 1,
    }
}

/// The 40 kinds of barricade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Build {
    Barricade,
    Tank,
    Library,
    BarrelRain,
    Vehicle,
    Bed,
    Storage,
    Mannequin,
    Sentry,
    Generator,
    Spot,
    Campfire,
    Oven,
    Claim,
    Spike,
    Safezone,
    Oxygenator,
    Beacon,
    Sign,
    Stereo,
    Torch,
    StorageWall,
    SignWall,
    Cage,
    BarricadeWall,
    Wire,
    Freeform,
    SentryFreeform,
    Charge,
    Clock,
    Note,
    Fortification,
    Shutter,
    Glass,
    Door,
    Gate,
    Hatch,
    Farm,
    Oil,
    Ladder,
}

/// How well a barricade resists damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ArmorTier {
    /// Takes full damage.
    Low,
    /// Takes half.
    High,
}

/// What a tank holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TankSource {
    /// Nothing.
    None,
    /// Clean water.
    Water,
    /// Fuel, which water containers cannot take.
    Fuel,
}

fn few_enough_slots(slots: &u16) -> Result<(), BadValue> {
    if *slots > MAX_SLOTS {
        return Err(BadValue::new(format!(
            "expected at most {MAX_SLOTS}, found {slots}"
        )));
    }
    Ok(())
}

fn short_enough_wire(metres: &f32) -> Result<(), BadValue> {
    if !(0.0..=MAX_WIRE_METRES).contains(metres) {
        return Err(BadValue::new(format!(
            "expected 0 to {MAX_WIRE_METRES}, found {metres}"
        )));
    }
    Ok(())
}

impl BarricadeAsset {
    fn verify(&self) -> Result<(), BadValue> {
        ordered("drop_", self.drop_min, self.drop_max)
    }

    /// Whether it works only near a running generator. Unless set, that goes by its build.
    pub fn needs_power(&self) -> bool {
        use Build::*;
        self.needs_power.unwrap_or(matches!(
            self.build,
            Oven | Spot | Cage | Oil | Safezone | Oxygenator | Clock | Sentry | SentryFreeform
        ))
    }

    /// The damage that it takes from being picked, fired or set off. Unless set, 2 for a crop and
    /// otherwise 5.
    pub fn wear(&self) -> f32 {
        let is_crop = self.build == Build::Farm;
        self.wear
            .unwrap_or(if is_crop { CROP_WEAR } else { DEFAULT_WEAR })
    }

    /// How many stacks it holds. Unless set, storage has 12 slots and the other builds none.
    pub fn slots(&self) -> u16 {
        let is_storage = matches!(self.build, Build::Storage | Build::StorageWall);
        self.slots
            .unwrap_or(if is_storage { DEFAULT_SLOTS } else { 0 })
    }

    /// Whether it can be placed inside a stranger's claim. Unless set, only charges can.
    pub fn bypass_claim(&self) -> bool {
        self.bypass_claim.unwrap_or(self.build == Build::Charge)
    }

    /// Whether a stranger can salvage it. Unless set, that is so only of charges.
    pub fn bypass_pickup_ownership(&self) -> bool {
        self.bypass_pickup_ownership
            .unwrap_or(self.build == Build::Charge)
    }

    /// Whether it can be placed on a vehicle. Unless set, all but beds and sentries can.
    pub fn allow_on_vehicle(&self) -> bool {
        self.allow_on_vehicle.unwrap_or(!matches!(
            self.build,
            Build::Bed | Build::Sentry | Build::SentryFreeform
        ))
    }

    /// Whether it can be placed inside a clip volume. Unless set, only charges can.
    pub fn allow_in_clip_volumes(&self) -> bool {
        self.allow_in_clip_volumes
            .unwrap_or(self.build == Build::Charge)
    }
}
