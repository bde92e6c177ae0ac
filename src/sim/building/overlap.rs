//! Whether there is room for a piece. The terrain is never tested.

use glam::Vec3;

use super::family::Family;
use super::spot::Spot;
use crate::content::{BarricadeAsset, Build};
use crate::sim::entity::Capability;
use crate::sim::geometry::{Collider, rotation};
use crate::sim::ids::{Handle, Kind};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

const PADDING_METRES: f32 = 0.5;
/// Keeps a sphere that reaches exactly to the floor from touching it.
const SHRINK_METRES: f32 = 0.05;
const BED_RADIUS_METRES: f32 = 0.95;
const BED_LIFT_METRES: f32 = 1.0;
const WALL_RADIUS_METRES: f32 = 0.1;
const LADDER_SIDE_METRES: f32 = 0.5;
const SWING_RADIUS_METRES: f32 = 0.75;

impl State {
    pub(super) fn check_room(&self, asset: &BarricadeAsset, spot: &Spot) -> Result<(), Refusal> {
        let family = Family::of(asset.build);
        let center = spot.pose.position;
        let turn = rotation(spot.pose.rotation);
        let size = Vec3::from(asset.size);
        let parent = spot.pose.vehicle.map(Handle::from);
        // Players and vehicles must stand well clear, apart from the vehicle that carries the
        // piece.
        let padded = Collider::cuboid(center, turn, size + 2.0 * PADDING_METRES);
        Code::Blocked.when(
            self.overlapping(&padded, &[Kind::Player, Kind::Vehicle])
                .any(|thing| Some(thing) != parent),
        )?;

        // A piece may touch the frame of its slot, the wall it hangs on and the surface it is sunk
        // into.
        let frame = spot
            .slot
            .and_then(|slot| self.solids.get(slot))
            .map(|slot| slot.frame);
        // Grown a little, so that solids which only border on the slot overlap it.
        let frame = frame.map(|frame| {
            Collider::cuboid(
                frame.center,
                rotation(frame.rotation),
                frame.size + 2.0 * SHRINK_METRES,
            )
        });
        let is_support = |thing: Handle| match frame {
            Some(frame) => {
                thing.kind == Kind::Solid
                    && self
                        .shape(thing)
                        .is_some_and(|solid| solid.overlaps(&frame))
            }
            None => (spot.on_wall || family == Family::Freeform) && spot.hit.what == Some(thing),
        };
        let is_blocked = |center, radius| {
            let sphere = Collider::sphere(center, radius);
            let mut obstacles = self.overlapping(&sphere, Kind::with(Capability::BlocksBuilding));
            obstacles.any(|thing| !is_support(thing)) || self.overlaps_open_door(&sphere)
        };
        Code::Blocked.when(match family {
            Family::Aligned => false,
            _ if asset.build == Build::Bed => is_blocked(
                center + Vec3::Y * BED_LIFT_METRES,
                BED_RADIUS_METRES + asset.offset,
            ),
            Family::Wall => is_blocked(center, WALL_RADIUS_METRES),
            _ => is_blocked(center, clearance(asset)),
        })?;

        let side = turn * Vec3::X;
        match family {
            Family::Vehicle => {
                // The line from the floor up to its centre must be free too.
                let (up, height) = (center - spot.hit.point).normalize_and_length();
                Code::Blocked.when(
                    self.cast(
                        spot.hit.point + up * SHRINK_METRES,
                        up,
                        height,
                        Kind::with(Capability::BlocksBuilding),
                    )
                    .is_some(),
                )
            }
            Family::Ladder if spot.on_wall => Code::Blocked.when(
                [side, -side]
                    .iter()
                    .any(|side| is_blocked(center + side * LADDER_SIDE_METRES, WALL_RADIUS_METRES)),
            ),
            _ if matches!(asset.build, Build::Door | Build::Gate) => {
                let half = size.x / 2.0;
                // A gate has two leaves, and each needs room to swing.
                let hinges: &[_] = if asset.build == Build::Gate {
                    &[-side, side]
                } else {
                    &[-side]
                };
                Code::DoorSwing.when(hinges.iter().any(|hinge| {
                    is_blocked(
                        center + (hinge + turn * Vec3::Z) * half,
                        SWING_RADIUS_METRES,
                    )
                }))
            }
            _ => Ok(()),
        }
    }
}

fn clearance(asset: &BarricadeAsset) -> f32 {
    let touches_floor =
        asset.radius > SHRINK_METRES && (asset.radius - asset.offset).abs() < SHRINK_METRES;
    if touches_floor {
        asset.radius - SHRINK_METRES
    } else {
        asset.radius
    }
}
