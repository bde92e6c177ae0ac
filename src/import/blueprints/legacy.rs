//! The form with numbered keys: `Blueprint_0_Supply_1_ID 37`.

use super::{AMMO, Draft, QUEST, Reason, STATE_TRANSFER, has_any, word};
use crate::import::keys::Keys;

pub(super) fn read(keys: Keys<'_>, index: usize, draft: &mut Draft<'_>) -> Result<(), Reason> {
    let key = |name: &str| format!("Blueprint_{index}_{name}");
    let count = |name: &str, default: u8| keys.whole(&key(name)).unwrap_or(default);
    let amount = |name: &str| {
        keys.whole::<i32>(&key(name))
            .unwrap_or(1)
            .clamp(1, u16::MAX.into()) as u16
    };
    let reference = |name: &str| keys.text(&key(name)).unwrap_or_default();

    let category = word(keys, &key("Type"));
    let is_type = |name: &str| {
        category
            .as_ref()
            .is_some_and(|word| word.eq_ignore_ascii_case(name))
    };
    if is_type("Ammo") {
        return Err(AMMO);
    }
    if keys.flag(&key("State_Transfer")) {
        return Err(STATE_TRANSFER);
    }
    if has_any(keys, &key("Conditions")) || has_any(keys, &key("Rewards")) {
        return Err(QUEST);
    }

    for supply in 0..count("Supplies", 1).max(1) {
        let name = format!("Supply_{supply}");
        draft.add_input(
            reference(&format!("{name}_ID")),
            amount(&format!("{name}_Amount")),
        );
    }
    if !matches!(reference("Tool").trim(), "" | "0") {
        draft.add_tool(reference("Tool"), 1);
    }
    if is_type("Repair") {
        draft.blueprint.repairs = draft.need("this");
    } else if count("Outputs", 0) == 0 {
        // Without numbered outputs there is one product, by default the owner.
        let product = match reference("Product").trim() {
            "" | "0" => "this",
            product => product,
        };
        draft.add_output(product, amount("Products"));
    } else {
        for output in 0..count("Outputs", 0) {
            let name = format!("Output_{output}");
            draft.add_output(
                reference(&format!("{name}_ID")),
                amount(&format!("{name}_Amount")),
            );
        }
    }
    draft.read_skill(keys, &key("Skill"), &key("Level"));
    draft.blueprint.map = word(keys, &key("Map"));
    draft.blueprint.category = category;
    Ok(())
}
