//! A call's ways to reach the world, and the limits on what it may do there.

use std::cell::Ref;

use super::{Call, CallError};
use crate::lua::host::MAX_DEPTH;
use crate::services::limits::exceeded;
use crate::sim::World;
use crate::sim::state::State;

/// What a call that changes the world costs a mod, so that a loop of them runs out of steps before
/// it runs out of time.
const ACTION_STEPS: i64 = 10;

impl Call<'_> {
    #[inline]
    pub(in crate::lua::api) fn state(&self) -> Ref<'_, State> {
        Ref::map(self.host.slot.borrow(), |world| &**world)
    }

    /// Changes the world in a way that fires no hook.
    #[inline]
    pub(in crate::lua::api) fn edit<R>(
        &self,
        change: impl FnOnce(&mut State) -> R,
    ) -> Result<R, CallError> {
        self.not_at_top_level()?;
        self.vm.budget.charge(ACTION_STEPS, 0);
        let state = &mut **self.host.slot.borrow_mut();
        self.host.start_sending(state);
        let result = change(state);
        self.host.end_sending(self.vm, state);
        Ok(result)
    }

    /// Changes the world in a way that may fire hooks.
    #[inline]
    pub(in crate::lua::api) fn act<R>(
        &self,
        change: impl FnOnce(&mut World) -> R,
    ) -> Result<R, CallError> {
        self.not_at_top_level()?;
        self.vm.budget.charge(ACTION_STEPS, 0);
        self.nest(change)
    }

    /// Runs what may call into other mods. What a test body does is an outermost action.
    #[inline]
    pub(in crate::lua::api) fn nest<R>(
        &self,
        work: impl FnOnce(&mut World) -> R,
    ) -> Result<R, CallError> {
        if self.host.calls.depth.get() >= MAX_DEPTH {
            return Err(format!(
                "{}: hooks are nested {MAX_DEPTH} deep already; does a handler cause its own hook?",
                self.member.name
            )
            .into());
        }
        Ok(self.host.with_world(|world| {
            if !self.host.is_nested() {
                world.begin_action();
            }
            self.host.on_behalf_of(self.vm, world, work)
        }))
    }

    #[inline]
    pub(in crate::lua::api) fn not_at_top_level(&self) -> Result<(), CallError> {
        if !self.host.calls.at_top_level.get() {
            return Ok(());
        }
        let remedy = if self.vm.is_test() {
            "inside a test"
        } else {
            "in hooks.on(\"onLoad\", …)"
        };
        Err(format!(
            "{}: a file's top level cannot change the world; do it {remedy}",
            self.member.name
        )
        .into())
    }

    /// Counts one more thing that the mod adds to the world. One too many halts it.
    pub(in crate::lua::api) fn spawning(&self) -> Result<&Self, CallError> {
        let limits = self.limits();
        self.vm.count_spawns(1, &limits);
        if self.vm.budget.spawns.get() > limits.spawns {
            // At once and not at the next step, so that the thing is never added.
            self.vm.budget.check(&self.vm.lua)?;
        }
        Ok(self)
    }

    /// Checks that the mod may register one more handler of any kind.
    pub(in crate::lua::api) fn registering(&self) -> Result<(), CallError> {
        let limit = self.limits().handlers;
        if self.vm.registry.borrow().len() >= limit as usize {
            return Err(exceeded(
                &format!("{}: too many handlers", self.member.name),
                "handlers",
                limit,
            )
            .into());
        }
        Ok(())
    }
}
