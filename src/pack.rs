//! A pack in memory, and as a zip.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use crate::error::{Result, error};
use crate::export::{self, Bytes, Description};
use crate::seal;

/// Past this a zip needs the 64-bit format, which not every unpacker reads.
const MAX_ZIP: u64 = u32::MAX as u64 - (1 << 20);

/// The files of a pack, by name.
#[derive(Clone, Debug)]
pub struct Pack {
    files: BTreeMap<String, Bytes>,
}

impl Pack {
    pub(crate) fn new(description: &Description) -> Self {
        Self { files: export::files(description) }
    }

    /// The files at the top of a zip that we made, without the engines' folders.
    pub(crate) fn top_of_zip(zip: &[u8]) -> Result<Self> {
        let read = || -> ZipResult<_> {
            let (mut archive, mut files) = (ZipArchive::new(Cursor::new(zip))?, BTreeMap::new());
            for index in 0..archive.len() {
                let (mut entry, mut bytes) = (archive.by_index(index)?, Vec::new());
                let name = entry.name()?.into_owned();
                if !name.contains('/') {
                    entry.read_to_end(&mut bytes)?;
                    files.insert(name, bytes.into());
                }
            }
            Ok(Self { files })
        };
        read().map_err(|cause| error!("the zip cannot be read: {cause}"))
    }

    /// Each file's path within the pack, and its contents, in the order of the paths.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// One file's contents.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|bytes| bytes.as_slice())
    }

    /// The name of `PACK.json`.
    pub(crate) fn record_name(&self) -> String {
        self.files.keys().find(|name| name.ends_with(".json") && !name.contains('/')).cloned().unwrap_or_default()
    }

    /// The same bytes on every machine. Fails only if they would pass 4 GiB.
    pub fn to_zip(&self) -> Result<Vec<u8>> {
        if self.files().map(|(_, bytes)| bytes.len() as u64).sum::<u64>() > MAX_ZIP {
            return Err(error!(
                "the pack is past the limit of 4 GiB for a zip; choose fewer engines, or write a folder"
            ));
        }
        let mut zip = self.write_zip().map_err(|cause| error!("the zip cannot be made: {cause}"))?;
        zip.truncate(zip.len() - seal::placeholder().len());
        zip.extend(seal::mark(&zip).as_bytes());
        Ok(zip)
    }

    fn write_zip(&self) -> ZipResult<Vec<u8>> {
        let fixed = SimpleFileOptions::DEFAULT
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        let length = self.files().map(|(name, bytes)| bytes.len() + 2 * name.len() + 100).sum();
        let mut zip = ZipWriter::new(Cursor::new(Vec::with_capacity(length)));
        for (name, bytes) in self.files() {
            // A large page is nearly all sheets, which are compressed already.
            let is_stored =
                name.ends_with(".png") || bytes.len() < 256 || (name.ends_with(".html") && bytes.len() > 1 << 17);
            let (method, level) =
                if is_stored { (CompressionMethod::Stored, None) } else { (CompressionMethod::Deflated, Some(2)) };
            zip.start_file(name, fixed.compression_method(method).compression_level(level))?;
            zip.write_all(bytes)?;
        }
        zip.set_comment(seal::placeholder())?;
        Ok(zip.finish()?.into_inner())
    }
}
