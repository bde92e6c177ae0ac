//! Who is in which volume, by where their feet are. It is followed only while a mod listens.
//!
//! A move only marks the player. The hooks fire when the request or the tick ends, since much that
//! moves players cannot fire any.

use std::collections::BTreeSet;

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::sim::World;
use crate::sim::hook::events::{VolumeEntered, VolumeLeft};
use crate::sim::ids::{Kind, PlayerId, VolumeId};
use crate::sim::player::{Presence, Step};
use crate::sim::state::State;

#[derive(Clone, Default)]
pub(super) struct Occupancy {
    is_followed: bool,
    /// As mods have been told.
    inside: FxHashMap<PlayerId, BTreeSet<VolumeId>>,
    /// For whom that may be out of date.
    moved: BTreeSet<PlayerId>,
}

/// The borders of volumes that a step crosses.
#[derive(Default)]
pub(super) struct Way {
    /// The volumes that it passes into from outside, in the order that it meets them.
    pub(super) met: Vec<VolumeId>,
    leaves_any: bool,
}

impl Occupancy {
    pub(super) fn forget(&mut self, player: PlayerId) {
        self.inside.remove(&player);
        self.moved.remove(&player);
    }

    /// Returns whether that is news.
    fn set(&mut self, player: PlayerId, volume: VolumeId, is_inside: bool) -> bool {
        let volumes = self.inside.entry(player).or_default();
        if is_inside {
            volumes.insert(volume)
        } else {
            volumes.remove(&volume)
        }
    }
}

impl State {
    /// Starts or stops following. Those who are in a volume at the start have not entered it.
    pub(in crate::sim) fn follow_occupancy(&mut self, is_wanted: bool) {
        if self.steering.occupancy.is_followed == is_wanted {
            return;
        }
        let mut occupancy = Occupancy::default();
        if is_wanted {
            occupancy.is_followed = true;
            for player in self.online_players() {
                let volumes = BTreeSet::from_iter(self.volumes_holding(player));
                occupancy.inside.insert(player, volumes);
            }
        }
        self.steering.occupancy = occupancy;
    }

    #[inline]
    pub(in crate::sim) fn note_move(&mut self, player: PlayerId) {
        if self.steering.occupancy.is_followed {
            self.steering.occupancy.moved.insert(player);
        }
    }

    /// Call it when a volume has appeared, and before it goes.
    pub(in crate::sim) fn note_volume(&mut self, volume: VolumeId) {
        if self.steering.occupancy.is_followed {
            let near = self.players_near_volume(volume);
            self.steering.occupancy.moved.extend(near);
        }
    }

    pub(super) fn way_between(&self, from: Vec3, to: Vec3) -> Way {
        let (direction, length) = (to - from).normalize_and_length();
        let mut met = Vec::new();
        let mut leaves_any = false;
        for handle in self.within(Kind::Volume, from.xz().min(to.xz()), from.xz().max(to.xz())) {
            let volume = VolumeId(handle.number);
            let Some(shape) = self.shape(handle) else {
                continue;
            };
            if self.derived.spawn_points.contains(&volume) {
                continue;
            }
            if shape.contains(from) {
                leaves_any |= !shape.contains(to);
                continue;
            }
            match shape.cast(from, direction, length) {
                Some((distance, _)) => met.push((distance, volume)),
                // Rounding can end the ray just short of a surface that the step ends on.
                None if shape.contains(to) => met.push((length, volume)),
                None => {}
            }
        }
        met.sort_by(|a, b| a.0.total_cmp(&b.0));
        let met = met.into_iter().map(|(_, volume)| volume).collect();
        Way { met, leaves_any }
    }

    /// Takes a step along `way`. Most cross no border, and then need no second look at the volumes.
    pub(super) fn step_along(&mut self, player: PlayerId, step: &Step, way: &Way) {
        let was_up_to_date = !self.steering.occupancy.moved.contains(&player);
        self.take_step(player, step);
        if was_up_to_date && way.met.is_empty() && !way.leaves_any {
            self.steering.occupancy.moved.remove(&player);
        }
    }

