//! A map's picture as a scenario holds it: a JPEG or PNG file, in base64.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserializer, Serializer};

use super::pixels::{self, Header, Jpeg, Limits};
use crate::scenario::prelude::*;

/// In base64 this is a third longer, which leaves a third of a scenario's 2 MB for the rest.
const IN_A_SCENARIO: Limits = Limits { megabytes: 1, side: 4096, megapixels: 17 };
const IMPORTED: Limits = Limits { megabytes: 32, side: 16_000, megapixels: 50 };
/// The longer side, in pixels, and the JPEG quality of each attempt to make an imported picture small enough.
const ATTEMPTS: [(u32, u8); 5] = [(2400, 85), (2400, 70), (1800, 70), (1300, 65), (800, 60)];

/// Copies share the text, and what has been learned from it.
#[derive(Clone)]
pub struct MapPicture(Arc<Shared>);

struct Shared {
    base64: String,
    header: OnceLock<Result<Header, String>>,
    brightness: OnceLock<Result<f64, String>>,
}

impl MapPicture {
    pub fn from_base64(mut base64: String) -> Self {
        base64.retain(|letter| !letter.is_ascii_whitespace());
        Self(Arc::new(Shared { base64, header: OnceLock::new(), brightness: OnceLock::new() }))
    }

    /// The bytes of a file to import. One that is too large, or has too many pixels, is refused with no decoding.
    pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
        let unreadable = |error| FileError::new(path, format!("cannot be read: {error}"));
        let ((file, length), mut bytes) = (crate::storage::open(path).map_err(unreadable)?, Vec::new());
        IMPORTED.check_length(length).map_err(|cause| FileError::new(path, cause))?;
        file.take(IMPORTED.bytes() + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        Header::read(&bytes, IMPORTED).map_err(|cause| FileError::new(path, cause))?;
        Ok(bytes)
    }

    /// Makes a PNG or JPEG file upright, opaque and small enough for a scenario. An error follows the file's name.
    pub fn import(bytes: &[u8]) -> Result<Self, String> {
        let (mut pixels, orientation) = pixels::decode(bytes, Header::read(bytes, IMPORTED)?)?;
        pixels = pixels::upright(&pixels::shrunk(pixels, ATTEMPTS[0].0)?, orientation)?;
        for (side, quality) in ATTEMPTS {
            pixels = pixels::shrunk(pixels, side)?;
            let jpeg = Jpeg::in_color(&pixels, quality)?;
            if IN_A_SCENARIO.check_length(jpeg.bytes.len() as u64).is_ok() {
                return Ok(Self::from_base64(STANDARD.encode(jpeg.bytes)));
            }
        }
        Err(format!("cannot be made smaller than {} MB", IN_A_SCENARIO.megabytes))
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        IN_A_SCENARIO.check_length((self.0.base64.len() as u64 / 4 * 3).saturating_sub(2))?;
        STANDARD.decode(&self.0.base64).map_err(|_| "is not a PNG or JPEG file in base64".to_owned())
    }

    fn header(&self) -> Result<Header, String> {
        self.0.header.get_or_init(|| Header::read(&self.bytes()?, IN_A_SCENARIO)).clone()
    }

    /// An error follows the picture's name.
    pub fn check(&self) -> Result<(), String> {
        self.brightness().map(drop)
    }

    /// Its mean, from 0 for black to 1 for white. Only the first call decodes it.
    pub fn brightness(&self) -> Result<f64, String> {
        let measure = || Ok(pixels::brightness(&pixels::decode(&self.bytes()?, self.header()?)?.0));
        self.0.brightness.get_or_init(measure).clone()
    }

    /// Its width and depth when it is 1 wide.
    pub fn shape(&self) -> Vector {
        Vector::new(1.0, self.header().map_or(1.0, |it| f64::from(it.height) / f64::from(it.width)))
    }

    /// The picture as an address that an SVG can show.
    pub fn data_url(&self) -> Option<String> {
        let kind = if self.header().ok()?.is_png { "png" } else { "jpeg" };
        Some(format!("data:image/{kind};base64,{}", self.0.base64))
    }

    /// The picture in pale grays, on which black lines and words can be read.
    pub fn for_print(&self) -> Option<Jpeg> {
        Jpeg::pale(&pixels::decode(&self.bytes().ok()?, self.header().ok()?).ok()?.0).ok()
    }
}

impl PartialEq for MapPicture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.base64 == other.0.base64
    }
}

impl fmt::Debug for MapPicture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "MapPicture({} letters)", self.0.base64.len())
    }
}

impl Serialize for MapPicture {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.base64)
    }
}

impl<'de> Deserialize<'de> for MapPicture {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from_base64)
    }
}
