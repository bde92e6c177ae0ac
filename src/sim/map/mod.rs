//! What a map holds.