    pub(super) fn is_occupancy_followed(&self) -> bool {
        self.steering.occupancy.is_followed
    }

    /// In id order.
    fn volumes_holding(&self, player: PlayerId) -> SmallVec<[VolumeId; 4]> {
        let mut volumes = SmallVec::new();
        let Some(position) = self.position(player) else {
            return volumes;
        };
        for handle in self.around(Kind::Volume, position, 0.0) {
            if self.holds(VolumeId(handle.number), player) {
                volumes.push(VolumeId(handle.number));
            }
        }
        volumes
    }

    /// A spawn point holds nobody, and nothing holds a player who is leaving.
    fn holds(&self, volume: VolumeId, player: PlayerId) -> bool {
        let (Some(row), Some(shape)) = (self.player(player), self.shape(volume.into())) else {
            return false;
        };
        row.presence == Presence::Online
            && shape.contains(row.position)
            && !self.derived.spawn_points.contains(&volume)
    }

    fn players_near_volume(&self, volume: VolumeId) -> Vec<PlayerId> {
        let Some(shape) = self.shape(volume.into()) else {
            return Vec::new();
        };
        let near = self.around(Kind::Player, shape.center(), shape.footprint_radius());
        near.map(|handle| PlayerId(handle.number)).collect()
    }
}

impl World {
    /// Fires the hooks for what a player has left and entered, if they have moved.
    #[inline]
    pub(crate) fn announce_crossings(&mut self, player: PlayerId) {
        if self.steering.occupancy.moved.remove(&player) {
            self.compare_volumes(player);
        }
    }

    pub(in crate::sim) fn announce_all_crossings(&mut self) {
        if self.steering.occupancy.moved.is_empty() {
            return;
        }
        // Whoever a handler moves is marked for later, so two volumes that teleport to each other
        // cannot hold up the tick.
        for player in std::mem::take(&mut self.steering.occupancy.moved) {
            self.begin_action();
            self.compare_volumes(player);
        }
    }

    /// Enters and leaves at once each of these volumes that a step has gone right through.
    pub(super) fn announce_passages(&mut self, player: PlayerId, met: &[VolumeId]) {
        for &volume in met {
            if !self.holds(volume, player) {
                self.announce_crossing(player, volume, true);
                self.announce_crossing(player, volume, false);
            }
        }
    }

    /// Has everybody leave a volume that is about to go, while it can still be read.
    pub(crate) fn empty_volume(&mut self, volume: VolumeId) {
        if self.is_occupancy_followed() {
            for player in self.players_near_volume(volume) {
                self.announce_crossing(player, volume, false);
            }
        }
    }

    fn compare_volumes(&mut self, player: PlayerId) {
        let now = self.volumes_holding(player);
        let before = self.steering.occupancy.inside.get(&player);
        if before.map_or(now.is_empty(), |before| before.iter().eq(&now)) {
            return;
        }
        let before = before.cloned().unwrap_or_default();
        let now = BTreeSet::from_iter(now);
        // Each handler may move the player again, so each volume is looked at anew.
        for &volume in before.difference(&now).chain(now.difference(&before)) {
            let is_inside = self.holds(volume, player);
            self.announce_crossing(player, volume, is_inside);
        }
    }

    fn announce_crossing(&mut self, player: PlayerId, volume: VolumeId, is_inside: bool) {
        if !self.is_occupancy_followed() || !self.exists(player) {
            return;
        }
        let is_news = self.steering.occupancy.set(player, volume, is_inside);
        // A volume that has gone is forgotten above, but no handler could read it.
        if !is_news || !self.exists(volume) {
            return;
        }
        if is_inside {
            self.announce(|_| VolumeEntered { player, volume });
        } else {
            self.announce(|_| VolumeLeft { player, volume });
        }
    }
}
