//! The form with one table for each blueprint.

use super::{AMMO, Draft, QUEST, Reason, STATE_TRANSFER, has_any, stations, word};
use crate::content::{HEAT, Stations};
use crate::import::dat::Value;
use crate::import::keys::Keys;

const STATIC_TAGS: Reason = "static_tags";
const TOTAL_AMOUNT: Reason = "total_amount";

/// One entry of `InputItems` or `OutputItems`.
struct Entry<'a> {
    reference: &'a str,
    count: u16,
    is_kept: bool,
    /// It counts the rounds in magazines, and not the items.
    counts_amounts: bool,
}

pub(super) fn read(keys: Keys<'_>, draft: &mut Draft<'_>) -> Result<(), Reason> {
    let category = word(keys, "Type");
    // Without an `Operation`, the older `Type` says whether it repairs or refills.
    let operation = word(keys, "Operation")
        .or(category.clone())
        .unwrap_or_default()
        .to_lowercase();
    if matches!(operation.as_str(), "filltargetitem" | "ammo") {
        return Err(AMMO);
    }
    if keys.boolean("StateTransfer") == Some(true) || keys.flag("State_Transfer") {
        return Err(STATE_TRANSFER);
    }
    if has_any(keys, "Conditions") || has_any(keys, "Rewards") {
        return Err(QUEST);
    }
    if keys
        .texts("RequiresStaticTags")
        .is_some_and(|tags| !tags.is_empty())
    {
        return Err(STATIC_TAGS);
    }
    let inputs = entries(keys, "InputItems");
    if inputs.iter().any(|input| input.counts_amounts) {
        return Err(TOTAL_AMOUNT);
    }

    for input in inputs {
        if input.is_kept {
            draft.add_tool(input.reference, input.count);
        } else {
            draft.add_input(input.reference, input.count);
        }
    }
    for output in entries(keys, "OutputItems") {
        draft.add_output(output.reference, output.count);
    }
    if matches!(operation.as_str(), "repairtargetitem" | "repair") {
        // Without a target, it repairs the item whose file this is.
        let target = entries(keys, "TargetItem").pop();
        draft.blueprint.repairs = draft.need(target.map_or("this", |target| target.reference));
    }
    // This gives cooking its heat, so it comes first: the keys below may replace that.
    draft.read_skill(keys, "Skill", "Skill_Level");
    if let Some(stations) = stations(keys, "RequiresNearbyCraftingTags") {
        draft.blueprint.station = stations;
    } else if let Some(needs_heat) = keys.boolean("RequiresHeat") {
        draft.blueprint.station =
            Stations(needs_heat.then(|| HEAT.to_owned()).into_iter().collect());
    }
    draft.blueprint.map = word(keys, "Map");
    draft.blueprint.category = category.or_else(|| word(keys, "CategoryTag"));
    Ok(())
}

fn entries<'a>(keys: Keys<'a>, key: &str) -> Vec<Entry<'a>> {
    let entry = |value: &'a Value| match value {
        Value::Text(text) if text.trim().is_empty() => None,
        Value::Text(text) => Some(Entry::from_text(text)),
        Value::Table(table) => Some(Entry::from_table(Keys { table, ..keys })),
        // A list in a list names no item.
        Value::List(_) => Some(Entry::from_text("")),
    };
    keys.values(key)
        .into_iter()
        .flatten()
        .filter_map(entry)
        .collect()
}

impl<'a> Entry<'a> {
    /// `37`, `37 x 3` or `this x3`.
    fn from_text(text: &'a str) -> Entry<'a> {
        let counted = text
            // No id or GUID has an x in it, so the last one can only start a count.
            .rsplit_once(['x', 'X'])
            .and_then(|(reference, count)| Some((reference, clamped(count.trim().parse().ok()?))));
        let (reference, count) = counted.unwrap_or((text, 1));
        Entry {
            reference,
            count,
            is_kept: false,
            counts_amounts: false,
        }
    }

    fn from_table(keys: Keys<'a>) -> Entry<'a> {
        let counting = word(keys, "CountingMethod").unwrap_or_default();
        Entry {
            reference: keys.text("ID").unwrap_or_default(),
            count: keys.whole("Amount").map_or(1, clamped),
            is_kept: keys.boolean("Delete") == Some(false),
            counts_amounts: counting.eq_ignore_ascii_case("TotalAmount"),
        }
    }
}

fn clamped(count: i32) -> u16 {
    count.clamp(1, u16::MAX.into()) as u16
}
