//! A map's size from `Level.dat`, and its sea from `Environment/Lighting.dat`.

use super::bytes::Bytes;

/// The side and the border of each size of map, in metres.
const SIZES: [(f32, f32); 5] = [
    (512.0, 16.0),
    (1024.0, 64.0),
    (2048.0, 64.0),
    (4096.0, 64.0),
    (8192.0, 128.0),
];
const SEA_RANGE_METRES: f32 = 256.0;
/// A sea value from here up means that there is none.
const NO_SEA: f32 = 0.99;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Size {
    pub(super) side: f32,
    pub(super) border: f32,
}

impl Size {
    /// The side of the square inside the border.
    pub(super) fn inner_side(self) -> f32 {
        self.side - 2.0 * self.border
    }
}

pub(super) fn size(file: &[u8]) -> Result<Size, String> {
    let mut bytes = Bytes::new(file);
    bytes.u8("a version")?;
    bytes.skip(8, "an author")?;
    let size = bytes.u8("a size")?;
    match SIZES.get(usize::from(size)) {
        Some(&(side, border)) => Ok(Size { side, border }),
        None => Err(bytes.flaw(format!("a size is 0 to 4, not {size}"))),
    }
}

pub(super) fn sea_level(file: &[u8]) -> Result<Option<f32>, String> {
    let mut bytes = Bytes::new(file);
    let version = bytes.u8("a version")?;
    bytes.skip(if version >= 5 { 17 } else { 129 }, "the lighting")?;
    let mut value = bytes.f32("the sea level")?;
    // The first two versions store twice the value.
    if version <= 2 {
        value /= 2.0;
    }
    if value < -4.0 {
        return Err(bytes.flaw(format!("the sea level is {value}, which is out of range")));
    }
    Ok((value < NO_SEA).then_some(value * SEA_RANGE_METRES))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::import::bytes::Writer;

    proptest! {
        #![proptest_config(crate::seeded(100))]

        #[test]
        fn the_sea_is_found_in_every_version(
            version in 1..=12u8,
            value in 0.0..1.5f32,
            cut in 1..20usize,
        ) {
            let mut file = Writer::default();
            file.bytes(&[version]).zeros_if(true, 17).zeros_if(version < 5, 112).floats(&[value]);
            let value = if version < 3 { value / 2.0 } else { value };
            prop_assert_eq!(sea_level(&file.0), Ok((value < 0.99).then_some(value * 256.0)));
            prop_assert!(
                sea_level(&file.0[..file.0.len() - cut]).unwrap_err().starts_with("at byte")
            );
        }

        #[test]
        fn a_size_is_one_of_five(byte in 0..9u8, cut in 0..10usize) {
            let file = [2, 0, 0, 0, 0, 0, 0, 0, 0, byte, 0];
            let expected = (byte < 5).then(|| f32::from(512u16 << byte));
            prop_assert_eq!(size(&file).ok().map(|size| size.side), expected);
            prop_assert!(size(&file[..cut]).is_err());
        }
    }
}
