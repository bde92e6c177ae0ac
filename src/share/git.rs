//! Reads a mod out of a git repository, with the `git` program.
//!
//! Nothing is checked out, so no hook, filter or submodule of the repository's has any effect.

use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use semver::Version;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::tree::{Tree, check_size, not_a_file, safe_path};
use crate::services::limits::MIB;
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

/// A repository comes with its whole history, so this is well above the limit on one mod.
const MAX_DOWNLOAD_MIB: usize = 256;
const LOOK_EVERY: Duration = Duration::from_millis(20);

/// A temporary copy of a repository.
pub(super) struct Repository(TempDir);

impl Repository {
    pub(super) fn fetch(url: &str) -> Result<Repository> {
        let folder = tempfile::tempdir().context("no temporary folder can be made")?;
        let mut clone = git();
        // The empty template copies in no hooks, and `--` keeps the URL from being an option.
        clone.args(["clone", "--bare", "--quiet", "--template=", "--", url]);
        download(clone.arg(folder.path()), folder.path(), MAX_DOWNLOAD_MIB)?;
        Ok(Repository(folder))
    }

    /// Tags such as `v1.2.0` and `1.2`, oldest version first.
    pub(super) fn versions(&self) -> Result<Vec<(Version, String)>> {
        Ok(versions_in(&self.run(&["for-each-ref", "refs/tags"])?))
    }

    /// The commit that a tag, a branch or the start of an id stands for.
    pub(super) fn commit(&self, rev: &str) -> Result<String> {
        // An annotated tag has an id of its own, and this suffix gives its commit's.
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
            // Before `cat-file`, whose whole output is held in memory.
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
    let output = started(command.output())?;
    succeeded(output.status, &output.stderr)?;
    Ok(output.stdout)
}

/// Runs a command that fills `folder`, and stops it if that grows too large. Git has no such limit.
fn download(command: &mut Command, folder: &Path, max_mib: usize) -> Result<()> {
    // A pipe that nobody reads meanwhile could fill, and make git wait.
    let mut complaints = tempfile::tempfile().context("no temporary file can be made")?;
    command.stderr(complaints.try_clone()?);
    let max_bytes = (max_mib * MIB) as u64;
    let mut child = started(spawn_with_file_limit(command, 2 * max_bytes))?;
    let status = loop {
        // Asked before measuring, so that a finished download is measured in full.
        let status = child.try_wait()?;
        if bytes_in(folder) > max_bytes {
            // It may have ended already.
            _ = child.kill();
            child.wait()?;
            bail!("the repository is larger than {max_mib} MiB; add a zip of the mod instead");
        }
        match status {
            Some(status) => break status,
            None => std::thread::sleep(LOOK_EVERY),
        }
    };
    let mut complaint = Vec::new();
    complaints.rewind()?;
    complaints.read_to_end(&mut complaint)?;
    succeeded(status, &complaint)
}

/// Git's own helpers outlive it when it is killed. This ends their download too.
#[cfg(unix)]
fn spawn_with_file_limit(command: &mut Command, max_bytes: u64) -> io::Result<Child> {
    use rustix::process::{Resource, getrlimit, setrlimit};

    // The child inherits the limit, so ours is lowered only while it starts.
    let before = getrlimit(Resource::Fsize);
    let mut lowered = before;
    lowered.current = Some(max_bytes.min(before.current.unwrap_or(u64::MAX)));
    setrlimit(Resource::Fsize, lowered)?;
    let child = command.spawn();
    setrlimit(Resource::Fsize, before)?;
    child
}

#[cfg(not(unix))]
fn spawn_with_file_limit(command: &mut Command, _max_bytes: u64) -> io::Result<Child> {
    command.spawn()
}

fn bytes_in(folder: &Path) -> u64 {
    // Git renames and deletes files meanwhile.
    let entries = WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter_map(|entry| entry.metadata().ok());
    files.map(|file| file.len()).sum()
}

fn started<T>(attempt: io::Result<T>) -> Result<T> {
    match attempt {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("the `git` program is not installed; install it, or add a zip of the mod")
        }
        other => other.context("git cannot be started"),
    }
}

fn succeeded(status: ExitStatus, complaint: &[u8]) -> Result<()> {
    let complaint = String::from_utf8_lossy(complaint);
    let complaint = complaint.split_whitespace().collect::<Vec<_>>().join(" ");
    ensure!(status.success(), "git says: {complaint}");
    Ok(())
}
