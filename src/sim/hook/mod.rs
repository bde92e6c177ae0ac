//! How the rules ask and tell whoever is listening, without knowing who that is.
//!
//! During [`World::fire`] a listener may call any rule, so afterwards a rule must look its entities
//! up again and recheck what it assumed.

mod assets;
mod declare;
pub mod events;
mod field;

pub use declare::HookEvent;
pub(crate) use declare::{Event, FieldInfo, HookInfo, camel_case, hooks};
pub(crate) use events::Hook;
pub(crate) use field::{Editable, Field, FieldType, Shape, choice, record};

use super::World;

/// A listener refused the action.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cancelled {
    pub(crate) by: String,
    pub(crate) reason: Option<String>,
    /// Whether the player is to be shown nothing.
    pub(crate) silent: bool,
}

/// Whoever runs the handlers.
pub(crate) trait Listener {
    fn dispatch(&self, world: &mut World, event: &mut dyn Event) -> Result<(), Cancelled>;
}
