//! Damage, death and respawn.

use std::borrow::Cow;

use glam::{Vec3, Vec3Swizzles};

use super::{Stat, Vitals};
use crate::content::ItemId;
use crate::sim::World;
use crate::sim::container::{Holder, Target};
use crate::sim::drop::DropCause;
use crate::sim::geometry::Place;
use crate::sim::hook::events::{
    DamagePlayerRequested, DeathRequested, PlayerDamaged, PlayerDied, PlayerRespawned,
    RespawnRequested,
};
use crate::sim::ids::PlayerId;
use crate::sim::notice::Notice;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::rules::Mode;
use crate::sim::state::State;
use crate::sim::steering::ModifierStat;
use crate::sim::tick::Due;

/// A melee hit or blast of this much starts bleeding.
const BLEEDING_DAMAGE: u16 = 20;
/// A mod may give any word as the origin, and the dead player is told this much of it.
const MAX_ORIGIN_CHARS: usize = 64;

/// Damage on its way to a player, resource or barricade.
#[derive(Clone, Debug)]
pub(crate) struct Blow {
    pub(crate) damage: f32,
    pub(crate) player: Option<PlayerId>,
    pub(crate) origin: Cow<'static, str>,
    pub(crate) weapon: Option<ItemId>,
}

impl Blow {
    pub(crate) fn new(damage: f32, player: Option<PlayerId>, origin: &'static str) -> Blow {
        Blow {
            damage,
            player,
            origin: origin.into(),
            weapon: None,
        }
    }

    /// The damage as hooks first see it: truncated, and clamped to 0–65,535.
    pub(crate) fn pending(&self) -> f32 {
        f32::from(self.damage as u16)
    }
}

impl World {
    /// Returns the health lost.
    pub(crate) fn damage_player(&mut self, id: PlayerId, mut blow: Blow) -> Result<u16, Refusal> {
        self.check_damage_allowed(self.living(id)?.position, &blow.origin)?;
        let attacker = self.present(blow.player);
        blow.player = attacker;
        let dealt = self.modified_damage(attacker, ModifierStat::DamageDealt, blow.pending());
        let mut event = DamagePlayerRequested {
            player: id,
            attacker,
            origin: blow.origin.clone(),
            weapon: blow.weapon,
            damage: self.modified_damage(Some(id), ModifierStat::DamageTaken, dealt),
        };
        self.ask(&mut event, attacker)?;
        let damage = event.damage as u16;
        // A handler may have killed or kicked the victim.
        if damage == 0 || self.living(id).is_err() {
            return Ok(0);
        }
        blow.damage = damage.into();

        let player = self.player_row(id);
        let position = player.position;
        let lost = damage.min(player.vitals.health.into());
        player.vitals.health -= lost as u8;
        player.vitals.bleeding |=
            damage >= BLEEDING_DAMAGE && matches!(&*blow.origin, "melee" | "explosion");
        let is_lethal = player.is_dead();
        self.emit(|| Notice::Hit { position, damage });
        if is_lethal && self.confirm_death(id, &blow) {
            self.bury(id, blow, lost);
            return Ok(lost);
        }
        // One who was saved has kept their last point.
        let lost = lost - u16::from(is_lethal);
        self.announce_harm(id, &blow, lost);
        Ok(lost)
    }

    fn announce_harm(&mut self, id: PlayerId, blow: &Blow, lost: u16) {
        if lost > 0 && self.exists(id) {
            self.announce(|state| PlayerDamaged {
                player: id,
                attacker: state.present(blow.player),
                origin: blow.origin.clone(),
                weapon: blow.weapon,
                damage: lost.into(),
            });
        }
    }

    /// Finishes off a player whose health has just reached 0, unless a mod saves them.
    pub(crate) fn die(&mut self, id: PlayerId, blow: Blow) {
        if self.confirm_death(id, &blow) {
            self.bury(id, blow, 0);
        }
    }

    /// Whether a player whose health has just reached 0 is to die of this blow.
    fn confirm_death(&mut self, id: PlayerId, blow: &Blow) -> bool {
        if !self.listens::<DeathRequested>() {
            return true;
        }
        // Handlers must not meet a player who is neither alive nor dead.
        self.player_row(id).vitals.health = 1;
        let mut event = DeathRequested {
            player: id,
            attacker: self.present(blow.player),
            origin: blow.origin.clone(),
            weapon: blow.weapon,
        };
        if self.ask(&mut event, Some(id)).is_err() || self.living(id).is_err() {
            return false;
        }
        self.player_row(id).vitals.health = 0;
        true
    }

