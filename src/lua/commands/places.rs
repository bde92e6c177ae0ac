//! Finding the player or the named place that an argument means.

use glam::Vec3;

use super::find_player;
use crate::sim::map::Location;
use crate::sim::state::State;
use crate::text::did_you_mean;

/// How many names a question offers.
const MAX_OFFERED: usize = 5;

/// Where a player or a place is. A whole name wins over the start of one, and then a player wins.
pub(crate) fn find_place(state: &State, written: &str) -> Result<Vec3, String> {
    let player = find_player(state, written);
    let is_whole_name = player.is_ok() && state.account(written.trim_matches('"')).is_some();
    if !is_whole_name && let Some(position) = named(state, written) {
        return Ok(position);
    }
    match player {
        Ok(player) => state
            .position(player)
            .ok_or_else(|| "They are gone.".into()),
        Err(not_found) => starting_with(state, written, not_found),
    }
}

/// Where to stand at the first place with this whole name.
fn named(state: &State, written: &str) -> Option<Vec3> {
    let wanted = folded(written);
    let found = state
        .atlas
        .locations
        .iter()
        .find(|location| folded(&location.name) == wanted);
    found.map(|location| footing(state, location))
}

/// Where to stand at the only place whose name starts so. `not_found` says what else it is not.
fn starting_with(state: &State, written: &str, not_found: String) -> Result<Vec3, String> {
    let locations = &state.atlas.locations;
    let wanted = folded(written);
    let starts_so = |location: &&Location| folded(&location.name).starts_with(&wanted);
    let found: Vec<_> = locations.iter().filter(starts_so).collect();
    match found[..] {
        _ if wanted.is_empty() || locations.is_empty() => Err(not_found),
        [] => {
            let hint = did_you_mean(written, locations.iter().map(|location| &location.name));
            let remedy = if hint.is_empty() {
                "; see `locations`."
            } else {
                &hint
            };
            Err(format!("{not_found} No place has that name either{remedy}"))
        }
        [only] => Ok(footing(state, only)),
        _ => {
            let names: Vec<_> = found
                .iter()
                .take(MAX_OFFERED)
                .map(|place| &*place.name)
                .collect();
            Err(format!("Which place: {}?", names.join(", ")))
        }
    }
}

/// A label may be sunk into the ground.
fn footing(state: &State, location: &Location) -> Vec3 {
    let Vec3 { x, y, z } = location.position;
    Vec3::new(x, y.max(state.ground_height(x, z)), z)
}

fn folded(name: &str) -> String {
    name.trim().trim_matches('"').to_lowercase()
}
