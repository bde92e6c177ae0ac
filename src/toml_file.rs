//! The one TOML reader.
