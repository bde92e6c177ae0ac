//! What the console says of a piece that a player has worked.

use crate::sim::ids::BarricadeId;
use crate::sim::state::State;

/// Such as `Generator: on, 100 fuel.` `None` if it is gone or has no state.
pub(super) fn describe_piece(state: &State, id: BarricadeId) -> Option<String> {
    let (piece, _) = state.barricade(id)?;
    let either = |flag: Option<bool>, yes: &str, no: &str| {
        flag.map(|flag| if flag { yes } else { no }.to_owned())
    };
    let claimant = state
        .claimant_of(id)
        .and_then(|account| state.find_account(&account));
    let facts = [
        either(state.is_open(id), "open", "closed"),
        either(state.is_on(id), "on", "off"),
        either(state.is_powered(id), "powered", "without power"),
        either(
            state.grows_in(id).map(|seconds| seconds == 0.0),
            "ripe",
            "growing",
        ),
        state.fuel_in(id).map(|fuel| format!("{fuel} fuel")),
        state.sign_text(id).map(|text| format!("says {text:?}")),
        claimant.map(|player| format!("claimed by {}", state.player_name(player))),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let name = &state.content.info(piece.asset).display_name;
    (!facts.is_empty()).then(|| format!("{name}: {}.", facts.join(", ")))
}
