//! Where a mod comes from, and fetching it from there.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};
use url::Url;

use super::git::{self, Repository};
use super::lock::Locked;
use super::tree::Tree;
use super::{archive, bundled};
use crate::services::package::Manifest;
use crate::services::requirements::{allows, parse_version};
use crate::services::source::{is_script, is_valid_name};
use crate::text::did_you_mean;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    pub(crate) kind: Kind,
    /// A URL, a bundled mod's name, or a path, which may start from the server's folder.
    pub(crate) place: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Git,
    Zip,
    Folder,
    Bundled,
}

/// Which version to take from a repository. Other sources have only one.
pub(crate) enum Wanted {
    /// The newest version tag that is in all these ranges.
    Newest(Vec<VersionReq>),
    Rev(String),
}

pub(crate) struct Fetched {
    pub(crate) name: String,
    pub(crate) tree: Tree,
    pub(crate) manifest: Manifest,
    pub(crate) locked: Locked,
    /// A newer version, which the ranges ruled out.
    pub(crate) passed_over: Option<Version>,
}

impl Source {
    pub(crate) fn bundled(name: &str) -> Source {
        Source {
            kind: Kind::Bundled,
            place: name.to_lowercase(),
        }
    }

    /// Works out what a user means. `server` is the server's folder.
    pub(crate) fn parse(text: &str, server: &Path, has_rev: bool) -> Result<Source> {
        let source = Source::recognise(text, server, has_rev).context(without_login(text))?;
        ensure!(
            !has_rev || source.kind == Kind::Git,
            "{text} is not a git repository, so --rev does not apply to it"
        );
        Ok(source)
    }

    /// The source that this mod's manifest gives for one of its dependencies.
    pub(super) fn of_dependency(&self, text: &str, server: &Path) -> Result<Source> {
        let is_local = self.kind != Kind::Bundled && !is_remote(&self.place);
        if text.starts_with("../") && is_local {
            let path = match Url::parse(&self.place).map(|url| url.to_file_path()) {
                Ok(Ok(path)) => path,
                _ => server.join(&self.place),
            };
            let beside = path.parent().unwrap_or(&path).join(&text["../".len()..]);
            return Source::parse(&beside.to_string_lossy(), server, false);
        }
        if let Some(rest) = text.strip_prefix("../")
            && let Some(end) = self.place.trim_end_matches('/').rfind(['/', ':'])
        {
            return Source::parse(&format!("{}{rest}", &self.place[..=end]), server, false);
        }
        if bundled::has(text) {
            return Ok(Source::bundled(text));
        }
        ensure!(
            is_local || is_remote(text),
            "{text:?} is on this machine, which a mod from elsewhere may not ask for"
        );
        Source::parse(text, server, false)
    }

    /// Without a `name`, the mod gets the one that its manifest or its source suggests.
    pub(crate) fn fetch(
        &self,
        server: &Path,
        name: Option<&str>,
        wanted: &Wanted,
    ) -> Result<Fetched> {
        let fetched = self.try_fetch(server, name, wanted);
        fetched.with_context(|| self.place.clone())
    }

    fn recognise(text: &str, server: &Path, has_rev: bool) -> Result<Source> {
        let path = Path::new(text);
        if bundled::has(text) {
            return Ok(Source::bundled(text));
        }
        if !path.exists() && (is_remote(text) || text.starts_with("file://")) {
            return Source::of_url(text);
        }
        let Ok(real) = path.canonicalize() else {
            let hint = did_you_mean(text, bundled::names());
            bail!("this is not a URL, a file, a folder or a bundled mod{hint}");
        };
        let wants_commit = has_rev && path.join(".git").exists();
        // A working repository with no version tag and no --rev is copied as it stands.
        let kind = if path.is_file() && !is_script(path) {
            Kind::Zip
        } else if git::is_bare(path) || wants_commit || git::has_releases(path) {
            Kind::Git
        } else {
            Kind::Folder
        };
        // What is in the server's folder travels with it.
        let place = match real.strip_prefix(server.canonicalize()?) {
            Ok(inside) => format!("./{}", inside.display()).replace(std::path::MAIN_SEPARATOR, "/"),
            Err(_) => without_verbatim_prefix(&real.to_string_lossy()),
        };
        Ok(Source { kind, place })
    }

    fn of_url(text: &str) -> Result<Source> {
        let mut kind = Kind::Git;
        if let Ok(url) = Url::parse(text) {
            ensure!(
                url.password().is_none(),
                "the password would end up in mods.lock; use an SSH key or a credential helper"
            );
            if url.path().to_lowercase().ends_with(".zip") {
                kind = Kind::Zip;
            }
        }
        let place = text.to_owned();
        Ok(Source { kind, place })
    }

