//! Zip archives of one mod.

use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use url::{Host, Url};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::tree::{MAX_TOTAL_BYTES, Tree, not_a_file, safe_path};
use crate::services::http;
use crate::services::limits::MIB;

/// Leaves room for the headers of a mod that is at its limit.
const MAX_ARCHIVE_BYTES: usize = MAX_TOTAL_BYTES + MIB;
const DOWNLOAD_TIME: Duration = Duration::from_secs(300);
const MAX_REDIRECTS: u32 = 5;

/// The same files always give the same bytes: there are no times, owners or compression in it.
pub(crate) fn pack(name: &str, tree: &Tree) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in tree.files() {
        archive.start_file(format!("{name}/{path}"), options)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub(super) fn read(path: &Path) -> Result<Tree> {
    unpack(std::fs::File::open(path).context("this file cannot be read")?)
}

pub(super) fn download(url: &Url) -> Result<Tree> {
    let is_loopback = match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        other => other == Some(Host::Domain("localhost")),
    };
    let mut request = http::agent()
        .get(url.as_str())
        .config()
        .max_redirects(MAX_REDIRECTS)
        // So that no redirect leads from HTTPS to plain HTTP.
        .https_only(url.scheme() == "https")
        .timeout_global(Some(DOWNLOAD_TIME));
    // To a proxy, this address would mean the proxy's own machine.
    if is_loopback {
        request = request.proxy(None);
    }
    let response = request.build().call().context("the download failed")?;
    let status = response.status();
    ensure!(status.is_success(), "the server answered {status}");
    unpack(response.into_body().into_reader())
}

fn unpack(source: impl Read) -> Result<Tree> {
    let mut bytes = Vec::new();
    // One byte more tells an archive that is too large from one at the limit.
    let mut source = source.take(MAX_ARCHIVE_BYTES as u64 + 1);
    let read = source.read_to_end(&mut bytes);
    read.context("the archive cannot be read")?;
    ensure!(
        bytes.len() <= MAX_ARCHIVE_BYTES,
        "the archive is larger than the {} MiB that a mod may have",
        MAX_TOTAL_BYTES / MIB
    );
    let archive = ZipArchive::new(Cursor::new(bytes));
    let mut archive = archive.context("this is not a whole zip archive")?;
    ensure!(
        !archive.has_duplicate_names(),
        "the archive has two files of one name"
    );
    let mut tree = Tree::default();
    for index in 0..archive.len() {
        let file = archive.by_index(index);
        let file = file.context("a file in the archive cannot be read")?;
        let path = file.name()?.into_owned();
        // Some Windows programs mark a folder with a backslash.
        if file.is_dir() || path.ends_with('\\') || safe_path(&path)?.is_none() {
            continue;
        }
        if file.is_symlink() {
            return Err(not_a_file(&path));
        }
        tree.add(&path, file)?;
    }
    Ok(tree)
}
