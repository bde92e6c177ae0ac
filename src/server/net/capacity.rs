//! Asking the system for room for thousands of connections.

use std::net::TcpListener;

/// Raises the limit on open files towards `wanted`. Returns the limit if it stays below that.
#[cfg(unix)]
pub(in crate::server) fn allow_open_files(wanted: u64) -> Option<u64> {
    use rustix::process::{Resource, getrlimit, setrlimit};

    let mut limit = getrlimit(Resource::Nofile);
    if limit.current? < wanted {
        limit.current = Some(wanted.min(limit.maximum.unwrap_or(wanted)));
        // A failure shows in the limit that is read back.
        setrlimit(Resource::Nofile, limit).ok();
    }
    getrlimit(Resource::Nofile)
        .current
        .filter(|&now| now < wanted)
}

#[cfg(not(unix))]
pub(in crate::server) fn allow_open_files(_wanted: u64) -> Option<u64> {
    None
}

/// Lets this many connections wait to be accepted, as they do when a crowd reconnects.
#[cfg(unix)]
pub(super) fn with_backlog(
    listener: TcpListener,
    waiting: usize,
) -> std::io::Result<tokio::net::TcpListener> {
    let socket = std::os::fd::OwnedFd::from(listener);
    tokio::net::TcpSocket::from_std_stream(socket.into()).listen(waiting as u32)
}

#[cfg(not(unix))]
pub(super) fn with_backlog(
    listener: TcpListener,
    _waiting: usize,
) -> std::io::Result<tokio::net::TcpListener> {
    tokio::net::TcpListener::from_std(listener)
}
