//! A cursor over a little-endian file, whose errors give the offset.

use std::path::Path;

use glam::Vec3;
use uuid::Uuid;

use crate::sim::geometry::Place;

pub(super) const REGIONS: usize = 64 * 64;

use crate::problem::Problem;

/// Reads a binary file. One of only zeros would pass for the oldest version, with nothing in it.
pub(super) fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    /// A version and a count of 0 can be all that a file holds.
    const LONGEST_EMPTY_BYTES: usize = 8;
    let bytes = crate::text::read_bytes(path)?;
    if bytes.len() > LONGEST_EMPTY_BYTES && bytes.iter().all(|&byte| byte == 0) {
        let message = "it holds only zeros, as after a broken download; copy it from the map again";
        return Err(Problem::error(path, message));
    }
    Ok(bytes)
}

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

    pub(super) fn bool(&mut self, what: &str) -> Result<bool, String> {
        Ok(self.u8(what)? != 0)
    }

    /// A finite number.
    pub(super) fn f32(&mut self, what: &str) -> Result<f32, String> {
        let number = f32::from_le_bytes(self.take(what)?);
        if !number.is_finite() {
            return Err(self.flaw(format!("{what} is {number}")));
        }
        Ok(number)
    }

    /// Three floats, whatever they hold.
    pub(super) fn any_vector(&mut self, what: &str) -> Result<Vec3, String> {
        let mut part = || self.take(what).map(f32::from_le_bytes);
        Ok(Vec3::new(part()?, part()?, part()?))
    }

    /// Three floats that are inside the world.
    pub(super) fn vector(&mut self, what: &str) -> Result<Vec3, String> {
        let vector = self.any_vector(what)?;
        Place::new(vector)
            .map(Place::get)
            .ok_or_else(|| self.flaw(format!("{what} is {vector}, which is out of range")))
    }

    /// The all-zero GUID is none.
    pub(super) fn guid(&mut self) -> Result<Option<Uuid>, String> {
        match self.u16("a GUID")? {
            // In .NET's byte order, where the first three groups are little-endian.
            16 => Ok(Some(Uuid::from_bytes_le(self.take("a GUID")?)).filter(|guid| !guid.is_nil())),
            length => Err(self.flaw(format!("a GUID has 16 bytes, not {length}"))),
        }
    }

    pub(super) fn string(&mut self, what: &str) -> Result<String, String> {
        let length = self.u8(what)?;
        Ok(String::from_utf8_lossy(self.slice(length.into(), what)?).into_owned())
    }

    pub(super) fn skip(&mut self, count: usize, what: &str) -> Result<(), String> {
        self.slice(count, what).map(|_| ())
    }

    /// The byte that a file starts with.
    pub(super) fn version(&mut self, newest: u8) -> Result<u8, String> {
        let version = self.u8("a version")?;
        if version > newest {
            return Err(format!(
                "at byte 0: version {version} is newer than {newest}, the last that Modgrove reads"
            ));
        }
        Ok(version)
    }

    /// Calls `record` for each record of the 64 × 64 regions, each of which starts with a count.
    pub(super) fn regions(
        &mut self,
        mut record: impl FnMut(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        for _ in 0..REGIONS {
            for _ in 0..self.u16("a region's count")? {
                record(self)?;
            }
        }
        Ok(())
    }

    /// Bytes that are left over mean that a count was wrong.
    pub(super) fn end(&self) -> Result<(), String> {
        match self.left() {
            0 => Ok(()),
            left => Err(self.flaw(format!("{left} bytes follow the last record"))),
        }
    }

    fn slice(&mut self, count: usize, what: &str) -> Result<&'a [u8], String> {
        let Some(bytes) = self.all[self.offset..].get(..count) else {
            return Err(self.flaw(format!("expected {what}, but the file ends")));
        };
        self.offset += count;
        Ok(bytes)
    }
}

/// Builds files for tests.
#[cfg(test)]
#[derive(Default)]
pub(super) struct Writer(pub(super) Vec<u8>);

#[cfg(test)]
impl Writer {
    pub(super) fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    /// `count` zero bytes, if the file's version has them.
    pub(super) fn zeros_if(&mut self, is_there: bool, count: usize) -> &mut Self {
        self.bytes(&vec![0; if is_there { count } else { 0 }])
    }

    pub(super) fn floats(&mut self, floats: &[f32]) -> &mut Self {
        self.0
            .extend(floats.iter().flat_map(|float| float.to_le_bytes()));
        self
    }

    pub(super) fn string(&mut self, text: &str) -> &mut Self {
        self.bytes(&[text.len() as u8]).bytes(text.as_bytes())
    }

    pub(super) fn guid(&mut self, guid: Uuid) -> &mut Self {
        self.bytes(&[16, 0]).bytes(&guid.to_bytes_le())
    }

    /// The counts of every region after the first.
    pub(super) fn empty_regions(&mut self) -> &mut Self {
        self.zeros_if(true, 2 * (REGIONS - 1))
    }
}

/// Asserts that a cut or lengthened file is refused at a byte, and that a changed byte is survived.
#[cfg(test)]
pub(super) fn assert_survives_damage<T>(
    file: &[u8],
    place: proptest::sample::Index,
    byte: u8,
    parse: impl Fn(&[u8]) -> Result<T, String>,
) {
    let is_placed = |file: &[u8]| parse(file).err().map(|error| error.starts_with("at byte"));
    assert_eq!(is_placed(&file[..place.index(file.len())]), Some(true));
    assert_eq!(is_placed(&[file, &[byte]].concat()), Some(true));
    let mut changed = file.to_vec();
    // The records come first; the rest is mostly empty regions.
    changed[place.index(file.len().min(200))] = byte;
    assert_ne!(is_placed(&changed), Some(false));
}
