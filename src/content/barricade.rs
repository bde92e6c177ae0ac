//! Items that can be placed. Times are seconds, lengths metres.

use serde::{Deserialize, Serialize};

use super::Stations;
use super::patch::{collider, not_negative};
use crate::toml_file::BadValue;

/// Of any container.
pub(crate) const MAX_SLOTS: u16 = 400;
/// Of a container that is given no size.
pub(crate) const DEFAULT_SLOTS: u16 = 12;

definition! {
    /// How an item is placed, and what it is once it stands.
    part BarricadeAsset, BarricadePatch {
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
        /// How many units a tank holds.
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

impl BarricadeAsset {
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
