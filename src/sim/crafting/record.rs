//! How mods see a blueprint.

use std::sync::Arc;

use crate::content::{AssetId, Blueprint, Portion};
use crate::sim::data::Data;
use crate::sim::hook::{Field, FieldType, Shape};
use crate::sim::rewards::Reward;
use crate::sim::state::State;

/// The blueprint of a craft.
#[derive(Clone, Debug)]
pub struct BlueprintRef(pub(super) Arc<Blueprint>);

impl BlueprintRef {
    /// As its file writes it.
    pub fn name(&self) -> &str {
        &self.0.info.name
    }
}

impl Field for BlueprintRef {
    const TYPE: FieldType = Blueprint::TYPE;

    fn to_data(&self, state: &State) -> Data {
        self.0.to_data(state)
    }
}

impl Field for Blueprint {
    const TYPE: FieldType = FieldType::new("Blueprint", Shape::Table);

    fn to_data(&self, state: &State) -> Data {
        let tools: Vec<AssetId> = self.tools.iter().map(|&tool| tool.into()).collect();
        let (skill, level) = self.skill_needed().unzip();
        Data::record([
            ("name", self.info.name.to_data(state)),
            ("displayName", self.info.display_name.to_data(state)),
            ("inputs", rewards(&self.inputs).to_data(state)),
            ("outputs", rewards(&self.outputs).to_data(state)),
            ("tools", tools.to_data(state)),
            ("repairs", self.repairs.to_data(state)),
            ("skill", skill.to_data(state)),
            ("level", level.to_data(state)),
            ("station", self.station.0.first().cloned().to_data(state)),
            ("stations", self.station.0.to_data(state)),
            ("category", self.category.to_data(state)),
        ])
    }
}

pub(super) fn rewards(portions: &[Portion]) -> Vec<Reward> {
    let reward = |&Portion { item, count }: &Portion| Reward { item, count };
    portions.iter().map(reward).collect()
}
