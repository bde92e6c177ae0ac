//! Whom outgoing TLS connections trust: the system's certificates, and Mozilla's roots, which are
//! built in for systems that have none.

use std::sync::{Arc, LazyLock};

use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, RootCertStore};

static ROOTS: LazyLock<Vec<CertificateDer<'static>>> = LazyLock::new(|| {
    // A file that cannot be read is passed over, so that it does not cost the others.
    let mut roots = rustls_native_certs::load_native_certs().certs;
    roots.extend_from_slice(webpki_root_certs::TLS_SERVER_ROOT_CERTS);
    roots
});

/// ring lacks the post-quantum key exchange of aws-lc, but compiles in a fraction of the time.
#[allow(deprecated, reason = "rustls deprecates ring for that lack")]
pub(crate) fn provider() -> Arc<CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

/// The first call reads the disk, so keep it off the tick thread.
pub(crate) fn roots() -> &'static [CertificateDer<'static>] {
    &ROOTS
}

/// The provider and the roots together, for a library that takes rustls's own settings.
pub(crate) fn client_config() -> ClientConfig {
    let mut store = RootCertStore::empty();
    store.add_parsable_certificates(roots().iter().cloned());
    ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .expect("ring supports the default versions")
        .with_root_certificates(store)
        .with_no_client_auth()
}
