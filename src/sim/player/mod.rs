//! Players. A row outlives its player's session; only an online player `exists`.

mod action;
mod belongings;
mod chat;
mod inventory;
mod life;
mod movement;
mod name;
mod session;
mod survival;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(crate) use self::action::{Action, Deed};
pub(crate) use self::chat::one_line;
pub(crate) use self::inventory::{BACKPACK, EQUIPMENT, HOTBAR, Held, Inventory};
pub(crate) use self::life::Blow;
pub(crate) use self::movement::Step;
pub(crate) use self::name::{Lookalikes, MAX_NAME_CHARS, check_name, id_for, is_player_id};
pub(crate) use self::session::{Arrival, account_of};
use super::container::Opened;
pub(crate) use super::container::Stack;
use super::crafting::Pace;
use super::hook::choice;
use super::ids::{BarricadeId, PlayerId, VehicleId};
use super::refusal::{Code, Refusal};
use super::state::State;
use super::steering::Modifier;
pub(crate) use crate::content::Skill;
use crate::content::{ItemId, ResourceAssetId};

pub(crate) const MAX_VITAL: u8 = 100;
const EYE_HEIGHT_METRES: f32 = 1.75;

/// A player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The id that mods see.
    pub(crate) account: Arc<str>,
    pub(crate) name: String,
    pub(crate) locale: String,
    pub(crate) presence: Presence,
    pub(crate) position: Vec3,
    pub(crate) vitals: Vitals,
    pub(crate) xp: u32,
    pub(crate) reputation: i32,
    pub(crate) group: Option<Arc<str>>,
    pub(crate) admin: bool,
    pub(crate) inventory: Inventory,
    pub(crate) skills: BTreeMap<Skill, u8>,
    pub(crate) stats: BTreeMap<Stat, u32>,
    /// Resources destroyed nearby, by asset.
    pub(crate) kills: BTreeMap<ResourceAssetId, u32>,
    pub(crate) bed: Option<BarricadeId>,
    pub(crate) vehicle: Option<VehicleId>,
    pub(crate) action: Option<Action>,
    /// The tick at which a swing, refill or build is over. Changing the held item does not bring it
    /// forward.
    pub(crate) busy_until: u64,
    /// The first ticks at which they may forage and build again.
    pub(crate) next_forage: u64,
    pub(crate) next_build: u64,
    pub(crate) respawn_at: Option<u64>,
    /// How far they could still walk at the tick of their last move.
    pub(crate) stride: (u64, f32),
    /// Only the timed ones.
    #[serde(default)]
    pub(crate) modifiers: Vec<Modifier>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) opened: Option<Opened>,
    #[serde(default)]
    pub(crate) craft_pace: Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Online,
    /// `onPlayerLeft` is running.
    Leaving,
    Offline,
}

/// A player's condition. All but `vision` and `warmth` run from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Vitals {
    /// 0 is dead.
    pub health: u8,
    /// 0 is starving.
    pub food: u8,
    /// 0 is parched.
    pub water: u8,
    /// 100 is healthy.
    pub virus: u8,
    /// Energy.
    pub stamina: u8,
    /// Breath.
    pub oxygen: u8,
    /// Hallucination.
    pub vision: u8,
    /// Has no cap.
    pub warmth: u32,
    /// Whether they lose health over time.
    pub bleeding: bool,
    /// Whether their legs are broken.
    pub broken: bool,
}

choice!(Skill {
    Healing => "healing", Agriculture => "agriculture", Immunity => "immunity",
    Outdoors => "outdoors", Crafting => "crafting", Cooking => "cooking",
    Engineer => "engineer", Mechanic => "mechanic", Fishing => "fishing",
    Overkill => "overkill", Sharpshooter => "sharpshooter", Dexterity => "dexterity",
    Cardio => "cardio", Exercise => "exercise", Diving => "diving",
    Parkour => "parkour", Sneakybeaky => "sneakybeaky", Vitality => "vitality",
    Toughness => "toughness", Strength => "strength", Warmblooded => "warmblooded",
    Survival => "survival",
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stat {
    Felled,
    Foraged,
    Harvested,
    Consumed,
    Aided,
    Built,
    Kills,
    Deaths,
}

choice!(Stat {
    Felled => "felled", Foraged => "foraged", Harvested => "harvested", Consumed => "consumed",
    Aided => "aided", Built => "built", Kills => "kills", Deaths => "deaths",
});

impl Default for Vitals {
    fn default() -> Vitals {
        let [health, food, water, virus, stamina, oxygen] = [MAX_VITAL; 6];
        Vitals {
            health,
            food,
            water,
            virus,
            stamina,
            oxygen,
            vision: 0,
            warmth: 0,
            bleeding: false,
            broken: false,
        }
    }
}

/// Adds a signed amount, truncated, to a vital that runs from 0 to 100.
pub(crate) fn adjust(vital: &mut u8, amount: f32) {
    *vital = (f32::from(*vital) + amount.trunc()).clamp(0.0, MAX_VITAL.into()) as u8;
}

impl Player {
    /// Their name, as they first wrote it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Their condition.
    pub fn vitals(&self) -> Vitals {
        self.vitals
    }

    /// Their experience.
    pub fn xp(&self) -> u32 {
        self.xp
    }

    /// How many of an item they carry.
    pub fn count(&self, item: ItemId) -> u32 {
        self.inventory.count(item)
    }

    /// Whether their health is 0.
    pub fn is_dead(&self) -> bool {
        self.vitals.health == 0
    }

    pub(crate) fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * EYE_HEIGHT_METRES
    }

    pub(crate) fn level(&self, skill: Skill) -> u8 {
        self.skills.get(&skill).copied().unwrap_or(0)
    }

    /// From 0 to 1.
    pub(crate) fn mastery(&self, skill: Skill) -> f32 {
        f32::from(self.level(skill)) / f32::from(skill.max_level())
    }
}

impl State {
    /// The player, if they are online.
    #[inline]
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players
            .get(id)
            .filter(|player| player.presence != Presence::Offline)
    }

    /// Who is online, in the order they first joined.
    pub fn online_players(&self) -> impl Iterator<Item = PlayerId> {
        self.derived.online.iter().copied()
    }

    /// The player, if they are online and alive.
    pub(crate) fn living(&self, id: PlayerId) -> Result<&Player, Refusal> {
        let player = self.player(id).ok_or(Code::Gone)?;
        Code::Dead.when(player.is_dead()).map(|()| player)
    }

    /// The row of a player whom the caller has seen before. Rows are never removed, so it is there.
    pub(crate) fn player_row(&mut self, id: PlayerId) -> &mut Player {
        self.players
            .get_mut(id)
            .expect("a player's row outlives their session")
    }

    /// The player, if they are still online. Hooks get only such players.
    pub(crate) fn present(&self, id: Option<PlayerId>) -> Option<PlayerId> {
        id.filter(|&id| self.player(id).is_some())
    }

    pub(crate) fn pay(&mut self, id: PlayerId, xp: u32) {
        let player = self.player_row(id);
        player.xp = player.xp.saturating_add(xp);
    }

    pub(crate) fn count_stat(&mut self, id: PlayerId, stat: Stat) {
        let count = self.player_row(id).stats.entry(stat).or_default();
        *count = count.saturating_add(1);
    }
}
