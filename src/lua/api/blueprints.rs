//! Blueprint, and the ways to find one.

use super::declare::{Api, Style};
use crate::content::ItemId;
use crate::sim::data::Data;
use crate::sim::hook::Field;

pub(super) fn declare(api: &mut Api) {
    api.class(Style::Global, "assets", "")
        .add(
            "blueprint(name: string): Blueprint?",
            "A blueprint, or nil. An imported one is named `Owner#index`, counting from 0.",
            |call| {
                let name: String = call.arg(0)?;
                Ok(call.state().content.known_blueprint(&name).cloned())
            },
        )
        .add(
            "blueprints(item?: AssetRef): Blueprint[]",
            "Every blueprint that can be crafted here, or those that make or repair an item.",
            |call| {
                let item: Option<ItemId> = call.arg(0)?;
                let state = call.state();
                call.vm
                    .budget
                    .charge(i64::from(state.content.blueprints.len()) / 8, 0);
                let mut found: Vec<Data> = Vec::new();
                for blueprint in state.blueprints() {
                    if item.is_none_or(|item| blueprint.makes_or_repairs(item)) {
                        found.push(blueprint.to_data(&state));
                    }
                }
                Ok(found)
            },
        );
    api.class(
        Style::Record,
        "Blueprint",
        "A copy of one way to make or repair something.",
    )
    .describe("name: string", "As its file writes it.")
    .describe("displayName: string", "What players see.")
    .describe("inputs: Reward[]", "What is used up.")
    .describe("outputs: Reward[]", "What is made.")
    .describe("tools: Asset[]", "What is needed, and kept.")
    .describe("repairs?: Asset", "The item that it makes as new.")
    .describe("skill?: Skill", "The skill that it needs.")
    .describe("level?: integer", "The level that it needs.")
    .describe("station?: string", "What must be nearby, such as `heat`.")
    .describe(
        "stations: string[]",
        "The same, with any others that it needs.",
    )
    .describe("category?: string", "Its heading in the crafting list.");
}
