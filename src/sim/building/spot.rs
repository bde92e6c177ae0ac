//! Finding where a piece would go: a ray from the eye, then its family's rule.

use glam::{Quat, Vec3};

use super::Pose;
use super::family::Family;
use crate::content::BarricadeAsset;
use crate::sim::entity::Capability;
use crate::sim::geometry::{Hit, Place, degrees, rotation, yaw};
use crate::sim::ids::{Handle, Kind, SolidId};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::scenery::{Material, SlotKind};
use crate::sim::state::State;

/// No piece goes further from the eye, whatever its range.
const MAX_REACH_METRES: f32 = 16.0;
const MIN_FLOOR_NORMAL: f32 = 0.01;
/// On a steeper floor, the offset goes straight up.
const LEVEL_NORMAL: f32 = 0.75;
const MAX_WALL_NORMAL: f32 = 0.1;
const FREEFORM_SINK_METRES: f32 = 0.125;
const LADDER_LIFT_METRES: f32 = 2.125;

/// A pose, and what it rests on.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) pose: Pose,
    pub(super) hit: Hit,
    /// The slot that the piece fills.
    pub(super) slot: Option<SolidId>,
    pub(super) on_wall: bool,
}

impl State {
    /// `turn` is the player's own rotation in degrees. Freeform pieces use all of it, other free
    /// pieces its y.
    pub(super) fn find_spot(
        &self,
        eye: Vec3,
        point: Vec3,
        turn: Vec3,
        asset: &BarricadeAsset,
    ) -> Result<Spot, Refusal> {
        Code::Invalid.when(!(point.is_finite() && turn.is_finite()))?;
        Code::TooFar.when(eye.distance(point) > MAX_REACH_METRES)?;
        let direction = (point - eye).try_normalize().ok_or(Code::NoSurface)?;
        let family = Family::of(asset.build);
        let range = asset.range.min(MAX_REACH_METRES);
        let surface = self.cast(eye, direction, range, Kind::with(Capability::Surface));
        // If the ray ended short of the point, the distance is the more useful reason.
        let missed = |code| {
            if surface.is_none() && eye.distance(point) > range {
                Code::TooFar
            } else {
                code
            }
        };
        let slot = |kind| self.find_slot(eye, direction, range, kind, surface);
        let spot = match family {
            Family::Slot(kind) => {
                self.in_slot(slot(kind).ok_or(missed(Code::NeedsSlot))?, direction, asset)?
            }
            Family::Ladder if let Some(hit) = slot(SlotKind::Climb) => {
                self.in_slot(hit, direction, asset)?
            }
            _ => self.on_surface(
                surface.ok_or(missed(Code::NoSurface))?,
                yaw(direction),
                turn,
                asset,
            )?,
        };
        // An offset or a slot's centre can put the piece beyond the point that was hit.
        Code::TooFar.when(
            eye.distance(spot.pose.position) > MAX_REACH_METRES
                || Place::new(spot.pose.position).is_none(),
        )?;
        Ok(spot)
    }

    /// A piece that already fills the slot does not hide it: the overlap check gives the better
    /// reason.
    fn find_slot(
        &self,
        eye: Vec3,
        direction: Vec3,
        range: f32,
        kind: SlotKind,
        surface: Option<Hit>,
    ) -> Option<Hit> {
        let slot = |handle: Handle| {
            self.solids
                .get(handle.id()?)
                .filter(|solid| solid.slot == Some(kind))
                .map(|solid| solid.frame.collider())
        };
        let hit = self.cast_things(eye, direction, range, &[Kind::Solid], slot)?;
        let fills_slot = |thing: Handle| {
            let inside = |position| {
                hit.what
                    .and_then(slot)
                    .is_some_and(|slot| slot.distance_to(position) < MAX_WALL_NORMAL)
            };
            thing.kind == Kind::Barricade && self.position(thing).is_some_and(inside)
        };
        surface
            .is_none_or(|surface| {
                surface.distance >= hit.distance || surface.what.is_some_and(fills_slot)
            })
            .then_some(hit)
    }

