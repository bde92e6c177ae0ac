//! Tests of mods.
