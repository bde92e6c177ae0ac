//! What shields the targets of one blast.
//!
//! A ray through the world for each target would meet every member of a pile, which makes a blast
//! quadratic. Here the shields are gathered once and sorted into sectors round the centre. Targets
//! come nearest first, and a shield joins its sectors only once they are further out than it is.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use crate::sim::entity::Capability;
use crate::sim::ids::{Handle, Kind};
use crate::sim::state::State;

const SECTORS: usize = 256;
/// A target with more than this standing before it in its sector counts as shielded.
const MAX_SHIELDS_TRIED: usize = 512;
/// Covers the rounding between a shape's distance and that of a ray's hit on it.
const SLACK_METRES: f32 = 0.002;

pub(super) struct Cover {
    center: Vec3,
    /// Shields that no ray has been long enough to reach yet, with their distance. Nearest last.
    waiting: Vec<(f32, Handle)>,
    sectors: Vec<Vec<Handle>>,
    /// For each kind that shields, the highest id that has been looked at.
    last_ids: Vec<Handle>,
}

impl Cover {
    pub(super) fn around(state: &State, center: Vec3, radius: f32) -> Cover {
        let mut waiting = Vec::new();
        for &kind in Kind::with(Capability::Shields) {
            for handle in state.around(kind, center, radius) {
                if let Some(shape) = state.shape(handle) {
                    waiting.push((shape.distance_to(center), handle));
                }
            }
        }
        waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
        Cover {
            center,
            waiting,
            sectors: vec![Vec::new(); SECTORS],
            last_ids: last_ids(state),
        }
    }

    /// Whether anything but `target` is on the way along `direction` from the centre.
    pub(super) fn blocks(
        &mut self,
        state: &State,
        direction: Vec3,
        range: f32,
        target: Handle,
    ) -> bool {
        // The target touches or holds the centre, so nothing fits in between.
        if range <= 0.0 {
            return false;
        }
        self.admit_newcomers(state);
        while let Some((_, handle)) = self.waiting.pop_if(|next| next.0 <= range + SLACK_METRES) {
            self.admit(state, handle);
        }
        let is_in_the_way = |&handle: &Handle| {
            // Looked up afresh, since the blast may have destroyed it after it was admitted.
            let shape = state.shield(handle).filter(|_| handle != target);
            shape.is_some_and(|shape| shape.cast(self.center, direction, range).is_some())
        };
        let shields = &self.sectors[sector(angle(direction)).rem_euclid(SECTORS as i32) as usize];
        shields.len() > MAX_SHIELDS_TRIED || shields.iter().any(is_in_the_way)
    }

    /// A hook may have put up something new since the last target.
    fn admit_newcomers(&mut self, state: &State) {
        let now = last_ids(state);
        let before = std::mem::take(&mut self.last_ids);
        for (seen, last) in before.iter().zip(&now) {
            // Ids only count up, so these are exactly the new ones.
            for number in seen.number + 1..=last.number {
                self.admit(state, Handle { number, ..*last });
            }
        }
        self.last_ids = now;
    }

    fn admit(&mut self, state: &State, handle: Handle) {
        // What holds the centre of a blast shields nothing from it.
        let Some(shape) = state
            .shield(handle)
            .filter(|shape| !shape.contains(self.center))
        else {
            return;
        };
        let offset = shape.center() - self.center;
        // Seen from above, it spans the angle of the circle round its footprint, or every angle if
        // the centre is inside that circle.
        let sine = (shape.footprint_radius() + SLACK_METRES) / offset.xz().length();
        let half_angle = if sine < 1.0 {
            libm::asinf(sine)
        } else {
            TAU / 2.0
        };
        let first = sector(angle(offset) - half_angle);
        let last = sector(angle(offset) + half_angle);
        // A full circle ends in the sector where it began, which must not get it twice.
        for index in (first..=last).take(SECTORS) {
            let shields = &mut self.sectors[index.rem_euclid(SECTORS as i32) as usize];
            // One more than the limit is kept, by which `blocks` knows a crowded sector.
            if shields.len() <= MAX_SHIELDS_TRIED {
                shields.push(handle);
            }
        }
    }
}

fn last_ids(state: &State) -> Vec<Handle> {
    let mut last_ids = state.last_ids();
    last_ids.retain(|last| last.kind.has(Capability::Shields));
    last_ids
}

fn angle(direction: Vec3) -> f32 {
    libm::atan2f(direction.x, direction.z)
}

/// Not yet wrapped round the circle.
fn sector(angle: f32) -> i32 {
    (angle / TAU * SECTORS as f32).floor() as i32
}
