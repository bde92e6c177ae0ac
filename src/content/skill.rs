//! The game's skills. The rules use the first eight; a blueprint may ask for any.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Healing,
    Agriculture,
    Immunity,
    Outdoors,
    Crafting,
    Cooking,
    Engineer,
    Mechanic,
    Fishing,
    Overkill,
    Sharpshooter,
    Dexterity,
    Cardio,
    Exercise,
    Diving,
    Parkour,
    Sneakybeaky,
    Vitality,
    Toughness,
    Strength,
    Warmblooded,
    Survival,
}

impl Skill {
    pub(crate) fn max_level(self) -> u8 {
        use Skill::*;
        match self {
            Crafting | Cooking | Engineer => 3,
            Healing | Agriculture | Overkill | Sharpshooter | Sneakybeaky => 7,
            _ => 5,
        }
    }
}