    fn in_slot(&self, hit: Hit, direction: Vec3, asset: &BarricadeAsset) -> Result<Spot, Refusal> {
        let id = hit.what.and_then(Handle::id).ok_or(Code::NeedsSlot)?;
        let slot = self.solids.get(id).ok_or(Code::NeedsSlot)?;
        // A hatch opens towards the player, and the rest face away from them.
        let (turns, towards): (&[f32], _) = if slot.slot == Some(SlotKind::Hatch) {
            (&[0.0, 90.0, 180.0, 270.0], -direction)
        } else {
            (&[0.0, 180.0], direction)
        };
        let facings = turns
            .iter()
            .map(|turn| rotation(slot.frame.rotation) * rotation(Vec3::Y * turn));
        let facing = facings
            .max_by(|a, b| {
                (*a * Vec3::Z)
                    .dot(towards)
                    .total_cmp(&(*b * Vec3::Z).dot(towards))
            })
            .unwrap_or_default();
        let sunk = if slot.slot == Some(SlotKind::Window) {
            hit.normal * asset.offset
        } else {
            Vec3::ZERO
        };
        let pose = Pose {
            position: slot.frame.center - sunk,
            rotation: degrees(facing),
            vehicle: None,
        };
        Ok(Spot {
            pose,
            hit,
            slot: Some(id),
            on_wall: false,
        })
    }

    fn on_surface(
        &self,
        hit: Hit,
        heading: f32,
        turn: Vec3,
        asset: &BarricadeAsset,
    ) -> Result<Spot, Refusal> {
        let Hit { point, normal, .. } = hit;
        let family = Family::of(asset.build);
        let upright = Vec3::Y * (heading + turn.y);
        let is_wall = normal.y.abs() <= MAX_WALL_NORMAL;
        let lifted = point + normal * asset.offset;
        let (position, angles) = match family {
            Family::Wall | Family::Ladder if is_wall => (lifted, Vec3::Y * yaw(normal)),
            Family::Ladder if normal.y > LEVEL_NORMAL => {
                (point + Vec3::Y * LADDER_LIFT_METRES, upright)
            }
            Family::Wall | Family::Ladder => return Err(Code::NeedsWall.into()),
            Family::Anywhere => (lifted, upright),
            Family::Freeform => {
                let angles = turn.with_y(upright.y);
                (
                    point - normal * FREEFORM_SINK_METRES
                        + rotation(angles) * Vec3::Y * asset.offset,
                    angles,
                )
            }
            Family::Aligned => (
                lifted,
                degrees(
                    Quat::from_rotation_arc(Vec3::Y, normal.normalize_or(Vec3::Y))
                        * rotation(upright),
                ),
            ),
            _ if normal.y < MIN_FLOOR_NORMAL => return Err(Code::NeedsFloor.into()),
            _ => (
                if normal.y > LEVEL_NORMAL {
                    lifted
                } else {
                    point + Vec3::Y * asset.offset
                },
                upright,
            ),
        };
        let material = match hit.what {
            None => self.ground_material(point),
            Some(thing) => thing
                .id()
                .and_then(|id| self.solids.get(id))
                .map_or(Material::Plain, |solid| solid.material),
        };
        Code::NeedsSoil.when(
            family == Family::Farm && material != Material::Soil && !asset.ignore_soil_restrictions,
        )?;
        Code::NeedsOil
            .when(family == Family::Oil && (material != Material::Oil || hit.what.is_some()))?;

        // What is built on a vehicle's barricade rides on that vehicle too.
        let rider = || self.barricades.get(hit.what?.id()?)?.vehicle();
        let pose = Pose {
            position,
            rotation: angles,
            vehicle: hit.what.and_then(Handle::id).or_else(rider),
        };
        Ok(Spot {
            pose,
            hit,
            slot: None,
            on_wall: is_wall && matches!(family, Family::Wall | Family::Ladder),
        })
    }
}
