//! A mod's source with its manifest, settings, translations and content checked: all that can be
//! known before it runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use semver::{Version, VersionReq};
use serde::{Deserialize, Deserializer};

use super::config;
use super::lang::Translations;
use super::requirements::{self, Dependencies, dependencies, parse_version};
use super::source::{MANIFEST, ModSource, SourceFile, is_valid_name};
use crate::content::{Content, Layer};
use crate::problem::Problem;
use crate::sim::data::Data;
use crate::toml_file;

pub(crate) struct Package {
    pub(crate) source: Arc<ModSource>,
    pub(crate) manifest: Manifest,
    /// The defaults, overlaid by the operator's file.
    pub(crate) config: Data,
    /// Doubts about that file, for the log.
    pub(crate) warnings: Vec<Problem>,
    pub(crate) translations: Translations,
    pub(crate) content: Vec<Layer>,
}

/// `mod.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Manifest {
    /// What `modgrove add` calls it. A mod that is in place has the name of its folder.
    pub(crate) name: Option<String>,
    /// The versions of Modgrove that it runs on, which [`Manifest::of`] checks.
    #[serde(rename = "modgrove")]
    pub(super) _modgrove: Option<String>,
    /// Whether it runs only inside the mods that require it.
    pub(crate) library: bool,
    /// Where to get the mods in `depends`, as far as it says.
    #[serde(skip)]
    pub(crate) sources: BTreeMap<String, String>,
    #[serde(deserialize_with = "version")]
    pub(crate) version: Option<Version>,
    pub(crate) description: String,
    #[serde(deserialize_with = "dependencies")]
    pub(crate) depends: Dependencies,
    #[serde(deserialize_with = "dependencies")]
    pub(crate) optional_depends: Dependencies,
    pub(crate) fail_closed: bool,
    pub(super) config: Option<toml::Table>,
    pub(super) schema: Option<toml::Table>,
}

impl Package {
    pub(crate) fn parse(source: Arc<ModSource>) -> Result<Package, Problem> {
        if let Some(problem) = &source.unreadable {
            return Err(problem.clone());
        }
        let place = format!("mods/{}", source.name);
        if !is_valid_name(&source.name) {
            return Err(Problem::error(
                place,
                "a mod's name may hold only letters, digits, - and _; rename it",
            ));
        }
        if source.script("init").is_none() {
            return Err(Problem::error(place, "the folder has no init.lua; add one"));
        }
        let manifest = Manifest::of(&source)?;
        let content = source
            .tables("content")
            .map(|(_, file)| Layer::parse(&file.label, &file.text));
        let mut warnings = Vec::new();
        Ok(Package {
            config: config::overlay(&manifest, &source, None, &mut warnings)?,
            warnings,
            translations: Translations::parse(source.tables("lang"))?,
            content: content.collect::<Result<_, _>>()?,
            manifest,
            source,
        })
    }

    /// Every mistake in a mod's TOML files, where [`Package::parse`] stops at the first. Its
    /// content is laid over `base`, if there is one, to find what it refers to.
    pub(crate) fn mistakes(source: &ModSource, base: Option<&Content>) -> Vec<Problem> {
        let mut problems = Vec::new();
        let salvage =
            |file: &Arc<SourceFile>| toml_file::salvage(&file.label, &file.text, &mut problems);
        let manifest: Manifest = source.files.get(MANIFEST).map(salvage).unwrap_or_default();
        for (_, file) in source.tables("lang") {
            Translations::mistakes(file, &mut problems);
        }
        let salvage =
            |(_, file): (_, &SourceFile)| Layer::salvage(&file.label, &file.text, &mut problems);
        let layers: Vec<_> = source.tables("content").map(salvage).collect();
        let content = match base.map(|base| base.extended_all(&layers)) {
            Some(Ok(content)) => Some(content),
            Some(Err(mistakes)) => {
                problems.extend(mistakes);
                None
            }
            None => None,
        };
        config::mistakes(&manifest, source, content.as_ref(), &mut problems);
        problems
    }

    /// Checks the assets that its settings name, once the mod's own content is in `content`.
    pub(crate) fn check_assets(&self, content: &Content) -> Result<(), Problem> {
        if self.manifest.schema.is_some() {
            config::overlay(&self.manifest, &self.source, Some(content), &mut Vec::new())?;
        }
        Ok(())
    }

    /// A package of scripts alone, such as a test file.
    pub(crate) fn bare(source: Arc<ModSource>) -> Package {
        Package {
            source,
            manifest: Manifest::default(),
            config: Data::List(Vec::new()),
            warnings: Vec::new(),
            translations: Translations::default(),
            content: Vec::new(),
        }
    }
}

impl Manifest {
    pub(crate) fn of(source: &ModSource) -> Result<Manifest, Problem> {
        let Some(file) = source.files.get(MANIFEST) else {
            return Ok(Manifest::default());
        };
        // Read twice: the version is checked before an unknown key can refuse the file.
        let table = toml_file::parse(&file.label, &file.text)?;
        requirements::check_modgrove(&table, file)?;
        Ok(Manifest {
            sources: requirements::sources(&table),
            ..toml_file::parse(&file.label, &file.text)?
        })
    }

    /// The versions of another mod that it takes, if it depends on that one, optionally or not.
    pub(crate) fn range_of(&self, name: &str) -> Option<&VersionReq> {
        self.depends.get(name).or(self.optional_depends.get(name))
    }

    /// A broken manifest counts as `fail_closed` if a line sets that to anything but false, so that
    /// a typo, even one of syntax, cannot lift a guard.
    pub(crate) fn as_far_as_readable(source: &ModSource) -> Manifest {
        Manifest::of(source).unwrap_or_else(|_| {
            // The file is there, since a mod without one has no error.
            let mut settings = source.files[MANIFEST]
                .text
                .lines()
                .filter_map(|line| line.split_once('='));
            let fail_closed = settings.any(|(key, value)| {
                key.trim().trim_matches(['"', '\'']) == "fail_closed"
                    && !value.trim_start().starts_with("false")
            });
            Manifest {
                fail_closed,
                ..Manifest::default()
            }
        })
    }

    /// A mod that states no version is 0.0.0.
    pub(crate) fn version(&self) -> Version {
        self.version.clone().unwrap_or(Version::new(0, 0, 0))
    }
}

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Version>, D::Error> {
    let text = String::deserialize(deserializer)?;
    parse_version(&text).map(Some).ok_or_else(|| {
        serde::de::Error::custom(format!(
            "{text:?} is not a version; write one like \"1.2.0\""
        ))
    })
}
