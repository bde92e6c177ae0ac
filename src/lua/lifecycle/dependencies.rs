//! Whether the mods that a mod needs are running, in versions that suit it.

use semver::VersionReq;

use crate::lua::host::Host;
use crate::problem::Problem;
use crate::services::load_order::{self, Manifests};
use crate::services::package::Package;
use crate::services::source::MANIFEST;

impl Host {
    /// Why the package cannot run beside the mods that are running.
    pub(super) fn unmet(&self, package: &Package, manifests: &Manifests<'_>) -> Option<Problem> {
        let name = package.source.name();
        let manifest = &package.manifest;
        for (needed, range) in manifest.depends.iter().chain(&manifest.optional_depends) {
            let other = self.find_mod(needed);
            let vm = other.as_ref().and_then(|other| other.vm());
            let running = vm.filter(|vm| vm.is_live());
            let cause = match running.map(|vm| vm.package.manifest.version()) {
                // To semver, `*` does not match a pre-release.
                Some(version) if range.matches(&version) || *range == VersionReq::STAR => continue,
                Some(version) => {
                    format!("{needed} {range}, but {needed} is {version}; update one of them")
                }
                None if !manifest.depends.contains_key(needed) => continue,
                None if other.is_none() => {
                    format!("{needed} {range}, which is not installed; add it to the mods folder")
                }
                None => match load_order::cycle(manifests, name) {
                    Some(cycle) => format!(
                        "itself ({}); remove one of these dependencies",
                        cycle.join(" -> ")
                    ),
                    None => format!("{needed}, which is not running"),
                },
            };
            return Some(needs(name, cause));
        }
        None
    }
}

pub(super) fn needs(name: &str, cause: String) -> Problem {
    Problem::error(
        format!("mods/{name}/{MANIFEST}"),
        format!("{name} needs {cause}"),
    )
}
