//! Walking. A client chooses x and z; the server checks the speed and the way, and decides the
//! height.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Player;
use crate::content::Build;
use crate::sim::clock::seconds;
use crate::sim::entity::Capability;
use crate::sim::geometry::Place;
use crate::sim::ids::{Handle, Kind, PlayerId};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

/// Standing still saves up this much walking, which lets requests that were delayed together
/// through.
const SAVED_SECONDS: f32 = 1.0;
/// Anything lower is stepped onto, and anything higher is in the way.
const STEP_HEIGHT_METRES: f32 = 0.75;
const BODY_HEIGHT_METRES: f32 = 2.0;

/// A step that the rules allow.
pub(crate) struct Step {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    /// How much further they could have gone.
    stride_left: f32,
}

impl State {
    /// Moves a player at once, out of any seat.
    pub(crate) fn teleport(&mut self, id: PlayerId, position: Vec3) {
        self.unseat(id);
        let from = self.player_row(id).position;
        self.note_for_traps(id, from, position, false);
        self.put_player(id, position);
    }

    pub(crate) fn put_player(&mut self, id: PlayerId, position: Vec3) {
        let from = std::mem::replace(&mut self.player_row(id).position, position);
        self.shift_index(id, from, position);
        self.note_move(id);
    }

    pub(crate) fn plan_step(&self, id: PlayerId, x: f32, z: f32) -> Result<Step, Refusal> {
        let player = self.living(id)?;
        Code::Seated.when(player.vehicle.is_some())?;
        Place::new(Vec3::new(x, 0.0, z)).ok_or(Code::Invalid)?;
        let speed = self.speed(id);
        let (moved_at, saved) = player.stride;
        let stride =
            (saved + speed * seconds(self.tick - moved_at) as f32).min(speed * SAVED_SECONDS);
        let distance = player.position.xz().distance(Vec2::new(x, z));
        Code::TooFast.when(distance > stride)?;
        // Whoever a mod has put beyond the edge may walk there.
        if self.is_on_map(player.position.xz()) && !self.is_on_map(Vec2::new(x, z)) {
            return Err(Code::Blocked.because("This is the edge of the map."));
        }

        let kinds = Kind::with(Capability::BlocksWalking);
        let barrier = |handle| {
            self.obstacle(handle)
                .filter(|_| !self.opens_for(handle, player))
        };
        let ground = self.ground_height(x, z);
        let knee = player.position + Vec3::Y * STEP_HEIGHT_METRES;
        // The way rises with the ground but never dips. The second ray finds where they come down.
        let next_knee = Vec3::new(x, player.position.y.max(ground) + STEP_HEIGHT_METRES, z);
        let (direction, length) = (next_knee - knee).normalize_and_length();
        Code::Blocked.when(
            self.cast_things(knee, direction, length, kinds, barrier)
                .is_some(),
        )?;
        let floor = self.cast_things(next_knee, Vec3::NEG_Y, next_knee.y - ground, kinds, barrier);

        Ok(Step {
            from: player.position,
            to: Vec3::new(x, floor.map_or(ground, |hit| hit.point.y), z),
            stride_left: stride - distance,
        })
    }

    /// The floor under `position`, or a step above it, if there is room to stand on it.
    pub(crate) fn standing_spot(&self, position: Vec3) -> Option<Vec3> {
        let kinds = Kind::with(Capability::BlocksWalking);
        let barrier = |handle: Handle| {
            let is_trap = handle.id().is_some_and(|id| self.is_trap(id));
            self.obstacle(handle).filter(|_| !is_trap)
        };
        let is_buried = |point: Vec3| {
            kinds.iter().any(|&kind| {
                let mut shapes = self
                    .within(kind, point.xz(), point.xz())
                    .filter_map(barrier);
                shapes.any(|shape| shape.contains(point))
            })
        };

        let ground = self.ground_height(position.x, position.z);
        let start = position.with_y(position.y.max(ground) + STEP_HEIGHT_METRES);
        let floor = self.cast_things(start, Vec3::NEG_Y, start.y - ground, kinds, barrier);
        let foot = position.with_y(floor.map_or(ground, |hit| hit.point.y));

        let knee = foot + Vec3::Y * STEP_HEIGHT_METRES;
        let headroom = BODY_HEIGHT_METRES - STEP_HEIGHT_METRES;
        let ceiling = self.cast_things(knee, Vec3::Y, headroom, kinds, barrier);
        // A ray passes through whatever it starts in.
        if ceiling.is_some() || is_buried(start) || is_buried(knee) {
            return None;
        }
        Some(foot)
    }

    pub(crate) fn take_step(&mut self, id: PlayerId, step: &Step) {
        self.player_row(id).stride = (self.tick, step.stride_left);
        self.note_for_traps(id, step.from, step.to, true);
        self.put_player(id, step.to);
    }

    /// Doors, gates and hatches let their owner and group through, and traps let everybody in.
    fn opens_for(&self, handle: Handle, player: &Player) -> bool {
        let Some(id) = handle.id() else {
            return false;
        };
        let is_own_door = self.barricade(id).is_some_and(|(barricade, asset)| {
            matches!(asset.build, Build::Door | Build::Gate | Build::Hatch)
                && barricade.belongs_to(player)
        });
        is_own_door || self.is_trap(id)
    }
}
