//! What the tests stand on: a folder to run the command in, pictures, and the rules in plain words.

pub(crate) mod pictures;
pub(crate) mod rules;
mod sandbox;

pub(crate) use sandbox::{Sandbox, in_repository};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(47);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Shell commands after which a write of more than a few kB fails, as on a full disk.
#[cfg(unix)]
pub(crate) const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 8";

#[cfg(unix)]
impl Sandbox {
    /// Runs the command from a shell that has first done `setup`.
    pub(crate) fn after(&self, setup: &str, arguments: &str) -> std::process::Output {
        let script = format!("{setup}; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_blobtile")]).current_dir(self.path("")).output().unwrap()
    }
}
