//! Building a manifest's packs, with their checksums and their page: all of them, or nothing.

use std::path::PathBuf;

use super::files::read_ours;
use super::folder::Delivery;
use super::out::{Out, Prepared, Status};
use super::packs::{Form, PreparedPack};
use super::staged::Staged;
use super::zips::OtherZips;
use crate::diagnostic::{Diagnostic, Error, Result, error, gather};
use crate::export::{Card, Record, catalogue, digest};
use crate::spec::{Manifest, PackSpec};
use crate::{parallel, seal};

const SUMS: &str = "SHA256SUMS";
const PAGE: &str = "index.html";

/// What a build is to do besides making the packs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    /// Folders have neither checksums nor a page.
    pub(crate) form: Form,
    /// Whether to remove our zips that the manifest no longer makes.
    pub(crate) prunes: bool,
}

/// What a build has written, or found when it only checked.
#[derive(Debug, Default)]
pub(crate) struct Release {
    /// In the manifest's order.
    pub(crate) packs: Vec<Output>,
    /// The checksums and the page.
    pub(crate) indexes: Vec<Output>,
    /// Every single file, those in packs' and games' folders too.
    pub(crate) files: Vec<(PathBuf, Status)>,
}

/// A file or a pack's folder in the output folder.
#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) path: PathBuf,
    pub(crate) status: Status,
    pub(crate) bytes: usize,
    /// For a folder, that of `PACK.json`, which holds those of the other files.
    pub(crate) sha256: String,
    /// A line on each file of art that it was made from.
    pub(crate) summaries: Vec<String>,
    pub(crate) notes: Vec<Diagnostic>,
    /// The games' folders that it goes into as well.
    pub(crate) games: Vec<PathBuf>,
}

/// All that is kept of a pack until the others are made.
struct Built {
    output: Output,
    prepared: Prepared,
    deliveries: Vec<Delivery>,
    card: Option<Card>,
}

/// Builds every pack, and calls `tick` after each.
pub(crate) fn release(
    manifest: &Manifest,
    out: &Out,
    plan: Plan,
    tick: &(dyn Fn() + Sync),
) -> Result<Release, Vec<Error>> {
    if !out.is_checking() {
        out.lock(&out.folder, &out.folder)?;
    }
    let built = gather(parallel::map(&manifest.packs, |spec| {
        let built = build_pack(out, spec, plan.form);
        tick();
        built
    }))?;

    let (mut release, mut prepared) = (Release::default(), Prepared::default());
    let (mut cards, mut deliveries) = (Vec::new(), Vec::new());
    for pack in built {
        release.packs.push(pack.output);
        prepared.append(pack.prepared);
        cards.extend(pack.card);
        deliveries.extend(pack.deliveries);
    }
    prepared.append(out.prepare_deliveries(&deliveries)?);
    if plan.form == Form::Zip {
        let others = OtherZips::find(out, manifest, &out.folder.join(SUMS));
        cards.extend(gather(parallel::map(&others.listed, |zip| card_of_existing(out, zip)))?.into_iter().flatten());
        release.indexes = prepare_indexes(out, cards, &mut prepared)?;
        prepared.notes.extend(others.notes);
        prepare_pruning(out, &others.stale, plan, &mut prepared)?;
    }
    release.files = out.commit(prepared)?;
    Ok(release)
}

impl Output {
    fn new(path: PathBuf, prepared: &Prepared, bytes: usize, sha256: String) -> Self {
        let status = prepared.files.iter().map(|(_, status)| *status).max().unwrap_or(Status::Unchanged);
        Self { path, status, bytes, sha256, summaries: Vec::new(), notes: Vec::new(), games: Vec::new() }
    }
}

fn build_pack(out: &Out, spec: &PackSpec, form: Form) -> Result<Built> {
    let PreparedPack { pack, path, zip, prepared } = out.prepare_pack(spec, form)?;
    let (bytes, hashed) = match &zip {
        Some(zip) => (zip.len(), zip.as_slice()),
        None => (
            pack.files().map(|(_, bytes)| bytes.len()).sum(),
            pack.file(&Record::file_name(&spec.name)).unwrap_or_default(),
        ),
    };
    let deliveries = Delivery::all_of(spec, &pack);
    let output = Output {
        summaries: pack.composition().summaries(),
        notes: pack.notes().to_vec(),
        games: deliveries.iter().map(|delivery| delivery.folder.join("")).collect(),
        ..Output::new(path, &prepared, bytes, digest(hashed))
    };
    let card =
        || Card::of_new_pack(spec.stem() + ".zip", bytes, output.sha256.clone(), &pack.record, &pack.model.sheets);
    Ok(Built { card: zip.is_some().then(card), output, prepared, deliveries })
}

fn card_of_existing(out: &Out, file: &str) -> Result<Option<Card>> {
    let path = out.folder.join(file);
    let Some(zip) = read_ours(&path) else { return Ok(None) };
    Card::of_zip(file.into(), &zip).map(Some).map_err(|error| error.in_file(&path))
}

/// Prepares the checksums and the page.
fn prepare_indexes(out: &Out, mut cards: Vec<Card>, prepared: &mut Prepared) -> Result<Vec<Output>> {
    cards.sort_by_cached_key(|card| (card.file.to_lowercase(), card.file.clone()));
    let sums: String = cards.iter().map(|card| format!("{}  {}\n", card.sha256, card.file)).collect();
    let mut outputs = Vec::new();
    for (name, text) in [(SUMS, sums), (PAGE, catalogue(cards))] {
        let is_ours = |old: &[u8]| if name == SUMS { are_our_sums(out, old) } else { seal::is_intact(old) };
        let file = out.prepare_file(name, text.as_bytes(), is_ours)?;
        outputs.push(Output::new(out.folder.join(name), &file, text.len(), digest(text.as_bytes())));
        prepared.append(file);
    }
    Ok(outputs)
}

/// The format has no room for a mark, so the file is ours if it lists nothing but zips that our page lists too, or that
/// are ours themselves, as they are when a build was killed between the two files.
fn are_our_sums(out: &Out, sums: &[u8]) -> bool {
    let page = read_ours(&out.folder.join(PAGE)).unwrap_or_default();
    let listed = Card::checksums_in(str::from_utf8(&page).unwrap_or_default());
    let is_ours = |(sum, file): (&str, &str)| {
        listed.contains(sum) || (!file.contains(['/', '\\']) && read_ours(&out.folder.join(file)).is_some())
    };
    str::from_utf8(sums).is_ok_and(|sums| sums.lines().all(|line| line.split_once("  ").is_some_and(is_ours)))
}

/// Removes the zips that the manifest no longer makes, or only names them.
fn prepare_pruning(out: &Out, stale: &[String], plan: Plan, prepared: &mut Prepared) -> Result<()> {
    let (folder, names) = (out.folder.display(), stale.join(", "));
    if stale.is_empty() {
        return Ok(());
    } else if !plan.prunes {
        prepared
            .notes
            .push(error!("{folder} holds zips that the manifest no longer makes, and `prune` would remove: {names}"));
    } else if out.is_checking() {
        prepared.files.extend(stale.iter().map(|zip| (out.folder.join(zip), Status::Differs)));
    } else {
        let lock = out.lock(&out.folder, &out.folder)?;
        prepared.staged.extend(stale.iter().map(|zip| Staged::removal(out.folder.join(zip), &lock)));
        prepared.notes.push(error!("removed from {folder}: {names}"));
    }
    Ok(())
}
