//! Items that work on placed pieces. Times are seconds.

use super::patch::not_negative;

definition! {
    /// Carries fuel.
    part FuelCan, FuelCanPatch {
        /// How many units it holds.
        capacity: u16 = 0,
        /// Whether a new one is full.
        starts_full: bool = false,
        /// Whether pouring out the last unit spends it.
        delete_when_empty: bool = false,
        /// Length of pouring or drawing.
        use_time: f32 = 1.0 => not_negative,
    }
}

definition! {
    /// Ripens a crop, and is spent.
    part Fertilizer, FertilizerPatch {
        /// Length of spreading it.
        use_time: f32 = 1.0 => not_negative,
    }
}

definition! {
    /// Sets off charges.
    part Detonator, DetonatorPatch {
        /// Length of using it. The first charge goes off after a third.
        use_time: f32 = 1.0 => not_negative,
    }
}
