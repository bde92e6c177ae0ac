//! Traps. Only a player's own arrival sets one off, so one trap never fires another.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Piece, PieceView};
use crate::content::{BarricadeAsset, Build};
use crate::sim::World;
use crate::sim::clock::ticks_for;
use crate::sim::geometry::{Collider, Grid, rotation};
use crate::sim::hook::events::TrapTriggerRequested;
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::player::Blow;
use crate::sim::state::State;

/// One step into a pile of traps sets off no more than this.
const MAX_TRAPS_PER_STEP: usize = 8;
/// A player's size, and a little more so that standing on a trap counts.
const BODY_METRES: Vec3 = Vec3::new(0.8, 2.1, 0.8);
/// From the feet to the middle of the body.
const WAIST: Vec3 = Vec3::Y;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Trap {
    /// The first tick at which it can fire.
    ready_at: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Minefield {
    traps: Grid,
    /// The last move of each player who has just moved, until it is looked at.
    steps: BTreeMap<PlayerId, Step>,
}

/// A move of a player's feet.
#[derive(Clone, Copy)]
struct Step {
    from: Vec3,
    to: Vec3,
    /// Whether they passed the points in between.
    is_walked: bool,
}

impl Piece for Trap {
    type Index = Minefield;

    fn applies_to(asset: &BarricadeAsset) -> bool {
        let does_harm = asset.player_damage > 0.0 || asset.explosive || asset.breaks_legs;
        matches!(asset.build, Build::Spike | Build::Wire) && does_harm
    }

    fn track(state: &mut State, id: BarricadeId) {
        if let Some(zone) = state.trigger_zone(id) {
            let traps = &mut state.derived.pieces.trap.traps;
            traps.insert(id.0, zone.center(), zone.footprint_radius());
        }
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        if let Some(position) = state.position(id) {
            state.derived.pieces.trap.traps.remove(id.0, position);
        }
    }

    fn placed(state: &mut State, id: BarricadeId) {
        if let Some((_, asset)) = state.barricade(id) {
            state.disarm_for(id, asset.setup_delay);
        }
    }

    fn view(_: &State, _: BarricadeId, view: &mut PieceView) {
        view.insert("trap", true.into());
    }
}

impl Step {
    fn enters(self, zone: &Collider) -> bool {
        // A trap does not fire again while the player stays in it.
        if zone.contains(self.from + WAIST) {
            return false;
        }
        let (direction, length) = (self.to - self.from).normalize_and_length();
        // A long step can pass right over a trap, with neither end inside.
        let crosses = self.is_walked && zone.cast(self.from + WAIST, direction, length).is_some();
        crosses || zone.contains(self.to + WAIST)
    }
}

impl State {
    pub(in crate::sim) fn is_trap(&self, id: BarricadeId) -> bool {
        self.is_piece::<Trap>(id)
    }

    pub(in crate::sim) fn note_for_traps(
        &mut self,
        player: PlayerId,
        from: Vec3,
        to: Vec3,
        is_walked: bool,
    ) {
        let minefield = &mut self.derived.pieces.trap;
        if !minefield.traps.is_empty() {
            minefield.steps.insert(
                player,
                Step {
                    from,
                    to,
                    is_walked,
                },
            );
        }
    }

    /// Where the middle of a player's body is when they touch a trap.
    fn trigger_zone(&self, id: BarricadeId) -> Option<Collider> {
        let (trap, asset) = self.barricade(id)?;
        let size = Vec3::from(asset.size) + BODY_METRES;
        Some(Collider::cuboid(
            trap.position,
            rotation(trap.rotation),
            size,
        ))
    }

    /// The armed traps that a step enters, nearest first.
    fn traps_entered(&self, step: Step) -> Vec<BarricadeId> {
        let start = if step.is_walked { step.from } else { step.to };
        let min = start.xz().min(step.to.xz());
        let max = start.xz().max(step.to.xz());
        let mut entered = Vec::new();
        for id in self
            .derived
            .pieces
            .trap
            .traps
            .within(min, max)
            .into_iter()
            .map(BarricadeId)
        {
            if let Some(zone) = self.trigger_zone(id)
                && self.is_armed(id)
                && step.enters(&zone)
            {
                entered.push((zone.center().distance(start), id));
            }
        }
        entered.sort_by(|a, b| a.0.total_cmp(&b.0));
        entered
            .into_iter()
            .take(MAX_TRAPS_PER_STEP)
            .map(|(_, id)| id)
            .collect()
    }

    fn is_armed(&self, id: BarricadeId) -> bool {
        let is_ready = self.read_piece(id, |trap: &Trap, _| trap.ready_at <= self.tick);
        is_ready == Some(true) && self.had_power(id) != Some(false)
    }

    fn can_spring(&self, id: BarricadeId, player: PlayerId) -> bool {
        let is_on_foot = self
            .living(player)
            .is_ok_and(|player| player.vehicle.is_none());
        is_on_foot && self.is_armed(id) && self.check_not_in_use(id).is_ok()
    }

    fn disarm_for(&mut self, id: BarricadeId, seconds: f32) {
        let ready_at = self.tick + ticks_for(seconds.into());
        if let Some(trap) = self.piece_mut::<Trap>(id) {
            trap.ready_at = ready_at;
        }
    }
}

impl World {
    /// Fires the traps that a player's last move has entered.
    pub(in crate::sim) fn spring_traps(&mut self, player: PlayerId) {
        let Some(step) = self.derived.pieces.trap.steps.remove(&player) else {
            return;
        };
        for trap in self.traps_entered(step) {
            self.spring(trap, player);
        }
    }

    /// The same for those whom a mod has moved. If a hook moves them again, that waits a tick.
    pub(super) fn spring_all_traps(&mut self) {
        if self.derived.pieces.trap.steps.is_empty() {
            return;
        }
        let players: Vec<_> = self.derived.pieces.trap.steps.keys().copied().collect();
        for player in players {
            self.begin_action();
            self.spring_traps(player);
        }
    }

    fn spring(&mut self, id: BarricadeId, player: PlayerId) {
        let mut event = TrapTriggerRequested {
            barricade: id,
            player,
        };
        // An earlier trap of this step may have killed the player.
        if !self.can_spring(id, player) || self.ask(&mut event, None).is_err() {
            return;
        }
        // A handler may have removed the trap, or killed or seated the player.
        let Some((trap, asset)) = self.barricade(id).filter(|_| self.can_spring(id, player)) else {
            return;
        };
        let owner = trap
            .owner
            .as_deref()
            .and_then(|owner| self.find_account(owner));
        let blast = asset.blast(trap.position, owner, "trap");
        let asset = asset.clone();
        self.disarm_for(id, asset.cooldown);
        self.while_in_use(id, |world| {
            if asset.explosive {
                world.set_off(id, blast);
            } else {
                world.hurt_in_trap(player, &asset, owner);
                world.wear_piece(id, None, "wear");
            }
        });
    }

    fn hurt_in_trap(&mut self, player: PlayerId, asset: &BarricadeAsset, owner: Option<PlayerId>) {
        let outcome = self.damage_player(player, Blow::new(asset.player_damage, owner, "trap"));
        // A mod that cancels the damage spares the legs too.
        if asset.breaks_legs && outcome.is_ok() && self.living(player).is_ok() {
            self.player_row(player).vitals.broken = true;
        }
    }
}
