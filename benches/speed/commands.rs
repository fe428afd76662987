//! The command, as whole processes.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::art::Style::{Painted, Pixel};
use crate::art::blocks;
use crate::head;
use crate::process::{BLOBTILE, Bench, Cost};

const FROM: &str = "--from rpgmaker-xp";

/// Against the `autotiler` crate.
pub(crate) fn peer(bench: &Bench) {
    let built = Command::new(env!("CARGO")).args(["build", "--quiet", "--release", "--example", "peer"]).status();
    assert!(built.unwrap().success());
    let peer = Path::new(BLOBTILE).with_file_name("examples").join("peer");
    head(&["art", "blobtile", "autotiler", "speed", "our bytes over its", "our peak memory"]);
    let cases = [
        (1, 16, Pixel, 301),
        (1000, 16, Pixel, 11),
        (1, 48, Pixel, 101),
        (1, 48, Painted, 101),
        (1, 256, Pixel, 31),
        (1, 256, Painted, 31),
        (1, 1024, Pixel, 5),
        (1, 1024, Painted, 5),
    ];
    for (count, tile, style, runs) in cases {
        let art = bench.art(count, tile, style);
        let [ours, theirs] = bench.in_turns(
            [(BLOBTILE, &format!("sheet {art} {FROM}")), (peer.to_str().unwrap(), &format!("{art} out"))],
            runs,
        );
        let files = if count == 1 { String::new() } else { format!("{count} files of ") };
        let (speed, bytes) = (theirs.ms / ours.ms, ours.bytes / theirs.bytes);
        println!(
            "| {files}{tile} px {} | {:.2} ms | {:.2} ms | {speed:.2}x | {bytes:.3} | {:.0} MB |",
            style.name(),
            ours.ms,
            theirs.ms,
            ours.peak_mb
        );
    }
}

/// Every command that reads art, on small and large art.
pub(crate) fn each(bench: &Bench) {
    let commands = [
        ("sheet", FROM),
        ("sheet", "-o out"),
        ("pack", FROM),
        ("render", "--from rpgmaker-xp --map small.txt"),
        ("check", FROM),
    ];
    fs::write(bench.path("small.txt"), ".####.\n######\n##.###\n.###.#\n").unwrap();
    head(&["art", "sheet --from", "sheet", "pack --from", "render --from", "check --from", "pack over sheet"]);
    let files = [16, 48, 256, 1024].into_iter().flat_map(|tile| [(1, tile, Pixel), (1, tile, Painted)]);
    for (count, tile, style) in files.chain([(10_000, 16, Pixel)]) {
        let (art, runs) = (bench.art(count, tile, style), if count > 1 || tile > 256 { 3 } else { 21 });
        let arguments = commands.map(|(verb, flags)| format!("{verb} {art} {flags}"));
        let costs = bench.in_turns(arguments.each_ref().map(|arguments| (BLOBTILE, &**arguments)), runs);
        let files = if count == 1 { String::new() } else { format!("{count} files of ") };
        println!(
            "| {files}{tile} px {} | {} | {:.1}x |",
            style.name(),
            costs.map(|cost| format!("{:.1} ms", cost.ms)).join(" | "),
            costs[2].ms / costs[0].ms
        );
    }
}

fn row(job: &str, cost: Cost) {
    println!("| {job} | {:.1} ms | {:.1} ms | {:.0} MB |", cost.ms, cost.cpu_ms, cost.peak_mb);
}

/// Packs with the default engines.
pub(crate) fn packs(bench: &Bench) {
    head(&["job", "wall time", "CPU time", "peak memory"]);
    row("`pack`, one 16 px file", bench.blobtile(&format!("pack {} {FROM}", bench.art(1, 16, Pixel)), 101));
    row("`pack`, 1000 files", bench.blobtile(&format!("pack {} {FROM}", bench.art(1000, 16, Pixel)), 5));
    for count in [1000, 10_000] {
        let art = bench.art(count, 16, Pixel);
        let packs: String = (0..count)
            .map(|i| format!("[[pack]]\nname = \"p{i}\"\n[[pack.terrain]]\nart = \"{art}/{i}.png\"\n"))
            .collect();
        fs::write(bench.path("blobtile.toml"), format!("[defaults]\nfrom = \"rpgmaker-xp\"\n{packs}")).unwrap();
        row(&format!("`build`, {count} packs"), bench.blobtile("build", 3));
    }
    for style in [Pixel, Painted] {
        blocks(48, 2, style, 8, 4).save(bench.path("Outside_A2.png")).unwrap();
        row(&format!("`pack`, a whole 48 px A2 sheet of {}", style.name()), bench.blobtile("pack Outside_A2.png", 11));
    }
    let art = bench.art(5, 32, Pixel);
    row(
        "`pack`, five 32 px terrains that meet",
        bench.blobtile(&format!("pack {art} {FROM} --name all --meet 0,1,2,3,4"), 11),
    );
    row("`new`, 16 px", bench.blobtile("new grass -o out", 21));
}

/// Pairs of jobs, the second ten times the first.
pub(crate) fn growth(bench: &Bench) {
    head(&["job", "wall time", "CPU time", "peak memory"]);
    for (frames, variants) in [(4, 2), (8, 10)] {
        blocks(16, 3, Pixel, frames, variants).save(bench.path("blocks.png")).unwrap();
        let cost = bench.blobtile(&format!("pack blocks.png {FROM} --frames {frames} --variants {variants}"), 11);
        row(&format!("`pack`, {frames} frames of {variants} variants"), cost);
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for (width, height) in [(200, 200), (500, 800)] {
        let line = |_| (0..width).map(|_| if rng.f32() < 0.7 { '#' } else { '.' }).chain(['\n']).collect::<String>();
        fs::write(bench.path("map.txt"), (0..height).map(line).collect::<String>()).unwrap();
        let cost = bench.blobtile(&format!("render {} {FROM} --map map.txt", bench.art(1, 16, Pixel)), 5);
        row(&format!("`render`, {width}x{height} cells"), cost);
    }
}
