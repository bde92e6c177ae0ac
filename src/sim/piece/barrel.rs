//! Rain barrels.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Piece;
use crate::content::{BarricadeAsset, Build};
use crate::sim::ids::BarricadeId;
use crate::sim::state::State;

/// Its water is the barricade's `amount`, as a tank's is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Barrel {}

impl Piece for Barrel {
    type Index = BTreeSet<BarricadeId>;

    fn applies_to(asset: &BarricadeAsset) -> bool {
        asset.build == Build::BarrelRain
    }

    fn track(state: &mut State, id: BarricadeId) {
        state.derived.pieces.barrel.insert(id);
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        state.derived.pieces.barrel.remove(&id);
    }
}
