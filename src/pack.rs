//! A pack in memory, and as a zip.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use zip::result::ZipResult;
use zip::write::{PreparedZipFile, SimpleFileOptions};
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use crate::error::{Result, error};
use crate::export::{self, Bytes, Description};
use crate::{parallel, seal};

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
        let prepare = |&(name, bytes): &(&str, &[u8])| {
            let options = if name.ends_with(".png") {
                fixed.compression_method(CompressionMethod::Stored)
            } else {
                fixed.compression_method(CompressionMethod::Deflated).compression_level(Some(2))
            };
            PreparedZipFile::from_data(name, options, bytes)
        };
        let entries =
            parallel::map(&self.files().collect::<Vec<_>>(), prepare).into_iter().collect::<ZipResult<Vec<_>>>()?;
        let length =
            entries.iter().map(|entry| entry.compressed_size() as usize + 2 * entry.file_name_raw().len() + 100).sum();
        let mut zip = ZipWriter::new(Cursor::new(Vec::with_capacity(length)));
        entries.into_iter().try_for_each(|entry| zip.add_prepared_file(entry))?;
        zip.set_comment(seal::placeholder())?;
        Ok(zip.finish()?.into_inner())
    }
}