    fn try_fetch(&self, server: &Path, name: Option<&str>, wanted: &Wanted) -> Result<Fetched> {
        let path = server.join(&self.place);
        let is_url = is_remote(&self.place) || self.place.starts_with("file://");
        let mut commit = None;
        let mut passed_over = None;
        let tree = match self.kind {
            Kind::Bundled => bundled::tree(&self.place)?,
            Kind::Folder => Tree::read(&path)?,
            Kind::Zip if is_url => {
                let url = Url::parse(&self.place)?;
                match url.to_file_path() {
                    Ok(path) if url.scheme() == "file" => archive::read(&path)?,
                    _ => archive::download(&url)?,
                }
            }
            Kind::Zip => archive::read(&path)?,
            Kind::Git => {
                let local = path.to_string_lossy();
                let repository = Repository::fetch(if is_url { &self.place } else { &local })?;
                let rev;
                (rev, passed_over) = choose(&repository, wanted)?;
                repository.tree(commit.insert(repository.commit(&rev)?))?
            }
        };
        let (tree, wrapper) = tree.into_mod()?;
        let suggested = suggested_name(wrapper.as_deref().unwrap_or(&self.place));
        let manifest = tree.manifest(name.unwrap_or(&suggested))?;
        let name = name.or(manifest.name.as_deref()).unwrap_or(&suggested);
        ensure!(
            is_valid_name(name),
            "{name:?} cannot name a mod; give --name, with only letters, digits, - and _"
        );
        let locked = Locked {
            kind: self.kind,
            source: self.place.clone(),
            version: manifest.version.clone(),
            rev: match wanted {
                Wanted::Rev(rev) => Some(rev.clone()),
                Wanted::Newest(_) => None,
            },
            commit,
            checksum: tree.checksum(),
        };
        Ok(Fetched {
            name: name.to_lowercase(),
            tree,
            manifest,
            locked,
            passed_over,
        })
    }
}

/// The revision to take, and a newer version that was ruled out.
fn choose(repository: &Repository, wanted: &Wanted) -> Result<(String, Option<Version>)> {
    let ranges = match wanted {
        Wanted::Rev(rev) => return Ok((rev.clone(), None)),
        Wanted::Newest(ranges) => ranges,
    };
    let mut versions = repository.versions()?;
    // A pre-release is taken only where there is nothing else.
    if versions.iter().any(|(version, _)| version.pre.is_empty()) {
        versions.retain(|(version, _)| version.pre.is_empty());
    }
    let Some((newest, _)) = versions.last() else {
        return Ok(("HEAD".into(), None));
    };
    for (version, tag) in versions.iter().rev() {
        if ranges.iter().all(|range| allows(range, version)) {
            return Ok((tag.clone(), (version != newest).then(|| newest.clone())));
        }
    }
    let ranges: Vec<_> = ranges.iter().map(VersionReq::to_string).collect();
    bail!(
        "none of its versions is {}, as other mods need; the newest is {newest}",
        ranges.join(" and ")
    )
}

/// Whether it is a URL of another machine, or git's short form of one, `user@host:path`.
fn is_remote(text: &str) -> bool {
    let before_colon = text.split_once(':').map_or("", |(start, _)| start);
    let has_scheme = ["http", "https", "ssh", "git"].contains(&&*before_colon.to_lowercase());
    let is_short_form = before_colon.contains('@') && !before_colon.contains(['/', '\\']);
    (has_scheme && text.contains("://") || is_short_form) && !text.starts_with('-')
}

/// `bank`, for `https://host/bank.git` or `bank-1.2.0.zip`.
fn suggested_name(place: &str) -> String {
    let place = place.split(['?', '#']).next().unwrap_or_default();
    let place = place.to_lowercase();
    let mut parts = place.rsplit(['/', '\\', ':']);
    let last = parts.find(|part| !matches!(*part, "" | ".git"));
    let mut name = last.unwrap_or_default();
    for extension in [".git", ".zip", ".lua", ".luau"] {
        name = name.strip_suffix(extension).unwrap_or(name);
    }
    for (dash, _) in name.match_indices('-') {
        let rest = name[dash + 1..].trim_start_matches('v');
        // Without a dot, a number is part of the name, as in `area-51`.
        if rest.contains('.') && parse_version(rest).is_some() {
            return name[..dash].to_owned();
        }
    }
    name.to_owned()
}

/// A source as a message may show it.
fn without_login(text: &str) -> String {
    match Url::parse(text) {
        Ok(url) if url.password().is_some() => url[url::Position::BeforeHost..].to_owned(),
        _ => text.to_owned(),
    }
}

/// Windows gives real paths a prefix that git does not understand.
fn without_verbatim_prefix(path: &str) -> String {
    match path.strip_prefix(r"\\?\UNC") {
        Some(share) => format!(r"\{share}"),
        None => path.trim_start_matches(r"\\?\").to_owned(),
    }
}
