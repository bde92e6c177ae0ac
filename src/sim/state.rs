//! Everything the world remembers.

use super::mod_data::ModData;

/// The state behind a [`World`](super::World).
#[derive(Clone)]
pub struct State {
    pub(crate) mod_data: ModData,
}
