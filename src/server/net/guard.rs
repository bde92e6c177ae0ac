//! Secrets, repeated failures, and requests that another site's page makes a browser send.

use std::collections::HashMap;
use std::io::Write;
use std::net::{IpAddr, Ipv6Addr};
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, header};
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use url::{Host, Url};

use crate::folder::settings::Network;
use crate::problem::Problem;
use crate::text;

const TOKEN_BYTES: usize = 24;
const MIN_TOKEN_CHARS: usize = 16;
const FREE_FAILURES: u32 = 5;
const LONGEST_LOCK: Duration = Duration::from_secs(60);
const FORGOTTEN_AFTER: Duration = Duration::from_secs(600);
const MAX_ADDRESSES: usize = 10_000;

/// Locks an address out after a few failures, for twice as long each time.
#[derive(Default)]
pub(in crate::server) struct Throttle(Mutex<HashMap<IpAddr, Failures>>);

struct Failures {
    count: u32,
    last: Instant,
}

pub(in crate::server) fn new_token() -> String {
    let mut bytes = [0; TOKEN_BYTES];
    getrandom::fill(&mut bytes).expect("the system has random numbers");
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(in crate::server) fn hash(secret: &str) -> [u8; 32] {
    Sha256::digest(secret).into()
}

/// Takes the same time however much of `given` is right.
pub(in crate::server) fn is_secret(given: &str, secret_hash: &[u8; 32]) -> bool {
    hash(given).ct_eq(secret_hash).into()
}

/// The token in the data folder, which is made if there is none.
pub(super) fn operator_token(data: &Path) -> Result<String, Problem> {
    let path = data.join("operator.token");
    let known = if path.exists() {
        text::read(&path)?
    } else {
        String::new()
    };
    let known = known.trim();
    if known.is_empty() {
        let token = new_token();
        write_privately(&path, &format!("{token}\n"))
            .map_err(|error| Problem::error(&path, format!("cannot be written: {error}")))?;
        return Ok(token);
    }
    if known.len() < MIN_TOKEN_CHARS || !known.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        let rule = format!("a token is {MIN_TOKEN_CHARS} or more letters and digits");
        return Err(Problem::error(
            path,
            format!("{rule}; delete the file to get a new one"),
        ));
    }
    Ok(known.to_owned())
}

fn write_privately(path: &Path, text: &str) -> std::io::Result<()> {
    let mut options = std::fs::File::options();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)?.write_all(text.as_bytes())
}

impl Throttle {
    /// How much longer the address is locked out, if it is.
    pub(in crate::server) fn lock(&self, address: IpAddr) -> Option<Duration> {
        let all = self.0.lock().expect("nothing panics under this lock");
        let failures = all.get(&network_of(address))?;
        // The cap keeps the shift below from overflowing.
        let doublings = failures.count.checked_sub(FREE_FAILURES)?.min(16);
        let length = Duration::from_secs(1 << doublings).min(LONGEST_LOCK);
        length.checked_sub(failures.last.elapsed())
    }

    pub(in crate::server) fn fail(&self, address: IpAddr) {
        let mut all = self.0.lock().expect("nothing panics under this lock");
        if all.len() >= MAX_ADDRESSES {
            // The older half is forgotten.
            let mut times: Vec<_> = all.values().map(|failures| failures.last).collect();
            let middle = *times.select_nth_unstable(MAX_ADDRESSES / 2).1;
            all.retain(|_, failures| failures.last > middle);
        }
        let network = network_of(address);
        let count = match all.get(&network) {
            Some(known) if known.last.elapsed() <= FORGOTTEN_AFTER => known.count.saturating_add(1),
            _ => 1,
        };
        let last = Instant::now();
        all.insert(network, Failures { count, last });
    }
}

/// One IPv6 user has a whole /64.
pub(in crate::server) fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// A `Host` that is somebody else's name is DNS rebinding, and a foreign `Origin` is another
/// site's page.
pub(super) fn check_site(headers: &HeaderMap, network: &Network) -> Result<(), &'static str> {
    let is_listed = |url: &Url| {
        network.allowed_hosts.iter().any(|name| {
            url.host_str()
                .is_some_and(|host| host.eq_ignore_ascii_case(name))
        })
    };
    let written = headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok())
        .unwrap_or_default();
    let is_allowed_host = |url: Url| {
        let is_foreign_name = matches!(url.host(), Some(Host::Domain(name)) if name != "localhost");
        url.username().is_empty() && (is_listed(&url) || !is_foreign_name)
    };
    if !Url::parse(&format!("http://{written}")).is_ok_and(is_allowed_host) {
        return Err("This host name is not allowed; \
            list it in `allowed_hosts` under [network] in modgrove.toml.\n");
    }

    let Some(origin) = headers.get(header::ORIGIN) else {
        return Ok(());
    };
    let is_own = |origin: &Url| {
        Url::parse(&format!("{}://{written}", origin.scheme()))
            .is_ok_and(|own| own.origin() == origin.origin())
    };
    match Url::parse(origin.to_str().unwrap_or_default()) {
        Ok(origin) if is_own(&origin) || is_listed(&origin) => Ok(()),
        _ => Err("Pages of other sites may not use this server.\n"),
    }
}

/// Behind a proxy, the client is the last address that the proxy has added.
pub(super) fn client_address(headers: &HeaderMap, network: &Network, peer: IpAddr) -> IpAddr {
    if network.behind_proxy
        && let Some(header) = headers.get_all("x-forwarded-for").iter().next_back()
        && let Ok(addresses) = header.to_str()
        && let Some(last) = addresses.rsplit(',').next()
        && let Ok(address) = last.trim().parse()
    {
        return address;
    }
    peer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_own_hosts_and_origins_pass() {
        let network = Network {
            allowed_hosts: vec!["Play.example".into()],
            ..Network::default()
        };
        for (host, origin, passes) in [
            ("127.0.0.1:7878", None, true),
            ("[::1]:7878", Some("http://[::1]:7878"), true),
            ("localhost:7878", Some("http://localhost:7878"), true),
            ("play.example", Some("https://play.example"), true),
            ("127.0.0.1:7878", Some("https://play.example"), true),
            (
                "other.example:7878",
                Some("http://other.example:7878"),
                false,
            ),
            ("other.example@127.0.0.1", None, false),
            ("127.0.0.1:7878", Some("http://127.0.0.1:3000"), false),
            ("127.0.0.1:7878", Some("null"), false),
            ("", None, false),
        ] {
            let headers = [(header::HOST, host)]
                .into_iter()
                .chain(origin.map(|origin| (header::ORIGIN, origin)));
            let headers = headers
                .map(|(name, value)| (name, value.parse().unwrap()))
                .collect();
            assert_eq!(
                check_site(&headers, &network).is_ok(),
                passes,
                "{host} {origin:?}"
            );
        }
    }

    #[test]
    fn repeated_failures_lock_out_one_network_only() {
        let (throttle, address) = (Throttle::default(), |text: &str| {
            text.parse::<IpAddr>().unwrap()
        });
        (1..FREE_FAILURES).for_each(|_| throttle.fail(address("2001:db8::1")));
        assert_eq!(throttle.lock(address("2001:db8::1")), None);
        (0..10).for_each(|_| throttle.fail(address("2001:db8::2")));
        assert!(throttle.lock(address("2001:db8::3")).is_some());
        assert_eq!(throttle.lock(address("2001:db8:1::1")), None);
    }
}
