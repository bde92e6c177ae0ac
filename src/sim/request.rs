//! The one way in for whatever a player does, whether a client, the console, a mod, a bot or a replay asks.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use super::ids::{BarricadeId, DropId, Handle, NodeId, PlayerId, ResourceId, VehicleId};
use super::refusal::{Code, Refusal};
use super::water::{Aim, Transfer};

/// Something a player asks to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// Walks to a point. The server decides its height.
    Move { x: f32, z: f32 },
    /// Holds the item in a hotbar slot, or nothing.
    Select { slot: Option<u8> },
    /// Exchanges two inventory slots.
    Swap { from: u8, to: u8 },
    /// Puts items from a slot on the ground.
    Drop { slot: u8, count: u32 },
    /// Swings the held weapon, or a fist.
    Hit { target: Handle },
    /// Picks a bush.
    Forage { resource: ResourceId },
    /// Eats, drinks or applies the held consumable.
    Consume,
    /// Applies the held consumable to another player.
    Aid { target: PlayerId },
    /// Fills the held container.
    Refill { source: Aim },
    /// Empties the held container into a source.
    Pour { source: Aim },
    /// Drinks from the held container.
    Drink,
    /// Harvests a node by holding.
    Harvest { node: NodeId },
    /// Places the held barricade where a ray from the eye towards `point` lands, turned by `rotation` degrees.
    Place {
        point: Vec3,
        #[serde(default)]
        rotation: Vec3,
    },
    /// Takes a barricade down.
    Salvage { barricade: BarricadeId },
    /// Picks up a drop.
    PickUp { drop: DropId },
    /// Takes a free seat in a vehicle.
    Sit { vehicle: VehicleId },
    /// Leaves the seat.
    Stand,
    /// Speaks to everybody.
    Say { text: String },
    /// Comes back from the dead.
    Respawn,
}

impl Request {
    /// The name that mods know the action by.
    pub fn name(&self) -> &'static str {
        match self {
            Request::Move { .. } => "move",
            Request::Select { .. } => "select",
            Request::Swap { .. } => "swap",
            Request::Drop { .. } => "drop",
            Request::Hit { .. } => "hit",
            Request::Forage { .. } => "forage",
            Request::Consume => "consume",
            Request::Aid { .. } => "aid",
            Request::Refill { .. } => "refill",
            Request::Pour { .. } => "pour",
            Request::Drink => "drink",
            Request::Harvest { .. } => "harvest",
            Request::Place { .. } => "place",
            Request::Salvage { .. } => "salvage",
            Request::PickUp { .. } => "pickUp",
            Request::Sit { .. } => "sit",
            Request::Stand => "stand",
            Request::Say { .. } => "say",
            Request::Respawn => "respawn",
        }
    }
}

impl World {
    /// Validates and does what a player asks. `Ok` means done or, for a timed action, begun.
    pub fn request(&mut self, player: PlayerId, request: Request) -> Result<(), Refusal> {
        let action = request.name();
        self.perform(player, request)
            .map_err(|refusal| self.report(player, action, refusal))
    }

    fn perform(&mut self, player: PlayerId, request: Request) -> Result<(), Refusal> {
        let dead = self.player(player).ok_or(Code::Gone)?.is_dead();
        Code::Dead.when(dead && !matches!(request, Request::Say { .. } | Request::Respawn))?;
        match request {
            Request::Move { x, z } => self.walk(player, x, z),
            Request::Select { slot } => self.select(player, slot),
            Request::Swap { from, to } => self.swap_slots(player, from, to),
            Request::Drop { slot, count } => self.drop_from_slot(player, slot, count),
            Request::Hit { target } => self.hit(player, target),
            Request::Forage { resource } => self.forage(player, resource),
            Request::Consume => self.begin_consume(player),
            Request::Aid { target } => self.begin_aid(player, target),
            Request::Refill { source } => self.transfer_water(player, source, Transfer::Take),
            Request::Pour { source } => self.transfer_water(player, source, Transfer::Pour),
            Request::Drink => self.begin_drink(player),
            Request::Harvest { node } => self.begin_harvest(player, node),
            Request::Place { point, rotation } => self.begin_place(player, point, rotation),
            Request::Salvage { barricade } => self.salvage(player, barricade),
            Request::PickUp { drop } => self.pick_up(player, drop),
            Request::Sit { vehicle } => self.sit(player, vehicle),
            Request::Stand => self.stand(player),
            Request::Say { text } => self.say(player, &text),
            Request::Respawn => self.respawn(player),
        }
    }
}
