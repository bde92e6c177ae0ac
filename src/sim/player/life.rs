//! Damage, death and respawn.

use std::borrow::Cow;

use glam::{Vec3, Vec3Swizzles};

use super::{Stat, Vitals};
use crate::sim::World;
use crate::sim::container::{Holder, Target};
use crate::sim::drop::DropCause;
use crate::sim::hook::events::{DamagePlayerRequested, PlayerDied, PlayerRespawned};
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::notice::Notice;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::rules::Mode;
use crate::sim::state::State;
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
}

impl Blow {
    pub(crate) fn new(damage: f32, player: Option<PlayerId>, origin: &'static str) -> Blow {
        Blow {
            damage,
            player,
            origin: origin.into(),
        }
    }

    /// The damage as hooks first see it: truncated, and clamped to 0–65,535.
    pub(crate) fn pending(&self) -> f32 {
        f32::from(self.damage as u16)
    }
}

impl World {
    /// Returns the health lost.
    pub(crate) fn damage_player(&mut self, id: PlayerId, blow: Blow) -> Result<u16, Refusal> {
        self.check_damage_allowed(self.living(id)?.position, &blow.origin)?;
        let (attacker, damage) = (self.present(blow.player), blow.pending());
        let mut event = DamagePlayerRequested {
            player: id,
            attacker,
            origin: blow.origin,
            damage,
        };
        self.ask(&mut event, attacker)?;
        let damage = event.damage as u16;
        if damage == 0 || self.living(id).is_err() {
            return Ok(0);
        }
        let player = self.player_row(id);
        let (lost, position) = (damage.min(player.vitals.health.into()), player.position);
        player.vitals.health -= lost as u8;
        player.vitals.bleeding |=
            damage >= BLEEDING_DAMAGE && matches!(&*event.origin, "melee" | "explosion");
        let died = player.is_dead();
        self.emit(|| Notice::Hit { position, damage });
        if died {
            self.die(
                id,
                Blow {
                    damage: damage.into(),
                    player: attacker,
                    origin: event.origin,
                },
            );
        }
        Ok(lost)
    }

    /// Finishes off a player whose health has just reached 0.
    pub(crate) fn die(&mut self, id: PlayerId, blow: Blow) {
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
        let respawn_at =
            (self.rules.respawn_delay > 0.0).then(|| self.after(self.rules.respawn_delay));
        self.player_row(id).respawn_at = respawn_at;
        self.derived
            .due
            .extend(respawn_at.map(|tick| (tick, Due::PlayerRespawn(id))));
        // It is shut before any handler runs, and they hear of that after the death.
        let opened = self.forget_opened(id);
        let killer = attacker.map(|attacker| self.player_name(attacker));
        self.emit(|| Notice::Died {
            player: id,
            origin: blow.origin.chars().take(MAX_ORIGIN_CHARS).collect(),
            killer,
        });
        self.announce(|_| PlayerDied {
            player: id,
            attacker,
            origin: blow.origin,
            damage: blow.damage,
        });
        self.announce_closed(id, opened);
        self.announce_drops();
    }

    pub(crate) fn respawn(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let player = self.player(id).ok_or(Code::Gone)?;
        if !player.is_dead() {
            return Err(Code::Invalid.because("You are not dead."));
        }
        let bed = self.bed_of(id).and_then(|bed| self.position(bed));
        let bed = bed.filter(|_| self.rules.mode != Mode::Arena);
        let bed = bed.filter(|bed| self.atlas.is_inside_borders(bed.xz()));
        let position = bed.unwrap_or_else(|| self.pick_spawn());
        self.teleport(id, position);
        let player = self.player_row(id);
        (player.vitals, player.respawn_at, player.busy_until) = (Vitals::default(), None, 0);
        self.announce(|_| PlayerRespawned { player: id });
        Ok(())
    }

    pub(crate) fn respawn_if_due(&mut self, id: PlayerId) {
        if self
            .player(id)
            .and_then(|player| player.respawn_at)
            .is_some_and(|tick| tick <= self.tick)
        {
            drop(self.respawn(id));
        }
    }
}

impl State {
    /// The last bed that a player built, while it stands and is still theirs.
    pub(crate) fn bed_of(&self, id: PlayerId) -> Option<BarricadeId> {
        let player = self.player(id)?;
        let (bed, _) = self.barricade(player.bed?)?;
        player
            .bed
            .filter(|_| bed.owner.as_ref() == Some(&player.account))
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
