//! Tests of building.
