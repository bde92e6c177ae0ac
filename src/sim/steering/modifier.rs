//! Modifiers: factors that mods put on a player's speed, damage and the like.

use serde::{Deserialize, Serialize};

use crate::sim::hook::choice;
use crate::sim::ids::PlayerId;
use crate::sim::mod_data::ModName;
use crate::sim::state::State;
use crate::sim::tick::Due;

/// This also bounds the length of one step, and so its cost.
const MAX_FACTOR: f64 = 1000.0;
/// Keeps the error of a float from rounding 22.000000000000004 up to 23.
const ROUNDING_SLACK: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ModifierStat {
    Speed,
    Gathering,
    DamageDealt,
    DamageTaken,
    UseTime,
    Hunger,
    Thirst,
}

choice!(ModifierStat {
    Speed => "speed",
    Gathering => "gathering",
    DamageDealt => "damage_dealt",
    DamageTaken => "damage_taken",
    UseTime => "use_time",
    Hunger => "hunger",
    Thirst => "thirst",
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Modifier {
    pub(crate) stat: ModifierStat,
    pub(crate) owner: ModName,
    pub(crate) key: String,
    pub(crate) add: f64,
    pub(crate) multiply: f64,
    /// The tick at which a timed one ends.
    pub(crate) until: Option<u64>,
}

impl Modifier {
    pub(crate) fn is(&self, stat: ModifierStat, owner: &str, key: &str) -> bool {
        self.stat == stat && *self.owner == *owner && self.key == key
    }
}

impl State {
    pub(crate) fn modifiers(&self, player: PlayerId) -> impl Iterator<Item = &Modifier> {
        let timed = self.players.get(player).map(|row| &row.modifiers);
        let lasting = self.steering.lasting.get(&player);
        let all = timed.into_iter().chain(lasting).flatten();
        all.filter(|modifier| modifier.until.is_none_or(|until| until > self.tick))
    }

    /// (1 + all adds) × all multiplies.
    pub(crate) fn factor(&self, player: PlayerId, stat: ModifierStat) -> f64 {
        let mut sum = 1.0;
        let mut product = 1.0;
        for modifier in self.modifiers(player) {
            if modifier.stat == stat {
                sum += modifier.add;
                // Kept finite, since infinity times a later 0 would be NaN.
                product = f64::min(product * modifier.multiply, f64::MAX);
            }
        }
        (sum * product).clamp(0.0, MAX_FACTOR)
    }

    /// A value times the player's factor.
    pub(crate) fn modified(&self, player: PlayerId, stat: ModifierStat, value: f32) -> f32 {
        (f64::from(value) * self.factor(player, stat)) as f32
    }

    /// The same for damage, which is whole. What one blow is rounded up by comes off the next, so
    /// the sum is right also for blows of 1.
    pub(crate) fn modified_damage(
        &mut self,
        player: Option<PlayerId>,
        stat: ModifierStat,
        damage: f32,
    ) -> f32 {
        let Some(player) = player else {
            return damage;
        };
        let factor = self.factor(player, stat);
        if factor == 1.0 {
            return damage;
        }
        let rounded_up = self.session_mut(player).rounded_up.entry(stat).or_default();
        let due = f64::from(damage) * factor - *rounded_up;
        let whole = (due - ROUNDING_SLACK).ceil().max(0.0);
        *rounded_up = (whole - due).max(0.0);
        f32::from(whole as u16)
    }

    /// The most metres that a player may walk in a second.
    pub(crate) fn speed(&self, player: PlayerId) -> f32 {
        self.modified(player, ModifierStat::Speed, self.rules.max_speed)
    }

    /// Replaces the one of the same stat, mod and key.
    pub(crate) fn add_modifier(&mut self, player: PlayerId, modifier: Modifier) {
        self.remove_modifier(player, modifier.stat, &modifier.owner, &modifier.key);
        if modifier.until.is_some() {
            self.change_timed(player, |timed| timed.push(modifier));
        } else {
            self.change_lasting(player, |lasting| lasting.push(modifier));
        }
    }

    /// Returns whether there was one.
    pub(crate) fn remove_modifier(
        &mut self,
        player: PlayerId,
        stat: ModifierStat,
        owner: &str,
        key: &str,
    ) -> bool {
        if !self.modifiers(player).any(|it| it.is(stat, owner, key)) {
            return false;
        }
        let remove = |all: &mut Vec<Modifier>| all.retain(|it| !it.is(stat, owner, key));
        self.change_timed(player, remove);
        self.change_lasting(player, remove);
        true
    }

    pub(crate) fn remove_lasting_modifiers(&mut self, owner: &str) {
        let is_owned = |modifier: &Modifier| *modifier.owner == *owner;
        let mut affected = Vec::new();
        for (&player, lasting) in &self.steering.lasting {
            if lasting.iter().any(is_owned) {
                affected.push(player);
            }
        }
        for player in affected {
            self.change_lasting(player, |lasting| lasting.retain(|it| !is_owned(it)));
        }
    }

    pub(in crate::sim) fn expire_modifiers(&mut self, player: PlayerId) {
        let now = Some(self.tick);
        self.change_timed(player, |timed| timed.retain(|it| it.until > now));
    }

    pub(in crate::sim) fn track_modifiers(&mut self, player: PlayerId) {
        if let Some(entry) = self.next_expiry(player) {
            self.derived.due.insert(entry);
        }
    }

    /// A player has one entry in the queue, however often their modifiers are renewed.
    fn next_expiry(&self, player: PlayerId) -> Option<(u64, Due)> {
        let timed = &self.players.get(player)?.modifiers;
        let tick = timed.iter().filter_map(|modifier| modifier.until).min()?;
        Some((tick, Due::Modifiers(player)))
    }

    fn change_timed(&mut self, player: PlayerId, change: impl FnOnce(&mut Vec<Modifier>)) {
        if let Some(entry) = self.next_expiry(player) {
            self.derived.due.remove(&entry);
        }
        change(&mut self.player_row(player).modifiers);
        self.track_modifiers(player);
    }

    fn change_lasting(&mut self, player: PlayerId, change: impl FnOnce(&mut Vec<Modifier>)) {
        let lasting = self.steering.lasting.entry(player).or_default();
        change(lasting);
        if lasting.is_empty() {
            self.steering.lasting.remove(&player);
        }
        // This marks the row as changed, so that their client gets the new speed.
        self.player_row(player);
    }
}
