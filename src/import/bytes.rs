//! A cursor over a little-endian file, whose errors give the offset.

use glam::Vec3;
use uuid::Uuid;

use crate::sim::geometry::Place;

pub(super) struct Bytes<'a> {
    all: &'a [u8],
    offset: usize,
}

impl<'a> Bytes<'a> {
    pub(super) fn new(all: &'a [u8]) -> Self {
        Bytes { all, offset: 0 }
    }

    pub(super) fn left(&self) -> usize {
        self.all.len() - self.offset
    }

    pub(super) fn flaw(&self, cause: impl std::fmt::Display) -> String {
        format!(
            "at byte {}: {cause}; the file is cut short or damaged, so copy it from the map again",
            self.offset
        )
    }

    pub(super) fn take<const N: usize>(&mut self, what: &str) -> Result<[u8; N], String> {
        let bytes = *self.all[self.offset..]
            .first_chunk()
            .ok_or_else(|| self.flaw(format!("expected {what}, but the file ends")))?;
        self.offset += N;
        Ok(bytes)
    }

    pub(super) fn u8(&mut self, what: &str) -> Result<u8, String> {
        self.take(what).map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self, what: &str) -> Result<u16, String> {
        self.take(what).map(u16::from_le_bytes)
    }

    pub(super) fn vector(&mut self, what: &str) -> Result<Vec3, String> {
        let mut part = || self.take(what).map(f32::from_le_bytes);
        let vector = Vec3::new(part()?, part()?, part()?);
        Place::new(vector)
            .map(Place::get)
            .ok_or_else(|| self.flaw(format!("{what} is {vector}, which is out of range")))
    }

    /// The all-zero GUID is none.
    pub(super) fn guid(&mut self) -> Result<Option<Uuid>, String> {
        match self.u16("a GUID")? {
            16 => Ok(Some(Uuid::from_bytes_le(self.take("a GUID")?)).filter(|guid| !guid.is_nil())),
            length => Err(self.flaw(format!("a GUID has 16 bytes, not {length}"))),
        }
    }
}