    /// `lost` is the health that damage took, which mods hear of before the death.
    fn bury(&mut self, id: PlayerId, blow: Blow, lost: u16) {
        self.abort_action(id);
        self.unseat(id);
        self.count_stat(id, Stat::Deaths);
        let attacker = self.present(blow.player);
        if let Some(attacker) = attacker.filter(|&attacker| attacker != id) {
            self.count_stat(attacker, Stat::Kills);
        }
        if self.rules.drop_items_on_death {
            let position = self.player_row(id).position;
            let ground = Target::Ground(position, DropCause::Death, Some(id));
            self.spill(Holder::Player(id), ground);
        }
        self.schedule_player_respawn(id);
        // It is shut before any handler runs, and they hear of that after the death.
        let opened = self.forget_opened(id);
        let killer = attacker.map(|attacker| self.player_name(attacker));
        self.emit(|| Notice::Died {
            player: id,
            origin: blow.origin.chars().take(MAX_ORIGIN_CHARS).collect(),
            killer,
        });
        self.announce_harm(id, &blow, lost);
        // A handler of the damage may have kicked them.
        if self.exists(id) {
            self.announce(|state| PlayerDied {
                player: id,
                attacker: state.present(attacker),
                origin: blow.origin,
                weapon: blow.weapon,
                damage: blow.damage,
            });
        }
        self.announce_closed(id, opened);
        self.announce_drops();
    }

    fn schedule_player_respawn(&mut self, id: PlayerId) {
        let delay = self.rules.respawn_delay;
        let respawn_at = (delay > 0.0).then(|| self.after(delay));
        self.player_row(id).respawn_at = respawn_at;
        if let Some(tick) = respawn_at {
            self.derived.due.insert((tick, Due::PlayerRespawn(id)));
        }
    }

    pub(crate) fn respawn(&mut self, id: PlayerId) -> Result<(), Refusal> {
        self.check_dead(id)?;
        let bed = self.waking_place(id);
        let bed = bed.filter(|_| self.rules.mode != Mode::Arena);
        let bed = bed.filter(|bed| self.atlas.is_inside_borders(bed.xz()));
        let position = bed.unwrap_or_else(|| self.pick_spawn());
        let mut event = RespawnRequested {
            player: id,
            position: Place(position),
        };
        let verdict = self.ask(&mut event, Some(id));
        // Before the verdict: if a handler has revived or kicked them, no new wait may start.
        self.check_dead(id)?;
        if verdict.is_err() {
            self.schedule_player_respawn(id);
            return verdict;
        }
        self.teleport(id, event.position.get());
        let player = self.player_row(id);
        player.vitals = Vitals::default();
        player.respawn_at = None;
        player.busy_until = 0;
        self.announce(|_| PlayerRespawned { player: id });
        Ok(())
    }

    pub(crate) fn respawn_if_due(&mut self, id: PlayerId) {
        // They may have respawned by asking and died again, which leaves the old entry in the
        // queue.
        if self
            .player(id)
            .and_then(|player| player.respawn_at)
            .is_some_and(|tick| tick <= self.tick)
        {
            // Nobody asked for this respawn, so there is nobody to tell of a refusal.
            let _ = self.respawn(id);
        }
    }
}

impl State {
    fn check_dead(&self, id: PlayerId) -> Result<(), Refusal> {
        if self.player(id).ok_or(Code::Gone)?.is_dead() {
            Ok(())
        } else {
            Err(Code::Invalid.because("You are not dead."))
        }
    }

    /// The map's spawn points for this mode (all of them, if it has none), and those added since.
    pub(crate) fn spawn_points(&self) -> impl Iterator<Item = Vec3> {
        let arena = self.rules.mode == Mode::Arena;
        let has_own = self.map.spawns.iter().any(|spawn| spawn.arena == arena);
        let own = self
            .map
            .spawns
            .iter()
            .filter(move |spawn| !has_own || spawn.arena == arena)
            .map(|spawn| spawn.position);
        own.chain(
            self.derived
                .spawn_points
                .iter()
                .filter_map(|&id| self.position(id)),
        )
    }

    pub(super) fn pick_spawn(&mut self) -> Vec3 {
        let points: Vec<_> = self.spawn_points().collect();
        match points.len() {
            0 => Vec3::Y * self.ground_height(0.0, 0.0),
            count => points[self.random.below(count as u64) as usize],
        }
    }
}
