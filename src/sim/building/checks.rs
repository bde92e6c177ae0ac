//! The 15 checks on whether a player may build at a spot. They run in order, and the first failure
//! is the answer.

use glam::Vec3Swizzles;

use super::{CLAIM_METRES, Pose};
use crate::content::{BarricadeAsset, Build};
use crate::sim::ids::PlayerId;
use crate::sim::player::Player;
use crate::sim::refusal::{Code, Refusal};
use crate::sim::rules::Mode;
use crate::sim::scenery::VolumeKind;
use crate::sim::state::State;
use crate::sim::vehicle::Placement;

const HULL_METRES: f32 = 64.0;
const TRAP_HULL_METRES: f32 = 16.0;
const PENDING_METRES: f32 = 0.1;

impl State {
    pub(super) fn check_permission(
        &self,
        id: PlayerId,
        asset: &BarricadeAsset,
        pose: Pose,
    ) -> Result<(), Refusal> {
        let player = self.living(id)?;
        let point = pose.position;
        let build = asset.build;
        let vehicle = pose.vehicle.and_then(|id| self.vehicles.get(id));
        let placement = vehicle.map(|vehicle| vehicle.placement);
        let volume = |kind| self.volume_at(point, kind).map(|(_, volume)| volume);
        let forbids_building = |at| {
            self.volumes_at(at)
                .any(|(_, volume)| volume.kind == VolumeKind::Safezone && !volume.allow_building)
        };
        let is_arena = self.rules.mode == Mode::Arena;
        let is_beacon = build == Build::Beacon;

        let hull_reach = if matches!(build, Build::Spike | Build::Wire) {
            TRAP_HULL_METRES
        } else {
            HULL_METRES
        };
        Code::TooFar.when(
            vehicle.is_some_and(|vehicle| vehicle.frame.collider().distance_to(point) > hull_reach),
        )?;

        Code::Safezone.when(forbids_building(player.position) || forbids_building(point))?;
        let may_ride = self.rules.build_on_vehicles && asset.allow_on_vehicle();
        Code::NotOnVehicle
            .when(placement.is_some_and(|rule| rule != Placement::Always) && !may_ride)?;
        Code::NoNav.when(is_beacon && (vehicle.is_some() || volume(VolumeKind::Nav).is_none()))?;
        Code::NoBeacons
            .when(is_beacon && volume(VolumeKind::Nav).is_some_and(|nav| !nav.allow_beacons))?;
        Code::Claim.when(!asset.bypass_claim() && self.is_claimed(player, build, pose))?;
        Code::VehicleClaim.when(!asset.bypass_claim() && self.is_vehicle_claimed(player, pose))?;
        Code::ClipVolume
            .when(!asset.allow_in_clip_volumes() && volume(VolumeKind::Clip).is_some())?;
        if !asset.allow_in_clip_volumes() && !self.atlas.is_inside_borders(point.xz()) {
            return Err(Code::ClipVolume.because("You cannot build beyond the border."));
        }
        Code::NoBeds
            .when(build == Build::Bed && (is_arena || volume(VolumeKind::Kill).is_some()))?;
        Code::VehicleRule.when(placement == Some(Placement::Never))?;
        let is_freeform = matches!(build, Build::Freeform | Build::SentryFreeform);
        Code::Freeform.when(is_freeform && !self.rules.freeform_building && !player.admin)?;
        Code::VehicleOccupied
            .when(vehicle.is_some_and(|vehicle| !vehicle.passengers.is_empty()))?;
        Code::Seated.when(player.vehicle.is_some())?;
        Code::Spawn.when(
            !is_arena
                && self
                    .spawn_points()
                    .any(|spawn| spawn.distance(point) < self.map.spawn_radius),
        )?;
        // A build that is under way has no shape yet, so the check for room misses it.
        Code::Pending.when(
            self.derived
                .pending
                .iter()
                .any(|(&other, at)| other != id && at.distance(point) < PENDING_METRES),
        )?;
        Code::Underwater
            .when(matches!(build, Build::Campfire | Build::Torch) && self.water_at(point).is_some())
    }

    /// A new claim must not even overlap a stranger's, also where it would ride on a vehicle.
    fn is_claimed(&self, player: &Player, build: Build, pose: Pose) -> bool {
        let reach = if build == Build::Claim {
            CLAIM_METRES
        } else {
            0.0
        };
        self.claims_near(pose.position, reach)
            .any(|(_, claim)| !claim.belongs_to(player))
    }

    fn is_vehicle_claimed(&self, player: &Player, pose: Pose) -> bool {
        let mut riders = pose
            .vehicle
            .into_iter()
            .flat_map(|vehicle| self.riders(vehicle))
            .filter_map(|id| self.barricade(id));
        riders.any(|(rider, asset)| asset.build == Build::Claim && !rider.belongs_to(player))
    }
}
