//! Beds.

use serde::{Deserialize, Serialize};

use super::Piece;
use crate::content::{BarricadeAsset, Build};
use crate::sim::ids::BarricadeId;
use crate::sim::state::State;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bed {}

impl Piece for Bed {
    type Index = ();

    fn applies_to(asset: &BarricadeAsset) -> bool {
        asset.build == Build::Bed
    }

    /// It becomes its owner's respawn point.
    fn placed(state: &mut State, id: BarricadeId) {
        let owner = state
            .barricade(id)
            .and_then(|(bed, _)| bed.owner.as_deref());
        if let Some(sleeper) = owner.and_then(|owner| state.find_account(owner)) {
            state.player_row(sleeper).bed = Some(id);
        }
    }
}
