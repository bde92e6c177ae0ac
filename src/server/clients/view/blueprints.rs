//! The blueprints, as the `world` message lists them.

use serde_json::{Value, json};

use crate::content::{Blueprint, Portion};
use crate::sim::state::State;

pub(super) fn list(state: &State) -> Vec<Value> {
    if state.atlas.forbids_crafting {
        return Vec::new();
    }
    state.blueprints().map(describe).collect()
}

fn describe(blueprint: &Blueprint) -> Value {
    let (skill, level) = blueprint.skill_needed().unzip();
    json!({
        "name": blueprint.info.name,
        "display_name": blueprint.info.display_name,
        "category": blueprint.category,
        "inputs": portions(&blueprint.inputs),
        "outputs": portions(&blueprint.outputs),
        "tools": blueprint.tools,
        "repairs": blueprint.repairs,
        "skill": skill,
        "level": level.unwrap_or(0),
        "stations": blueprint.station,
    })
}

fn portions(portions: &[Portion]) -> Vec<Value> {
    let describe = |portion: &Portion| json!({ "asset": portion.item, "count": portion.count });
    portions.iter().map(describe).collect()
}
