//! Reads a mod out of a git repository, with the `git` program.
//!
//! Nothing is checked out, so no hook, filter or submodule of the repository's has any effect.

use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use semver::Version;
use tempfile::TempDir;

use super::tree::{Tree, check_size, not_a_file, safe_path};
use crate::services::requirements::parse_version;

/// Leaves out `ext::`, which runs a program.
const PROTOCOLS: &str = "file:git:http:https:ssh";
/// Set while git runs a hook, from which Modgrove may be called. They name that repository.
const OUTER_REPOSITORY: [&str; 6] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
];

/// A temporary copy of a repository.
pub(super) struct Repository(TempDir);

impl Repository {
    pub(super) fn fetch(url: &str) -> Result<Repository> {
        let folder = tempfile::tempdir().context("no temporary folder can be made")?;
        let mut clone = git();
        clone.args(["clone", "--bare", "--quiet", "--template=", "--", url]);
        output(clone.arg(folder.path()))?;
        Ok(Repository(folder))
    }

    /// Tags such as `v1.2.0` and `1.2`, oldest version first.
    pub(super) fn versions(&self) -> Result<Vec<(Version, String)>> {
        Ok(versions_in(&self.run(&["for-each-ref", "refs/tags"])?))
    }

    /// The commit that a tag, a branch or the start of an id stands for.
    pub(super) fn commit(&self, rev: &str) -> Result<String> {
        let wanted = format!("{rev}^{{commit}}");
        match self.run(&["rev-parse", "--verify", "--end-of-options", &wanted]) {
            Ok(id) => Ok(String::from_utf8_lossy(&id).trim().to_owned()),
            Err(_) if rev == "HEAD" => bail!("it has no version tag, and no default branch"),
            Err(_) => bail!("it has no tag, branch or commit {rev:?}"),
        }
    }

    pub(super) fn tree(&self, commit: &str) -> Result<Tree> {
        let listing = self.run(&["ls-tree", "-r", "-z", "--long", commit])?;
        let mut tree = Tree::default();
        for entry in String::from_utf8_lossy(&listing).split_terminator('\0') {
            let (head, path) = entry.split_once('\t').unwrap_or_default();
            let [mode, _, id, size] = head.split_whitespace().collect::<Vec<_>>()[..] else {
                bail!("git listed {entry:?}, which is not a file");
            };
            if safe_path(path)?.is_none() {
                continue;
            }
            // The other modes are links and submodules.
            if !mode.starts_with("100") {
                return Err(not_a_file(path));
            }
            check_size(path, size.parse()?)?;
            tree.add(path, &self.run(&["cat-file", "blob", id])?[..])?;
        }
        Ok(tree)
    }

    fn run(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        output(git().arg("--git-dir").arg(self.0.path()).args(arguments))
    }
}

pub(super) fn is_bare(folder: &Path) -> bool {
    folder.join("HEAD").is_file() && folder.join("objects").is_dir()
}

/// Whether a working folder is a repository with a version tag.
pub(super) fn has_releases(folder: &Path) -> bool {
    if !folder.join(".git").exists() {
        return false;
    }
    let tags = output(git().args(["ls-remote", "--tags", "--"]).arg(folder));
    tags.is_ok_and(|tags| !versions_in(&tags).is_empty())
}

/// Each line of `listing` ends in a tag's full name.
fn versions_in(listing: &[u8]) -> Vec<(Version, String)> {
    let mut versions = Vec::new();
    for word in String::from_utf8_lossy(listing).split_whitespace() {
        if let Some(tag) = word.strip_prefix("refs/tags/")
            && let Some(version) = parse_version(tag.trim_start_matches(['v', 'V']))
        {
            versions.push((version, word.to_owned()));
        }
    }
    versions.sort();
    versions
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.env("GIT_ALLOW_PROTOCOL", PROTOCOLS);
    git.stdin(Stdio::null());
    for name in OUTER_REPOSITORY {
        git.env_remove(name);
    }
    git
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("the `git` program is not installed; install it, or add a zip of the mod")
        }
        other => other.context("git cannot be started")?,
    };
    let complaint = String::from_utf8_lossy(&output.stderr);
    let complaint = complaint.split_whitespace().collect::<Vec<_>>().join(" ");
    ensure!(output.status.success(), "git says: {complaint}");
    Ok(output.stdout)
}
