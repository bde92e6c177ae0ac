//! What holds fuel: generators, pumps, tanks and the map's objects; and moving it with a can.
//!
//! A holder's fuel is its `amount`. Can and holder change together, with no hook in between.

use serde::{Deserialize, Serialize};

use super::{HAND_METRES, Piece, PieceView};
use crate::content::{BarricadeAsset, Build, FuelCan, TankSource};
use crate::sim::World;
use crate::sim::hook::events::{FuelTransferRequested, FuelTransferred, UseRequested};
use crate::sim::ids::{BarricadeId, Handle, PlayerId};
use crate::sim::player::{Held, Stack};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;
use crate::sim::water::Transfer;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fuel {}

/// A piece or object that holds fuel.
pub(crate) struct Reservoir {
    amount: u16,
    capacity: u16,
    /// Whether it makes its own.
    is_pump: bool,
    is_broken: bool,
}

/// What a transfer finds before it.
struct Levels {
    can: FuelCan,
    in_can: u16,
    in_source: u16,
    /// The most that can move.
    most: u16,
}

impl Piece for Fuel {
    type Index = ();

    fn applies_to(asset: &BarricadeAsset) -> bool {
        match asset.build {
            Build::Generator | Build::Oil => true,
            Build::Tank => asset.source == TankSource::Fuel,
            _ => false,
        }
    }

    fn view(state: &State, id: BarricadeId, view: &mut PieceView) {
        view.insert("fuel", state.fuel_in(id).into());
    }
}

impl Stack {
    pub(crate) fn set_fuel(&mut self, fuel: u16) {
        let mut details = self.details().clone();
        details.fuel = fuel;
        self.set_details(details);
    }
}

impl State {
    /// `None` if it is not made to hold fuel.
    pub(crate) fn fuel_in(&self, id: BarricadeId) -> Option<u16> {
        let amount = self.barricades.get(id)?.amount;
        self.read_piece(id, |_: &Fuel, _| amount)
    }

    pub(crate) fn reservoir(&self, thing: Handle) -> Option<Reservoir> {
        if let Some(object) = thing.id().and_then(|id| self.water_objects.get(id)) {
            return object.fuel.then_some(Reservoir {
                amount: object.amount,
                capacity: object.capacity,
                is_pump: object.reset.is_some(),
                is_broken: object.broken,
            });
        }
        let (piece, asset) = self.barricade(thing.id()?)?;
        Fuel::applies_to(asset).then_some(Reservoir {
            amount: piece.amount,
            capacity: asset.capacity,
            is_pump: asset.build == Build::Oil,
            is_broken: false,
        })
    }

    /// Starts or stops whatever depends on a piece's fuel or switch.
    pub(in crate::sim) fn fuel_changed(&mut self, id: BarricadeId) {
        self.update_engine(id);
        self.update_generator(id);
    }

    fn set_reservoir(&mut self, thing: Handle, amount: u16) {
        if let Some(object) = thing.id() {
            self.set_object_amount(object, amount);
        }
        // Not capped, so a piece whose capacity has shrunk loses only what is drawn.
        if let Some(id) = thing.id()
            && let Some(piece) = self.barricades.get_mut(id)
        {
            piece.amount = amount;
            self.fuel_changed(id);
        }
    }

    fn fuel_levels(
        &self,
        player: PlayerId,
        held: Held,
        source: Handle,
        mode: Transfer,
    ) -> Result<Levels, Refusal> {
        self.idle(player)?;
        let stack = self.still_holding(player, held)?;
        let can = self
            .content
            .item(stack.item)
            .fuel
            .clone()
            .ok_or(Code::WrongItem)?;
        // They can only have stacked before a change of content made them cans.
        if stack.count > 1 {
            return Err(Code::WrongItem.because("Hold one can at a time."));
        }
        self.check_within(player, source, HAND_METRES)?;
        let Some(reservoir) = self.reservoir(source) else {
            return Err(Code::WrongTarget.because("That holds no fuel."));
        };
        Code::SourceBroken.when(reservoir.is_broken)?;

        let in_can = stack.details().fuel;
        let in_source = reservoir.amount;
        let most = match mode {
            Transfer::Take => {
                Code::ContainerFull.when(in_can >= can.capacity)?;
                Code::SourceEmpty.when(in_source == 0)?;
                in_source.min(can.capacity - in_can)
            }
            Transfer::Pour => {
                Code::ContainerEmpty.when(in_can == 0)?;
                Code::SourceFull.when(in_source >= reservoir.capacity)?;
                in_can.min(reservoir.capacity - in_source)
            }
        };
        Ok(Levels {
            can,
            in_can,
            in_source,
            most,
        })
    }
}

impl World {
    /// A can with fuel pours, and an empty one draws. At a pump, any can draws.
    ///
    /// `None` leaves the thing to its other uses.
    pub(in crate::sim) fn use_reservoir(
        &mut self,
        player: PlayerId,
        thing: Handle,
    ) -> Option<Result<(), Refusal>> {
        let reservoir = self.reservoir(thing)?;
        if self
            .held_asset(player)
            .is_none_or(|item| item.fuel.is_none())
        {
            // Without a can, using a generator flips its switch.
            let has_switch = thing.id().and_then(|id| self.is_on(id)).is_some();
            let needs_can = Code::WrongItem.because("You need a fuel can for that.");
            return (!has_switch).then_some(Err(needs_can));
        }
        let can = self.player(player)?.inventory.in_hand()?;
        let draws = can.details().fuel == 0 || reservoir.is_pump;
        let mode = if draws {
            Transfer::Take
        } else {
            Transfer::Pour
        };
        Some(self.transfer_fuel(player, thing, mode))
    }

    /// Draws fuel, whatever the can holds already. To mods it is a use like any other.
    pub(crate) fn siphon(&mut self, player: PlayerId, target: Handle) -> Result<(), Refusal> {
        self.check_reach(player, target)?;
        self.ask(&mut UseRequested { player, target }, Some(player))?;
        self.transfer_fuel(player, target, Transfer::Take)
    }

    fn transfer_fuel(
        &mut self,
        player: PlayerId,
        source: Handle,
        mode: Transfer,
    ) -> Result<(), Refusal> {
        let held = self.living(player)?.inventory.held();
        let amount = self.fuel_levels(player, held, source, mode)?.most;
        let mut event = FuelTransferRequested {
            player,
            source,
            mode,
            amount,
        };
        self.ask(&mut event, Some(player))?;
        // A handler may have changed the can or the source, or asked for more than can move.
        let levels = self.fuel_levels(player, held, source, mode)?;
        let amount = event.amount.min(levels.most);
        Code::Cancelled.when(amount == 0)?;

        let (in_can, in_source) = match mode {
            Transfer::Take => (levels.in_can + amount, levels.in_source - amount),
            Transfer::Pour => (levels.in_can - amount, levels.in_source + amount),
        };
        self.set_reservoir(source, in_source);
        self.alter_held(player, |can| can.set_fuel(in_can));
        if in_can == 0 && levels.can.delete_when_empty {
            self.spend_held(player);
        }
        self.recover(player, "fuel", levels.can.use_time);
        self.announce(|_| FuelTransferred {
            player,
            source,
            mode,
            amount,
        });
        Ok(())
    }
}
