//! What a Barricade has if it is a door, sign, crop, generator or the like.

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::sim::ids::BarricadeId;
use crate::sim::state::State;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Handle, "Barricade", "")
        .add(
            "open: boolean?",
            "Whether a door, gate, hatch or shutter is open. Writing it fires `onDoorChanged`.",
            |call| Ok(call.state().is_open(call.id())),
        )
        .writable(|call| {
            require(
                call,
                State::is_open,
                "`open` cannot be set: this piece is not a door",
            )?;
            let open = call.arg(0)?;
            call.act(|world| world.set_open(call.id(), open, None))
        })
        .add("on: boolean?", "Its switch, if it has one.", |call| {
            Ok(call.state().is_on(call.id()))
        })
        .writable(|call| {
            require(
                call,
                State::is_on,
                "`on` cannot be set: this piece has no switch",
            )?;
            let on = call.arg(0)?;
            call.edit(|state| state.set_on(call.id(), on))
        })
        .add(
            "powered: boolean?",
            "Whether it has power, on or off. Nil for a piece that needs none.",
            |call| Ok(call.state().is_powered(call.id())),
        )
        .add(
            "text: string?",
            "What a sign or note says. Writing it keeps the first 2,000 characters.",
            |call| Ok(call.state().sign_text(call.id())),
        )
        .writable(|call| {
            require(
                call,
                State::sign_text,
                "`text` cannot be set: this piece is not a sign",
            )?;
            let text: String = call.arg(0)?;
            call.edit(|state| state.set_sign_text(call.id(), &text))
        })
        .add(
            "fuel: integer?",
            "The units in a generator, pump or fuel tank, from 0 to its capacity.",
            |call| Ok(call.state().fuel_in(call.id())),
        )
        .writable(|call| {
            require(
                call,
                State::fuel_in,
                "`fuel` cannot be set: this piece holds no fuel",
            )?;
            let fuel = call.arg(0)?;
            call.edit(|state| state.set_barricade_amount(call.id(), fuel))
        })
        .add(
            "growsIn: number?",
            "Seconds on the game clock until a crop is ripe; 0 once it is.",
            |call| Ok(call.state().grows_in(call.id())),
        )
        .writable(|call| {
            require(
                call,
                State::grows_in,
                "`growsIn` cannot be set: this piece is not a crop",
            )?;
            let seconds = call.arg(0)?;
            call.edit(|state| state.set_grows_in(call.id(), seconds))
        })
        .add(
            "claimedBy: string?",
            "The id of the player who respawns at this bed.",
            |call| Ok(call.state().claimant_of(call.id())),
        );
}

/// Fails unless the piece has a property.
fn require<T>(
    call: &Call<'_>,
    property: fn(&State, BarricadeId) -> Option<T>,
    problem: &'static str,
) -> Result<(), CallError> {
    match property(&call.state(), call.id()) {
        Some(_) => Ok(()),
        None => Err(problem.into()),
    }
}
