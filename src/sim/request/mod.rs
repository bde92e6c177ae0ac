//! The one way in for whatever a player does, whether a client, the console, a mod, a bot or a
//! replay asks.

mod action;
mod building;
mod choosing;
mod consuming;
mod containers;
mod crafting;
mod declare;
mod gathering;
mod items;
mod living;
mod looking;
mod moving;
mod pieces;

use glam::Vec3;

pub(crate) use self::action::{Action, Arguments, BadArgument, Console, Form};
use self::declare::requests;
use super::World;
use super::container::Side;
use super::ids::*;
use super::refusal::{Code, Refusal};
use super::screen::MenuValues;
use super::water::Aim;

// Each line makes a variant of `Request`, and a struct of the same name that implements `Action`.
// The protocol's name is the same in snake_case, and the comment goes into the API reference.
// A new line goes last and ends with `as constructor`, which leaves its variant open to new fields.
requests! {
    /// Walks to a point, if the speed limit and the way allow. The server decides its height.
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
    /// Begins to eat, drink or apply the held consumable.
    Consume,
    /// Begins to apply the held consumable to another player.
    Aid { target: PlayerId },
    /// Fills the held container from a point or a source.
    Refill { source: Aim },
    /// Empties the held container into a source.
    Pour { source: Aim },
    /// Begins to drink from the held container.
    Drink,
    /// Begins to harvest a node by holding.
    Harvest { node: NodeId },
    /// Begins to place the held barricade where a ray from the eye towards `point` lands, turned by
    /// `rotation` degrees.
    Place { point: Vec3, #[serde(default)] rotation: Vec3 },
    /// Takes down a barricade of theirs.
    Salvage { barricade: BarricadeId },
    /// Picks up as much of a drop as fits.
    PickUp { drop: DropId },
    /// Takes a free seat in a vehicle.
    Sit { vehicle: VehicleId },
    /// Leaves the seat.
    Stand,
    /// Speaks to everybody or, in a game and after a `/`, runs a command.
    Say { text: String },
    /// Comes back from the dead.
    Respawn,
    /// Uses a thing within 20 m: opens storage, swings a door, flips a switch and so on.
    Use { target: Handle } as use_thing,
    /// Closes the container that they have open, if any.
    Close as close,
    /// Moves items between their own container and the opened one: the whole stack, or as many of
    /// `count` as fit.
    MoveItem {
        from: Side, slot: u16, to: Side, count: Option<u32>, to_slot: Option<u16>
    } as move_item,
    /// Crafts a blueprint once, or up to `times` times, and 64 at most, while the items last.
    Craft { blueprint: String, times: Option<u32> } as craft,
    /// Answers the open menu with one of its enabled options, and values that fit its fields.
    /// Without an option, closes it.
    Choose {
        #[serde(default)] menu: Option<u64>,
        #[serde(default)] option: Option<String>,
        #[serde(default)] values: MenuValues
    } as choose,
    /// Turns to face a point.
    Look { point: Vec3 } as look,
    /// Writes up to 230 bytes on a sign or note within 20 m.
    Write { barricade: BarricadeId, text: String } as write,
    /// Draws as much fuel as fits into the held can, from within 7 m.
    Siphon { target: Handle } as siphon,
    /// Sets off up to 16 of their own or their group's charges within 64 m, with the held
    /// detonator. The default is the nearest.
    Detonate { charges: Option<Vec<BarricadeId>> } as detonate,
}

impl World {
    /// Validates and does what a player asks. `Ok` means done or, for a timed action, begun.
    pub fn request(&mut self, player: PlayerId, request: Request) -> Result<(), Refusal> {
        let action = request.name();
        let outcome = self.perform(player, request);
        // These run after a refusal too, since a handler may have moved the player or made drops.
        self.spring_traps(player);
        self.close_if_lost(player);
        self.announce_drops();
        self.announce_crossings(player);
        outcome.map_err(|refusal| self.report(player, action, refusal))
    }

    fn perform(&mut self, player: PlayerId, request: Request) -> Result<(), Refusal> {
        self.check_able(player, &request)?;
        // A step has a hook of its own, `onMoveRequested`.
        if !matches!(request, Request::Move { .. }) {
            self.ask_action(player, request.name(), request.target())?;
            // A handler may have killed or kicked the player.
            self.check_able(player, &request)?;
        }
        request.perform(self, player)
    }

    fn check_able(&self, player: PlayerId, request: &Request) -> Result<(), Refusal> {
        let is_dead = self.player(player).ok_or(Code::Gone)?.is_dead();
        Code::Dead.when(is_dead && !request.form().while_dead)
    }
}
