//! Building a manifest's packs, with their checksums and their page: all of them, or nothing.

use std::path::PathBuf;

use serde::Serialize;

use super::files::read_ours;
use super::out::{Existing, Staged, existing};
use super::{DiskFiles, Out};
use crate::diagnostic::{Diagnostic, Error, Result, gather};
use crate::export::{Card, catalogue, digest};
use crate::pipeline::make_zip;
use crate::spec::{Manifest, PackSpec};
use crate::{parallel, seal};

const SUMS: &str = "SHA256SUMS";
const PAGE: &str = "index.html";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Write,
    /// Only compare with what is there.
    Check,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Written,
    Unchanged,
    Missing,
    Differs,
}

/// One file of a release.
#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) path: PathBuf,
    pub(crate) status: Status,
    pub(crate) bytes: usize,
    pub(crate) sha256: String,
    /// A line on each file of art that it was made from.
    pub(crate) summaries: Vec<String>,
    pub(crate) notes: Vec<Diagnostic>,
    /// An error here waits for the other outputs, so that one run names all that `force` would replace.
    staged: Result<Option<Staged>>,
}

struct Builder<'a> {
    out: &'a Out,
    mode: Mode,
}

/// Returns an output for each pack, in order, and then those for the checksums and the page.
pub(crate) fn release(
    manifest: &Manifest,
    out: &Out,
    mode: Mode,
    tick: &(dyn Fn() + Sync),
) -> Result<Vec<Output>, Vec<Error>> {
    if mode == Mode::Write {
        out.lock(&out.folder)?;
    }
    let builder = Builder { out, mode };
    let built = gather(parallel::map(&manifest.packs, |spec| {
        let built = builder.pack(spec);
        tick();
        built
    }))?;

    let (mut outputs, mut cards): (Vec<_>, Vec<_>) = built.into_iter().unzip();
    // Packs that were not asked for stay listed if an earlier build, or another job, has put them here.
    cards.extend(
        gather(parallel::map(&manifest.passed_over, |spec| builder.card_of_existing(&(spec.stem() + ".zip"))))?
            .into_iter()
            .flatten(),
    );
    cards.sort_by_cached_key(|card| (card.file.to_lowercase(), card.file.clone()));
    let sums: String = cards.iter().map(|card| format!("{}  {}\n", card.sha256, card.file)).collect();
    let page = catalogue(cards);
    outputs.extend(gather([
        builder.file(SUMS, sums.as_bytes(), |old| builder.are_our_sums(old)),
        builder.file(PAGE, page.as_bytes(), seal::is_intact),
    ])?);

    let staged = gather(outputs.iter_mut().map(|output| std::mem::replace(&mut output.staged, Ok(None))))?;
    staged.into_iter().flatten().try_for_each(|staged| out.commit(staged))?;
    Ok(outputs)
}

impl Builder<'_> {
    fn pack(&self, spec: &PackSpec) -> Result<(Output, Card), Vec<Error>> {
        let (pack, zip) = make_zip(spec, &DiskFiles)?;
        let file = spec.stem() + ".zip";
        let output = self.file(&file, &zip, seal::is_intact)?;
        let card = Card::of_new_pack(file, zip.len(), output.sha256.clone(), &pack.record, &pack.model.sheets);
        Ok((Output { summaries: pack.composition().summaries(), notes: pack.notes().to_vec(), ..output }, card))
    }

    fn card_of_existing(&self, file: &str) -> Result<Option<Card>> {
        let path = self.out.folder.join(file);
        let Some(zip) = read_ours(&path) else { return Ok(None) };
        Card::of_zip(file.into(), &zip).map(Some).map_err(|error| error.in_file(&path))
    }

    fn file(&self, name: &str, bytes: &[u8], is_ours: impl FnOnce(&[u8]) -> bool) -> Result<Output> {
        let path = self.out.folder.join(name);
        let existing = existing(&path, bytes)?;
        let status = match (&existing, self.mode) {
            (Existing::Same, _) => Status::Unchanged,
            (_, Mode::Write) => Status::Written,
            (Existing::Nothing, Mode::Check) => Status::Missing,
            (Existing::Other(_), Mode::Check) => Status::Differs,
        };
        let change = if self.mode == Mode::Write { self.out.change(&path, bytes, existing, is_ours) } else { Ok(None) };
        let staged = change.and_then(|change| change.map(|change| self.out.stage(change)).transpose());
        Ok(Output {
            path,
            status,
            bytes: bytes.len(),
            sha256: digest(bytes),
            summaries: Vec::new(),
            notes: Vec::new(),
            staged,
        })
    }

    /// The format has no room for a mark, so the file is ours if it lists nothing but zips that our page lists too,
    /// or that are ours themselves, as they are when a build was killed between the two files.
    fn are_our_sums(&self, sums: &[u8]) -> bool {
        let page = read_ours(&self.out.folder.join(PAGE)).unwrap_or_default();
        let listed = Card::checksums_in(str::from_utf8(&page).unwrap_or_default());
        let is_ours = |(sum, file): (&str, &str)| {
            listed.contains(sum) || (!file.contains(['/', '\\']) && read_ours(&self.out.folder.join(file)).is_some())
        };
        str::from_utf8(sums).is_ok_and(|sums| sums.lines().all(|line| line.split_once("  ").is_some_and(is_ours)))
    }
}
