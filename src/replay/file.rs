//! A recording's bytes: a signature and format version, then frames.
//!
//! A frame is its length and CRC-32, each a little-endian u32, and then MessagePack with field
//! names. A crash can only cut the last frame short.

use std::fs::File;
use std::io::{BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::problem::Problem;

const SIGNATURE: &[u8; 12] = b"MODGROVE-REC";
const FORMAT: u32 = 2;

pub(super) struct FrameWriter {
    path: PathBuf,
    file: BufWriter<File>,
    /// Nothing is written after an error, so what is there still replays.
    error: Option<std::io::Error>,
}

pub(crate) struct FrameReader {
    path: PathBuf,
    file: BufReader<File>,
    pub(super) format: u32,
    pub(crate) length: u64,
    pub(crate) offset: u64,
}

impl FrameWriter {
    pub(super) fn create(path: &Path) -> Result<FrameWriter, Problem> {
        let file = File::create_new(path).map_err(|error| match error.kind() {
            std::io::ErrorKind::AlreadyExists => {
                Problem::error(path, "this file exists already; choose a new file")
            }
            _ => Problem::error(
                path,
                format!("cannot record here ({error}); choose a folder that exists"),
            ),
        })?;
        let mut file = BufWriter::new(file);
        let error = file
            .write_all(&[&SIGNATURE[..], &FORMAT.to_le_bytes()].concat())
            .err();
        Ok(FrameWriter {
            path: path.to_owned(),
            file,
            error,
        })
    }

    pub(super) fn write(&mut self, frame: &impl Serialize) {
        if self.error.is_none() {
            let bytes = rmp_serde::to_vec_named(frame).expect("a frame can be written to memory");
            let head = [bytes.len() as u32, crc32fast::hash(&bytes)].map(u32::to_le_bytes);
            self.error = self
                .file
                .write_all(head.as_flattened())
                .and_then(|()| self.file.write_all(&bytes))
                .err();
        }
    }

    pub(super) fn flush(&mut self) -> Result<(), Problem> {
        self.error = self.error.take().or_else(|| self.file.flush().err());
        self.error.as_ref().map_or(Ok(()), |error| {
            Err(Problem::error(
                &self.path,
                format!("the recording has stopped: {error}"),
            ))
        })
    }
}

impl FrameReader {
    pub(crate) fn open(path: &Path) -> Result<FrameReader, Problem> {
        let file = File::open(path)
            .map_err(|error| Problem::error(path, format!("cannot be read: {error}")))?;
        let mut reader = FrameReader {
            path: path.to_owned(),
            length: file.metadata().map_or(0, |file| file.len()),
            file: BufReader::new(file),
            format: FORMAT,
            offset: 0,
        };
        let head = reader
            .take(SIGNATURE.len() + 4)
            .filter(|head| head.starts_with(SIGNATURE));
        match head
            .and_then(|head| head.last_chunk().copied())
            .map(u32::from_le_bytes)
        {
            Some(format @ ..=FORMAT) => Ok(FrameReader { format, ..reader }),
            Some(newer) => Err(Problem::error(
                path,
                format!(
                    "this recording has format {newer}, but this Modgrove reads only up to \
                     {FORMAT}; upgrade Modgrove"
                ),
            )),
            None => Err(Problem::error(
                path,
                "this is not a recording; make one with `modgrove run --record FILE`",
            )),
        }
    }

    /// The next frame, or none at the end or at a cut.
    pub(crate) fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Problem> {
        let start = self.offset;
        let word = |reader: &mut FrameReader| {
            reader
                .take(4)?
                .first_chunk()
                .copied()
                .map(u32::from_le_bytes)
        };
        // A power cut can leave zeros at the end of a file.
        let head = word(self).zip(word(self)).filter(|(length, _)| *length > 0);
        let Some((bytes, checksum)) =
            head.and_then(|(length, checksum)| Some((self.take(length as usize)?, checksum)))
        else {
            self.offset = start;
            return Ok(None);
        };
        if crc32fast::hash(&bytes) != checksum {
            return Err(self.problem(&format!("the frame at byte {start} fails its checksum")));
        }
        rmp_serde::from_slice(&bytes).map(Some).map_err(|error| {
            self.problem(&format!(
                "the frame at byte {start} cannot be read: {error}"
            ))
        })
    }

    /// After the last frame: whether a part of another follows it.
    pub(crate) fn was_cut(&self) -> bool {
        self.offset < self.length
    }

    pub(super) fn problem(&self, cause: &str) -> Problem {
        Problem::error(&self.path, format!("the recording is damaged: {cause}"))
    }

    fn take(&mut self, count: usize) -> Option<Vec<u8>> {
        // A damaged length must not allocate more than the file holds.
        let mut bytes =
            vec![0; Some(count).filter(|&count| count as u64 <= self.length - self.offset)?];
        self.file.read_exact(&mut bytes).ok()?;
        self.offset += count as u64;
        Some(bytes)
    }
}
