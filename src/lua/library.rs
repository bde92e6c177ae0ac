//! Libraries: mods that never run by themselves, and whose scripts others load as `@name`.
//!
//! A dependent's VM gets them as if they were its own files, in a folder called `@name`.

use std::rc::Rc;
use std::sync::Arc;

use super::host::Host;
use crate::problem::Problem;
use crate::services::package::{Manifest, Package};
use crate::services::source::ModSource;

impl Host {
    /// The package, with the scripts of the libraries that it depends on.
    pub(super) fn link(&self, package: &Rc<Package>) -> Result<Rc<Package>, Problem> {
        let is_used = |name: &str| package.manifest.range_of(name).is_some();
        let source = self.with_libraries(package.source.clone(), is_used);
        // The source is copied only when a library's file is added.
        if Arc::ptr_eq(&source, &package.source) {
            return Ok(package.clone());
        }
        Package::parse(source).map(Rc::new)
    }

    pub(super) fn with_libraries(
        &self,
        mut source: Arc<ModSource>,
        is_used: impl Fn(&str) -> bool,
    ) -> Arc<ModSource> {
        for vm in self.mods().iter().filter_map(|one| one.vm()) {
            if !vm.package.manifest.library || !is_used(&vm.name) || *vm.name == *source.name() {
                continue;
            }
            for (path, file) in vm.package.source.scripts() {
                // The libraries of a library are in their own folders already.
                let path = match path.starts_with('@') {
                    true => path.to_owned(),
                    false => format!("@{}/{path}", vm.name),
                };
                Arc::make_mut(&mut source).files.insert(path, file.clone());
            }
        }
        source
    }

    /// Whether `name` is a library that a mod with this manifest holds a copy of.
    pub(super) fn is_library_of(&self, name: &str, manifest: &Manifest) -> bool {
        let vm = self.find_mod(name).and_then(|one| one.vm());
        manifest.range_of(name).is_some() && vm.is_some_and(|vm| vm.package.manifest.library)
    }
}
