//! Which mods are to be put in together: those asked for, and what they need.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use semver::VersionReq;

use super::bundled;
use super::installed::Installed;
use super::source::{Fetched, Source, Wanted};
use crate::services::package::Manifest;
use crate::services::requirements::allows;

/// So that a chain of dependencies without end comes to one.
const MAX_MODS: usize = 200;

#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) mods: BTreeMap<String, Fetched>,
}

impl Plan {
    /// Adds a mod, and fetches the dependencies that are missing or too old for it.
    pub(crate) fn add(&mut self, installed: &Installed, fetched: Fetched) -> Result<()> {
        ensure!(
            self.mods.len() < MAX_MODS,
            "more than {MAX_MODS} mods would be installed at once"
        );
        let name = fetched.name.clone();
        let manifest = fetched.manifest.clone();
        let source = fetched.locked.source();
        // Before its dependencies: its ranges limit their versions, and a cycle ends here.
        self.mods.insert(name.clone(), fetched);
        for (needed, range) in &manifest.depends {
            let present = self.manifest(installed, needed);
            if present.is_some_and(|present| allows(range, &present.version())) {
                continue;
            }
            let dependency = self.fetch_dependency(installed, &source, &manifest, needed);
            let dependency =
                dependency.with_context(|| format!("{name} needs {needed} {range}"))?;
            self.add(installed, dependency)?;
        }
        Ok(())
    }

    /// The ranges that the other mods, as they are to be, ask of one.
    pub(crate) fn ranges(&self, installed: &Installed, name: &str) -> Vec<VersionReq> {
        let mut ranges = Vec::new();
        for user in self.mods.keys().chain(installed.manifests.keys()) {
            let range = self
                .manifest(installed, user)
                .and_then(|own| own.range_of(name));
            if let Some(range) = range
                && !ranges.contains(range)
            {
                ranges.push(range.clone());
            }
        }
        ranges
    }

    fn manifest<'a>(&'a self, installed: &'a Installed, name: &str) -> Option<&'a Manifest> {
        let planned = self.mods.get(name).map(|fetched| &fetched.manifest);
        planned.or(installed.manifests.get(name))
    }

    fn fetch_dependency(
        &self,
        installed: &Installed,
        user_source: &Source,
        user: &Manifest,
        name: &str,
    ) -> Result<Fetched> {
        let server = &installed.folder.dir;
        let locked = installed.lock.mods.get(name);
        if let Some(present) = self.manifest(installed, name) {
            // A mod that is not in the lock is the operator's own, and is never replaced.
            let is_pinned = locked.is_none_or(|locked| locked.rev.is_some());
            if is_pinned || self.mods.contains_key(name) {
                bail!("{name} is {}; update it first", present.version());
            }
            installed.refuse_if_edited(name)?;
        }
        // The operator's choice of a source comes before a manifest's.
        let source = match (locked, user.sources.get(name)) {
            (Some(locked), _) => locked.source(),
            (None, Some(text)) => user_source.of_dependency(text, server)?,
            (None, None) if bundled::has(name) => Source::bundled(name),
            (None, None) => bail!("its manifest gives no source for that; add {name} first"),
        };
        let ranges = self.ranges(installed, name);
        let fetched = source.fetch(server, Some(name), &Wanted::Newest(ranges.clone()))?;
        let version = fetched.manifest.version();
        if let Some(range) = ranges.iter().find(|range| !allows(range, &version)) {
            bail!("{} has {version}, which is not {range}", source.place);
        }
        if let Some(present) = installed.manifests.get(name)
            && version < present.version()
        {
            bail!("{name} is {}, and is not taken back", present.version());
        }
        Ok(fetched)
    }
}
