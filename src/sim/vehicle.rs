//! Vehicles, as things to sit in and build on. Nobody drives: a mod moves one, and what rides on it
//! follows.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::building::Cause;
use super::hook::choice;
use super::ids::{BarricadeId, PlayerId, VehicleId};
use super::refusal::{Code, Refusal};
use super::scenery::Frame;
use super::state::State;

const BOARDING_METRES: f32 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vehicle {
    /// The hull.
    pub(crate) frame: Frame,
    pub(crate) seats: u8,
    pub(crate) placement: Placement,
    pub(crate) passengers: Vec<PlayerId>,
}

/// Whether barricades may ride on a vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Placement {
    /// As the rules and the barricade's asset say.
    #[default]
    Default,
    Always,
    Never,
}

choice!(Placement { Default => "default", Always => "always", Never => "never" });

impl State {
    pub(crate) fn add_vehicle(&mut self, vehicle: Vehicle) -> VehicleId {
        let id = self.vehicles.insert(vehicle);
        self.index(id);
        id
    }

    pub(crate) fn riders(&self, id: VehicleId) -> impl Iterator<Item = BarricadeId> {
        let all = (id, BarricadeId(0))..=(id, BarricadeId(u64::MAX));
        self.derived
            .census
            .riders
            .range(all)
            .map(|(_, barricade)| *barricade)
    }

    /// Changes a vehicle's hull, and brings its barricades and passengers along.
    pub(crate) fn move_vehicle(&mut self, id: VehicleId, change: impl FnOnce(&mut Frame)) {
        self.unindex(id);
        let Some(vehicle) = self.vehicles.get_mut(id) else {
            return;
        };
        change(&mut vehicle.frame);
        let frame = vehicle.frame;
        let passengers = vehicle.passengers.clone();
        self.index(id);
        for barricade in self.riders(id).collect::<Vec<_>>() {
            self.follow(barricade, frame);
        }
        for player in passengers {
            // A teleport would take them out of their seat.
            self.put_player(player, seat(frame));
        }
    }

    /// Where the player would sit, if they may.
    pub(super) fn free_seat(&self, id: PlayerId, vehicle_id: VehicleId) -> Result<Vec3, Refusal> {
        let player = self.idle(id)?;
        let vehicle = self.vehicles.get(vehicle_id).ok_or(Code::Gone)?;
        Code::Seated.when(player.vehicle.is_some())?;
        Code::TooFar.when(vehicle.frame.collider().distance_to(player.eye()) > BOARDING_METRES)?;
        // Or a cart beside a wall would be a way through it.
        if !self.predates(2) {
            self.check_sight(id, vehicle_id.into())?;
        }
        if vehicle.passengers.len() >= vehicle.seats.into() {
            return Err(Code::VehicleOccupied.because("There is no free seat."));
        }
        Ok(seat(vehicle.frame))
    }

    pub(super) fn take_seat(&mut self, id: PlayerId, vehicle_id: VehicleId) -> Result<(), Refusal> {
        let seat = self.free_seat(id, vehicle_id)?;
        self.put_player(id, seat);
        self.player_row(id).vehicle = Some(vehicle_id);
        self.vehicles
            .get_mut(vehicle_id)
            .ok_or(Code::Gone)?
            .passengers
            .push(id);
        Ok(())
    }

    pub(super) fn stand(&mut self, id: PlayerId) -> Result<(), Refusal> {
        self.living(id)?
            .vehicle
            .ok_or_else(|| Code::Invalid.because("You are not seated."))?;
        self.unseat(id);
        Ok(())
    }

    /// Frees the player's seat, if they have one. They stay on top of the hull.
    pub(crate) fn unseat(&mut self, id: PlayerId) {
        if let Some(vehicle) = self
            .player_row(id)
            .vehicle
            .take()
            .and_then(|vehicle| self.vehicles.get_mut(vehicle))
        {
            vehicle.passengers.retain(|&passenger| passenger != id);
        }
    }
}

impl World {
    /// Destroys a vehicle and every barricade on it.
    pub(crate) fn destroy_vehicle(&mut self, id: VehicleId) {
        let riders: Vec<_> = self.riders(id).collect();
        // The vehicle goes first, so that a hook cannot put a new rider on it.
        self.unindex(id);
        if let Some(vehicle) = self.vehicles.remove(id) {
            for player in vehicle.passengers {
                self.unseat(player);
            }
        }
        for barricade in riders {
            self.destroy_barricade(barricade, None, Cause::Vehicle);
        }
    }
}

fn seat(hull: Frame) -> Vec3 {
    hull.center + Vec3::Y * hull.size.y / 2.0
}
