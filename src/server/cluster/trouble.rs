//! Why the database cannot be used.

use std::error::Error;

pub(super) enum Trouble {
    /// It may pass.
    Away(String),
    /// The operator must act, so a server does not start with it.
    Refused(String),
}

impl From<tokio_postgres::Error> for Trouble {
    fn from(error: tokio_postgres::Error) -> Trouble {
        if let Some(refusal) = error.as_db_error() {
            return Trouble::Away(refusal.message().to_owned());
        }
        let mut text = error.to_string();
        let mut cause = error.source();
        while let Some(inner) = cause {
            text += &format!(": {inner}");
            cause = inner.source();
        }
        if text.contains("does not support TLS") {
            text += "; turn its `ssl` on, or on a private network add ?sslmode=disable to the URL";
        } else if text.contains("certificate") {
            text += "; the certificate must name the URL's host, and ?sslrootcert=FILE trusts it";
        }
        Trouble::Away(text)
    }
}
