//! How the rules ask and tell whoever is listening, without knowing who that is.
//!
//! During [`World::fire`] a listener may call any rule, so afterwards a rule must look its entities up again and
//! recheck what it assumed.

mod assets;
mod declare;
pub mod events;
mod field;

use std::ops::{Deref, DerefMut};
use std::rc::Weak;

pub use declare::HookEvent;
pub(crate) use declare::{Event, FieldInfo, HookInfo, hooks};
pub(crate) use events::Hook;
pub(crate) use field::{Editable, Field, FieldType, Shape, choice, record};

use super::state::State;

/// The simulated world. The state is boxed so that lending it to a listener moves one pointer.
pub struct World(Option<Box<Linked>>);

/// A listener refused the action.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cancelled {
    pub(crate) by: String,
    pub(crate) reason: Option<String>,
}

/// Whoever runs the handlers.
pub(crate) trait Listener {
    fn dispatch(&self, world: &mut World, event: &mut dyn Event) -> Result<(), Cancelled>;
}

struct Linked {
    state: State,
    listener: Option<Weak<dyn Listener>>,
    /// One bit per [`Hook`] that has a handler.
    heard: u64,
    action: u64,
}

const _: () = assert!(Hook::COUNT <= u64::BITS as usize);

impl World {
    pub(crate) fn from_state(state: State) -> World {
        World(Some(Box::new(Linked { state, listener: None, heard: 0, action: 0 })))
    }

    /// Whether firing `E` would run anything. Ask before building an event that allocates.
    #[inline]
    pub(crate) fn listens<E: HookEvent>(&self) -> bool {
        self.linked().heard & (1 << E::INDEX) != 0
    }

    /// Runs the handlers, which may edit the event. Only a cancellable hook can give an error.
    #[inline]
    pub(crate) fn fire<E: HookEvent + Event>(&mut self, event: &mut E) -> Result<(), Cancelled> {
        if !self.listens::<E>() {
            return Ok(());
        }
        match self.linked().listener.as_ref().and_then(Weak::upgrade) {
            Some(listener) => listener.dispatch(self, event),
            None => Ok(()),
        }
    }

    /// Fires a hook that reports what has happened. The event is built only if somebody listens.
    #[inline]
    pub(crate) fn announce<E: HookEvent + Event>(&mut self, event: impl FnOnce(&State) -> E) {
        if self.listens::<E>() {
            let mut event = event(self);
            let outcome = self.fire(&mut event);
            debug_assert!(outcome.is_ok(), "a cancellable hook must be fired, not announced");
        }
    }

    /// Starts an outermost action, for which each mod has a fresh step budget. A tick calls this before each thing
    /// that is due.
    #[inline]
    pub(crate) fn begin_action(&mut self) {
        self.linked_mut().action += 1;
    }

    /// The number of the outermost action under way.
    #[inline]
    pub(crate) fn action(&self) -> u64 {
        self.linked().action
    }

    pub(crate) fn connect(&mut self, listener: Weak<dyn Listener>, heard: u64) {
        let linked = self.linked_mut();
        (linked.listener, linked.heard) = (Some(listener), heard);
    }

    /// What stands in for a world while it is lent. It must not be used until the world is swapped back.
    pub(crate) const fn vacant() -> World {
        World(None)
    }

    #[inline]
    fn linked(&self) -> &Linked {
        self.0.as_deref().expect("the world is used while it is lent")
    }

    #[inline]
    fn linked_mut(&mut self) -> &mut Linked {
        self.0.as_deref_mut().expect("the world is used while it is lent")
    }
}

/// A copy has no listener.
impl Clone for World {
    fn clone(&self) -> World {
        World::from_state(self.linked().state.clone())
    }
}

impl Deref for World {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        &self.linked().state
    }
}

impl DerefMut for World {
    #[inline]
    fn deref_mut(&mut self) -> &mut State {
        &mut self.linked_mut().state
    }
}
