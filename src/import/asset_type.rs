//! What an asset's `Type` and `Useable` say that it is.

/// Every `Type` of item, which is also its tag.
const ITEM_TYPES: &str = "hat pants shirt backpack vest mask glasses gun sight tactical grip \
    barrel magazine food water medical melee fuel tool vehicle_repair_tool barricade storage tank \
    generator beacon farm trap structure supply throwable grower optic refill fisher cloud map \
    compass key box arrest_start arrest_end detonator charge library filter sentry tire oil_pump \
    vehicle_paint_tool vehicle_lockpick_tool";

/// Weapons, tools, containers and clothes: each takes a slot of its own.
const GEAR_TYPES: &str = "gun melee tool vehicle_repair_tool vehicle_paint_tool \
    vehicle_lockpick_tool fisher detonator optic cloud fuel refill hat pants shirt backpack vest \
    mask glasses";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Class {
    Item,
    Resource,
    Spawn,
    /// Holds blueprints, and nothing else.
    Crafting,
    /// A building or prop.
    Object,
    Road,
}

impl Class {
    /// The class of a `Type`, unless it is one that Modgrove has no use for.
    pub(super) fn of(type_name: &str) -> Option<Class> {
        match short_name(type_name).as_str() {
            "resource" | "resourceasset" => Some(Class::Resource),
            "spawn" | "spawnasset" => Some(Class::Spawn),
            "craftingasset" => Some(Class::Crafting),
            "large" | "medium" | "small" | "decal" | "npc" | "objectasset" => Some(Class::Object),
            "road" | "roadasset" => Some(Class::Road),
            name if name.starts_with("item") && name.ends_with("asset") => Some(Class::Item),
            _ => item_type(type_name).map(|_| Class::Item),
        }
    }
}

/// `oil_pump`, for both `Oil_Pump` and `SDG.Unturned.ItemOilPumpAsset`.
pub(super) fn item_type(type_name: &str) -> Option<&'static str> {
    let name = short_name(type_name);
    let in_class = name
        .strip_prefix("item")
        .and_then(|rest| rest.strip_suffix("asset"));
    ITEM_TYPES.split(' ').find(|known| match in_class {
        Some(middle) => known.replace('_', "") == middle,
        None => *known == name,
    })
}

pub(super) fn is_gear(item_type: &str) -> bool {
    GEAR_TYPES.split(' ').any(|gear| gear == item_type)
}

/// `melee`, for both `Melee` and `SDG.Unturned.UseableMelee`.
pub(super) fn useable(text: &str) -> String {
    let name = short_name(text);
    name.strip_prefix("useable").unwrap_or(&name).to_owned()
}

/// A word or a class name in lower case, without its namespace and assembly.
fn short_name(text: &str) -> String {
    let class = text.split(',').next().unwrap_or_default();
    class
        .rsplit('.')
        .next()
        .unwrap_or_default()
        .trim()
        .to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_type_is_a_word_or_a_class_name() {
        for (written, class, tag) in [
            ("Gun", Some(Class::Item), Some("gun")),
            ("OIL_PUMP", Some(Class::Item), Some("oil_pump")),
            (
                "SDG.Unturned.ItemOilPumpAsset, A, Version=0.0",
                Some(Class::Item),
                Some("oil_pump"),
            ),
            ("Some.Mod.ItemOddAsset", Some(Class::Item), None),
            ("SDG.Unturned.SpawnAsset, A", Some(Class::Spawn), None),
            ("Vehicle", None, None),
            ("", None, None),
        ] {
            assert_eq!(
                (Class::of(written), item_type(written)),
                (class, tag),
                "{written}"
            );
        }
        assert_eq!(useable("SDG.Unturned.UseableConsumeable, A"), "consumeable");
    }
}
