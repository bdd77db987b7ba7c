//! A campaign's save. One file holds the campaign and any battle in progress, so that a result is applied in the same
//! write that removes its battle.

use ron::ser::PrettyConfig;
use ron::value::RawValue;

use super::prelude::*;
use crate::record::{self, Contents, Opened, Stamp, checksum, heading};
use crate::scenario::source::dialect;

const HEADING: &str = "// A Sand Table campaign save.";
const FORMAT_FIELD: &str = "campaign_save_format";
const FORMAT: u32 = 1;
const DAMAGED: &str = "this campaign save has been cut short, edited or damaged, and cannot be opened";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<C> {
    campaign: C,
    /// The text of the battle's own save, which has its own format.
    battle: Option<String>,
}

#[derive(Deserialize)]
#[serde(bound(deserialize = "'de: 'a, S: Deserialize<'de>"))]
struct Envelope<'a, S> {
    checksum: &'a RawValue,
    stored: S,
}

pub struct Save {
    pub campaign: Campaign,
    pub battle: Option<Game>,
    pub stamp: Stamp,
}

impl Save {
    pub fn is_in(source: &Source) -> bool {
        source.text().starts_with(HEADING) || heading::<u32>(source.text(), FORMAT_FIELD).is_some()
    }

    pub fn read(source: &Source) -> Result<Self, FileError> {
        if let Some(format) = heading::<u32>(source.text(), FORMAT_FIELD).filter(|&format| format != FORMAT) {
            let cause = format!(
                "this is campaign save format {format}, and this Sand Table reads {FORMAT}; a newer one may have written it"
            );
            return Err(source.fault(&cause));
        }
        let damaged = |error: FileError| error.introduced(DAMAGED);
        let envelope: Envelope<&RawValue> = source.parse().map_err(damaged)?;
        // A loaded campaign is not validated again, so reject one that has been edited.
        if envelope.checksum.into_rust::<u64>().ok() != Some(checksum(envelope.stored.get_ron())) {
            return Err(source.error(source.span(envelope.checksum), DAMAGED));
        }
        let Stored { campaign, battle } =
            source.parse::<Envelope<Stored<Campaign>>>().map_err(damaged)?.stored;
        let battle = match battle.map(|text| record::open(&Source::new(source.name(), &text))).transpose()? {
            Some(Opened::Save(save)) => Some(save.game),
            Some(Opened::Scenario(_)) => return Err(source.fault(DAMAGED)),
            None => None,
        };
        Ok(Self { campaign, battle, stamp: Stamp::of_text(source.text()) })
    }
}

impl Campaign {
    /// The text of its save, with the battle that it is in.
    pub fn text(&self, battle: Option<&Contents>) -> Result<String, ron::Error> {
        let stored = Stored { campaign: self, battle: battle.map(Contents::text).transpose()? };
        let stored = dialect().to_string_pretty(&stored, PrettyConfig::new().depth_limit(5).indentor(" "))?;
        Ok(format!(
            "{HEADING}\n(\n{FORMAT_FIELD}: {FORMAT},\nchecksum: {},\nstored: {stored},\n)\n",
            checksum(&stored)
        ))
    }

    /// Writes its save whole, replacing any file at `path`.
    pub fn write(&self, battle: Option<&Contents>, path: &std::path::Path) -> Result<Stamp, FileError> {
        let text =
            self.text(battle).map_err(|error| FileError::new(path, format!("cannot be written: {error}")))?;
        record::overwrite_file(path, text.as_bytes()).map(|()| Stamp::of_text(&text))
    }
}
