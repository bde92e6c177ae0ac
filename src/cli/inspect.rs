//! `modgrove inspect`.
