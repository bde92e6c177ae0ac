//! Why an action was not done. A refused action has changed nothing.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::World;
use super::hook::events::ActionRefused;
use super::hook::{Event, HookEvent};
use super::ids::PlayerId;
use super::notice::Notice;
use super::state::State;

/// A code for programs and a sentence for people.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refusal {
    /// Why.
    pub code: Code,
    /// The same, as a sentence.
    pub message: String,
    /// The mod that cancelled, if one did.
    pub by: Option<String>,
    /// Whether the player is shown nothing of it.
    pub(crate) is_silent: bool,
}

macro_rules! codes {
    ($($variant:ident $name:literal $hint:literal,)*) => {
        /// The reason for a [`Refusal`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Code { $(#[doc = $hint] #[serde(rename = $name)] $variant,)* }

        impl Code {
            pub(crate) const ALL: &[Code] = &[$(Code::$variant,)*];

            /// The word that mods and clients see.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            pub(crate) fn hint(self) -> &'static str {
                match self { $(Code::$variant => $hint,)* }
            }
        }
    };
}

codes! {
    Dead "dead" "You are dead.",
    Busy "busy" "You are busy.",
    RateLimited "rate_limited" "Slow down.",
    TooFar "too_far" "That is too far away.",
    TooFast "too_fast" "You are moving too fast.",
    Cancelled "cancelled" "That is not allowed.",
    Gone "gone" "That is no longer there.",
    Invalid "invalid" "That cannot be done.",
    WrongItem "wrong_item" "You are not holding the right item.",
    WrongTarget "wrong_target" "That does not work on this.",
    InventoryFull "inventory_full" "Your inventory is full.",
    NotForageable "not_forageable" "That cannot be picked.",
    Depleted "depleted" "There is nothing left.",
    OutOfSeason "out_of_season" "That is out of season.",
    NeedsTool "needs_tool" "You need a tool.",
    NoSource "no_source" "There is no water there.",
    SourceEmpty "source_empty" "It is empty.",
    SourceFull "source_full" "It is full.",
    SourceBroken "source_broken" "It is broken.",
    ContainerEmpty "container_empty" "Your container is empty.",
    ContainerFull "container_full" "Your container is full.",
    NotClean "not_clean" "It takes only clean water.",
    Invulnerable "invulnerable" "That cannot be damaged with this.",
    NotOwner "not_owner" "That is not yours.",
    NoSurface "no_surface" "There is nothing to build on.",
    NeedsFloor "needs_floor" "This must stand on a floor.",
    NeedsWall "needs_wall" "This must hang on a wall.",
    NeedsSlot "needs_slot" "This must go in a slot of its kind.",
    NeedsSoil "needs_soil" "This must be planted in soil.",
    NeedsOil "needs_oil" "There is no oil in this ground.",
    Safezone "safezone" "You cannot build in a safezone.",
    NotOnVehicle "not_on_vehicle" "This cannot be placed on a vehicle.",
    NoNav "no_nav" "A beacon must stand in a navigation area.",
    NoBeacons "no_beacons" "Beacons are not allowed in this area.",
    Claim "claim" "Somebody else has claimed this area.",
    VehicleClaim "vehicle_claim" "Somebody else has claimed this vehicle.",
    ClipVolume "clip_volume" "You cannot build out of bounds.",
    NoBeds "no_beds" "Beds are not allowed here.",
    VehicleRule "vehicle_rule" "Nothing can be built on this vehicle.",
    Freeform "freeform" "Freeform building is turned off.",
    VehicleOccupied "vehicle_occupied" "Somebody is sitting in this vehicle.",
    Seated "seated" "You cannot do that while seated.",
    Spawn "spawn" "You cannot build this close to a spawn point.",
    Pending "pending" "Somebody is already building there.",
    Underwater "underwater" "This cannot be placed under water.",
    Blocked "blocked" "Something is in the way.",
    DoorSwing "door_swing" "There is no room for it to open.",
    Locked "locked" "That is locked.",
    NotOpen "not_open" "You do not have that open.",
    MissingItems "missing_items" "You do not have the items for that.",
    NeedsSkill "needs_skill" "You are not skilled enough.",
    NeedsStation "needs_station" "That cannot be made here.",
    NotRipe "not_ripe" "That is not ripe yet.",
}

impl Code {
    /// A refusal with a sentence more exact than the code's own.
    pub(crate) fn because(self, message: impl Into<String>) -> Refusal {
        Refusal {
            code: self,
            message: message.into(),
            by: None,
            is_silent: false,
        }
    }

    /// Refuses with this code if `refused`.
    #[inline]
    pub(crate) fn when(self, refused: bool) -> Result<(), Refusal> {
        if refused { Err(self.into()) } else { Ok(()) }
    }
}

impl From<Code> for Refusal {
    fn from(code: Code) -> Refusal {
        code.because(code.hint())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

impl World {
    /// Fires a cancellable hook. If a mod cancels with a reason, `player` is told it.
    #[inline]
    pub(crate) fn ask<E: HookEvent + Event>(
        &mut self,
        event: &mut E,
        player: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        self.fire(event).map_err(|cancelled| {
            if let (Some(player), Some(reason)) = (player, &cancelled.reason)
                && !cancelled.silent
            {
                self.tell(player, reason);
            }
            let message = cancelled
                .reason
                .unwrap_or_else(|| Code::Cancelled.hint().to_owned());
            Refusal {
                code: Code::Cancelled,
                message,
                by: Some(cancelled.by),
                is_silent: cancelled.silent,
            }
        })
    }

    /// Lets the player and the mods know of a refusal, and returns it in the player's language.
    pub(crate) fn report(
        &mut self,
        player: PlayerId,
        action: &'static str,
        refusal: Refusal,
    ) -> Refusal {
        let refusal = self.translated(player, refusal);
        let Refusal {
            code,
            message,
            by,
            is_silent,
        } = &refusal;
        if !is_silent {
            self.emit(|| Notice::Refused {
                player,
                action,
                code: *code,
                message: message.clone(),
            });
        }
        // A hook may have kicked the player, and events name only those who are online.
        if self.player(player).is_some() {
            let event = || ActionRefused {
                player,
                action,
                code: code.name(),
                message: message.clone(),
                r#mod: by.clone(),
            };
            self.announce(|_| event());
        }
        refusal
    }
}

impl State {
    pub(crate) fn translated(&self, player: PlayerId, mut refusal: Refusal) -> Refusal {
        // A mod's own reason stays: the translations are only of the codes' general hints.
        let has_reason =
            refusal.code == Code::Cancelled && refusal.message != Code::Cancelled.hint();
        let locale = self.players.get(player).map_or("", |player| &player.locale);
        let hint = |wanted: &str| {
            let (_, hints) = self
                .rules
                .hints
                .iter()
                .find(|(locale, _)| locale.eq_ignore_ascii_case(wanted))?;
            hints.get(&refusal.code)
        };
        if let Some(hint) = hint(locale)
            .or_else(|| hint(locale.split('-').next()?))
            .filter(|_| !has_reason)
        {
            refusal.message.clone_from(hint);
        }
        refusal
    }
}
