//! The map's named places, in commands.

use super::world::point;
use super::{Context, Entry, table};
use crate::sim::map::Location;

pub(super) const COMMANDS: &[Entry] = &[("locations", "Lists the map's named places", list)];

fn list(context: &mut Context<'_>) -> Result<String, String> {
    let locations = &context.world.atlas.locations;
    if locations.is_empty() {
        return Ok("This map has no named places; world.toml can add some.".into());
    }
    let row = |location: &Location| vec![location.name.clone(), point(location.position)];
    Ok(table(locations.iter().map(row).collect()))
}
