//! The database's URL. Nothing that is made of it here for showing holds the password.

use std::fmt;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use rustls::ClientConfig;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};

use super::trust;
use crate::services::tls;

const DEFAULT_PORT: u16 = 5432;
const FORM: &str = "write it like \"postgres://user:password@host/database\", \
    with %40 for an @ and %25 for a % in the password";

#[derive(Clone, PartialEq)]
pub(crate) struct Address {
    pub(crate) config: Box<Config>,
    /// The certificates to trust in place of the system's.
    root_file: Option<PathBuf>,
}

impl Address {
    pub(crate) fn parse(url: &str) -> Result<Address, String> {
        // The driver's own errors may quote a part of the password.
        let invalid = || format!("this is not a URL that can be used; {FORM}");
        let has_scheme = url.starts_with("postgres://") || url.starts_with("postgresql://");
        if !has_scheme || url.matches('@').count() > 1 {
            return Err(invalid());
        }
        // A password may hold a ?, so the query is looked for only after the @.
        let host_start = url.find('@').unwrap_or(0);
        let query_start = url[host_start..].find('?').map(|at| host_start + at);
        let (base, query) = url.split_at(query_start.unwrap_or(url.len()));
        // An @ in a parameter would make the rest of it pass for the host.
        if url[..host_start].contains("password=") {
            return Err(invalid());
        }

        // The driver knows neither root certificates nor the modes that name verification.
        let mut mode = None;
        let mut root_file = None;
        let mut others = Vec::new();
        for parameter in query.trim_start_matches('?').split_terminator('&') {
            match parameter.split_once('=') {
                Some(("sslmode", word)) => mode = Some(ssl_mode(word)?),
                Some(("sslrootcert", "system")) => mode = mode.or(Some(SslMode::Require)),
                Some(("sslrootcert", _)) => root_file = Some(decoded_value(parameter).into()),
                _ => others.push(parameter),
            }
        }
        let mut config: Config = format!("{base}?{}", others.join("&"))
            .parse()
            .map_err(|_| invalid())?;
        if config.get_hosts().is_empty() {
            return Err(format!("the URL names no host; {FORM}"));
        }
        let stays_here = config.get_hosts().iter().all(is_on_this_machine)
            // A `hostaddr` parameter decides where the connection goes, whatever the host's name.
            && config.get_hostaddrs().iter().all(IpAddr::is_loopback);
        config.ssl_mode(match mode {
            Some(mode) => mode,
            None if stays_here && root_file.is_none() => SslMode::Disable,
            None => SslMode::Require,
        });
        Ok(Address {
            config: Box::new(config),
            root_file,
        })
    }

    /// Whom to trust. This reads the disk; a relative path starts at `folder`.
    pub(crate) fn tls(&self, folder: &Path) -> Result<ClientConfig, String> {
        match &self.root_file {
            Some(file) => trust::only(&folder.join(file)),
            None => Ok(tls::client_config()),
        }
    }
}

/// The first host and its port.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let port = self.config.get_ports().first().unwrap_or(&DEFAULT_PORT);
        match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => write!(f, "{host}:{port}"),
            _ => write!(f, "the local socket {port}"),
        }
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Whenever TLS is used, the certificate and the host's name are checked.
fn ssl_mode(word: &str) -> Result<SslMode, String> {
    match word.to_lowercase().as_str() {
        "disable" => Ok(SslMode::Disable),
        "allow" | "prefer" => Ok(SslMode::Prefer),
        "require" | "verify-ca" | "verify-full" => Ok(SslMode::Require),
        _ => Err("sslmode must be disable, prefer, require or verify-full".into()),
    }
}

fn decoded_value(parameter: &str) -> String {
    // In a form a plus is a space, but not here.
    let parameter = parameter.replace('+', "%2B");
    let mut pairs = url::form_urlencoded::parse(parameter.as_bytes());
    pairs.next().unwrap_or_default().1.into_owned()
}

fn is_on_this_machine(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name.eq_ignore_ascii_case("localhost")
                || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_database_on_this_machine_goes_without_tls_unasked() {
        for (rest, mode) in [
            ("db.example/m", SslMode::Require),
            ("db.example/m?sslmode=disable", SslMode::Disable),
            ("localhost/m", SslMode::Disable),
            ("[::1]:5433/m", SslMode::Disable),
            ("localhost/m?sslrootcert=root.pem", SslMode::Require),
            ("localhost/m?sslmode=verify-full", SslMode::Require),
        ] {
            let address = Address::parse(&format!("postgres://ana:a?b@{rest}")).unwrap();
            assert_eq!(address.config.get_ssl_mode(), mode, "{rest}");
            assert_eq!(address.config.get_password(), Some(&b"a?b"[..]));
        }
    }

    #[test]
    fn no_form_of_a_url_shows_the_password() {
        for url in [
            "postgres://ana:sesame@db.example/m",
            "postgres://ana:x@sesame@db.example/m",
            "postgres://ana:sesame/m",
            "postgres://db.example/m?password=x@sesame",
            "postgres://db.example/m?password=x&sesame=1",
            "mysql://ana:sesame@db.example/m",
        ] {
            let shown = format!("{:?}", Address::parse(url));
            assert!(!shown.contains("sesame"), "{shown}");
        }
    }
}
