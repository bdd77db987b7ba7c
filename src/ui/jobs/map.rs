//! Makes a picture file into a scenario's map.

use super::{Job, Progress};
use crate::scenario::map::MapPicture;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

/// The file in base64, since a job is sent to a worker as text.
#[derive(Serialize, Deserialize)]
pub struct ImportMap(String);

impl ImportMap {
    pub fn of(file: &[u8]) -> Self {
        Self(STANDARD.encode(file))
    }
}

impl Job for ImportMap {
    type Output = MapPicture;

    fn run(self, _: Progress) -> Result<MapPicture, String> {
        let picture = MapPicture::import(&STANDARD.decode(self.0).map_err(|error| error.to_string())?)?;
        picture.check().map(|()| picture)
    }
}
