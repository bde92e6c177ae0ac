//! World state and the rules.

pub(crate) mod map;
