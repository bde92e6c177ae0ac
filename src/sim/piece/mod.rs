//! What each type of barricade remembers and does: a module per type.
//!
//! A barricade may be of several types at once, as a locked crate is both storage and a lock.

mod barrel;
mod bed;
mod charge;
mod crop;
mod dispatch;
mod door;
mod engine;
mod fire;
mod fuel;
mod generator;
mod handling;
mod lock;
mod power;
mod sign;
mod station;
mod storage;
mod switch;
mod trap;
mod zone;

use std::collections::BTreeMap;

pub(crate) use self::dispatch::{PieceIndexes, PieceStates};
use self::handling::HAND_METRES;
pub(crate) use self::storage::Storage;
use super::World;
use super::ids::{BarricadeId, PlayerId};
use super::refusal::Refusal;
use super::state::State;
use crate::content::BarricadeAsset;

/// Hands the list of types to a macro. A line is `module::Type`. The module's name is also the
/// type's name in a save, so it never changes. New types go last.
macro_rules! piece_types {
    ($declare:ident) => {
        $declare! {
            barrel::Barrel,
            bed::Bed,
            zone::Zone,
            storage::Storage,
            lock::Lock,
            station::Station,
            door::Door,
            sign::Sign,
            crop::Crop,
            switch::Switch,
            fire::Fire,
            fuel::Fuel,
            engine::Engine,
            generator::Generator,
            power::Power,
            trap::Trap,
            charge::Charge,
        }
    };
}

use piece_types;

/// The fields that a barricade's types add to what clients get.
pub(crate) type PieceView = BTreeMap<&'static str, serde_json::Value>;

/// A type of barricade. The implementing struct is what one piece of that type saves.
///
/// A piece starts with the `Default`, which takes no room. Read it with `Barricade::piece`, and
/// change it with `State::piece_mut`.
pub(crate) trait Piece: Default {
    /// What it keeps over all its pieces, in `derived.pieces`. It is rebuilt through `track`.
    type Index: Clone + Default;

    /// Whether barricades of this asset are of this type. If not, nothing below is called.
    fn applies_to(asset: &BarricadeAsset) -> bool;

    /// Enters a piece in indexes and queues: when it appears, a save opens or it has been altered.
    fn track(_: &mut State, _: BarricadeId) {}

    /// Undoes `track`: before a piece is altered or goes.
    fn untrack(_: &mut State, _: BarricadeId) {}

    /// A piece has just appeared, and no mod has heard of it yet.
    fn placed(_: &mut State, _: BarricadeId) {}

    /// A tick that was asked for with `Due::Piece` has come. Another of the piece's types may have
    /// asked for it, or it may be out of date.
    fn due(_: &mut World, _: BarricadeId) {}

    /// A player within reach uses the piece. `None` leaves it to the piece's other types.
    fn used(_: &mut World, _: BarricadeId, _: PlayerId) -> Option<Result<(), Refusal>> {
        None
    }

    /// Adds what every client nearby may know.
    fn view(_: &State, _: BarricadeId, _: &mut PieceView) {}
}
