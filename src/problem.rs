//! Bad input, with its place.
