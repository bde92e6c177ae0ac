//! The state together with whoever listens to its hooks.

use std::ops::{Deref, DerefMut};
use std::rc::{Rc, Weak};

use super::hook::events::{VolumeEntered, VolumeLeft};
use super::hook::{Cancelled, Event, Hook, HookEvent, Listener};
use super::screen::MenuListener;
use super::state::State;

/// The simulated world. The state is boxed so that lending it to a listener moves one pointer.
pub struct World(Option<Box<Linked>>);

struct Linked {
    state: State,
    listener: Option<Weak<dyn Listener>>,
    menu_listener: Option<Weak<dyn MenuListener>>,
    heard: Heard,
    action: u64,
}

/// Whether each [`Hook`] has a handler.
pub(crate) type Heard = [bool; Hook::COUNT];

impl World {
    pub(crate) fn from_state(state: State) -> World {
        World(Some(Box::new(Linked {
            state,
            listener: None,
            menu_listener: None,
            heard: [false; Hook::COUNT],
            action: 0,
        })))
    }

    /// Whether firing `E` would run anything. Ask before building an event that allocates.
    #[inline]
    pub(crate) fn listens<E: HookEvent>(&self) -> bool {
        self.linked().heard[E::INDEX]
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
            debug_assert!(
                outcome.is_ok(),
                "a cancellable hook must be fired, not announced"
            );
        }
    }

    /// Starts an outermost action, for which each mod has a fresh step budget. A tick calls this
    /// before each thing that is due.
    #[inline]
    pub(crate) fn begin_action(&mut self) {
        self.linked_mut().action += 1;
    }

    /// The number of the outermost action under way.
    #[inline]
    pub(crate) fn action(&self) -> u64 {
        self.linked().action
    }

    pub(crate) fn connect(&mut self, listener: Weak<dyn Listener>, heard: Heard) {
        let linked = self.linked_mut();
        linked.listener = Some(listener);
        linked.heard = heard;
        let is_wanted = self.listens::<VolumeEntered>() || self.listens::<VolumeLeft>();
        self.follow_occupancy(is_wanted);
    }

    pub(crate) fn connect_menus(&mut self, listener: Weak<dyn MenuListener>) {
        self.linked_mut().menu_listener = Some(listener);
    }

    pub(super) fn menu_listener(&self) -> Option<Rc<dyn MenuListener>> {
        self.linked().menu_listener.as_ref()?.upgrade()
    }

    /// What stands in for a world while it is lent. It must not be used until the world is swapped
    /// back.
    pub(crate) const fn vacant() -> World {
        World(None)
    }

    #[inline]
    fn linked(&self) -> &Linked {
        self.0
            .as_deref()
            .expect("the world is used while it is lent")
    }

    #[inline]
    fn linked_mut(&mut self) -> &mut Linked {
        self.0
            .as_deref_mut()
            .expect("the world is used while it is lent")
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
