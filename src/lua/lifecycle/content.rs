//! The content in use, which is the base with every running mod's laid over it, and the layout.

use std::rc::Rc;

use crate::content::{Content, Layer};
use crate::lua::host::Host;
use crate::lua::status::Mod;
use crate::problem::Problem;
use crate::services::package::Package;
use crate::sim::World;
use crate::sim::layout::Layout;

impl Host {
    /// Lays the mods' content over the base again, and retries the mods that may have lacked
    /// something.
    pub(crate) fn refresh_content(&self, world: &mut World) -> Result<(), Problem> {
        self.use_content(world, self.layered_content(None)?);
        for one in self.roster.mods.borrow().iter() {
            if one.vm().is_none() {
                one.refresh();
            }
        }
        self.roster.unsettled.set(true);
        Ok(())
    }

    /// Replaces the content that lies under the mods'. After an error, the old content is still in
    /// use.
    pub(crate) fn set_base_content(
        &self,
        world: &mut World,
        content: Content,
    ) -> Result<(), Problem> {
        let old = self.sources.base_content.replace(content);
        let outcome = self.refresh_content(world);
        if outcome.is_err() {
            self.sources.base_content.replace(old);
        }
        outcome
    }

    pub(crate) fn set_layout(&self, world: &mut World, layout: Layout) {
        world.apply_layout(&layout);
        self.sources.layout.replace(Rc::new(layout));
    }

    /// The base content with every running mod's, where `candidate` replaces its mod's running
    /// version.
    pub(super) fn layered_content(
        &self,
        candidate: Option<&Rc<Package>>,
    ) -> Result<Content, Problem> {
        let package = |one: &Rc<Mod>| {
            candidate
                .filter(|new| *new.source.name() == *one.name)
                .cloned()
                .or_else(|| Some(one.vm()?.package.clone()))
        };
        let packages: Vec<_> = self
            .roster
            .mods
            .borrow()
            .iter()
            .filter_map(package)
            .collect();
        let mut layers: Vec<Layer> = packages
            .iter()
            .flat_map(|package| package.content.clone())
            .collect();
        layers.extend(self.sources.defined.borrow().iter().cloned());
        self.sources.base_content.borrow().extended_by(&layers)
    }

    pub(super) fn use_content(&self, world: &mut World, content: Content) {
        // Rows hold assets by number, so each asset must keep the number that it has.
        let aligned = content.aligned_to(&world.content.table());
        world.set_content(aligned);
        let layout = self.sources.layout.borrow().clone();
        world.apply_layout(&layout);
    }
}
