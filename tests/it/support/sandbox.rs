//! An empty folder in which the command is run.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use image::RgbaImage;

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub(crate) struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Words with spaces between them, or a list of words that may hold spaces themselves.
pub(crate) trait Words {
    fn words(&self) -> Vec<&str>;
}

impl Words for str {
    fn words(&self) -> Vec<&str> {
        self.split_whitespace().collect()
    }
}

impl Words for String {
    fn words(&self) -> Vec<&str> {
        self.as_str().words()
    }
}

impl<const N: usize> Words for [&str; N] {
    fn words(&self) -> Vec<&str> {
        self.to_vec()
    }
}

impl Words for Vec<&str> {
    fn words(&self) -> Vec<&str> {
        self.clone()
    }
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of the starter art in `art/`.
    pub(crate) fn with_starter_art() -> Self {
        let sandbox = Self::new();
        sandbox.copy_from_repository("templates/art", "art");
        sandbox
    }

    pub(crate) fn copy_from_repository(&self, folder: &str, to: &str) {
        files_in(&in_repository(folder)).iter().for_each(|(path, bytes)| self.write(&format!("{to}/{path}"), bytes));
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub(crate) fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap_or_else(|cause| panic!("{file}: {cause}"))
    }

    pub(crate) fn text(&self, file: &str) -> String {
        String::from_utf8(self.read(file)).unwrap()
    }

    pub(crate) fn json(&self, file: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(file)).unwrap()
    }

    /// In the format that the name's ending says.
    pub(crate) fn save(&self, file: &str, picture: &RgbaImage) {
        self.write(file, []);
        picture.save(self.path(file)).unwrap();
    }

    pub(crate) fn load(&self, file: &str) -> RgbaImage {
        image::load_from_memory(&self.read(file)).unwrap().into_rgba8()
    }

    pub(crate) fn unzip(&self, file: &str) -> BTreeMap<String, Vec<u8>> {
        let mut archive = zip::ZipArchive::new(Cursor::new(self.read(file))).unwrap();
        let count = archive.len();
        let entry = |index| {
            let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
            entry.read_to_end(&mut bytes).unwrap();
            (entry.name().unwrap().into_owned(), bytes)
        };
        (0..count).map(entry).collect()
    }

    /// Every file under a folder, hidden ones too, by its path from there.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.path(folder))
    }

    pub(crate) fn command(&self, arguments: &(impl Words + ?Sized)) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_blobtile"));
        // As for a user who has installed it, so that the commands that it suggests start with its bare name.
        let own_folder = Path::new(env!("CARGO_BIN_EXE_blobtile")).parent().map(Path::to_path_buf);
        let others = std::env::var_os("PATH").unwrap_or_default();
        command
            .env("PATH", std::env::join_paths(own_folder.into_iter().chain(std::env::split_paths(&others))).unwrap());
        command.args(arguments.words()).current_dir(self.0.path());
        command
    }

    pub(crate) fn run(&self, arguments: &(impl Words + ?Sized)) -> Run {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let run = Run { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) };
        assert!(!run.stderr.contains("panicked"), "{:?}: {}", arguments.words(), run.stderr);
        run
    }

    #[track_caller]
    pub(crate) fn succeeds(&self, arguments: &(impl Words + ?Sized)) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.code, Some(0), "{:?}: {}", arguments.words(), run.stderr);
        run
    }

    /// The command must fail cleanly, change no file, and say each of these things.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &(impl Words + ?Sized), saying: &[&str]) -> Run {
        let before = self.files("");
        let run = self.run(arguments);
        assert!(matches!(run.code, Some(1 | 2)), "{:?}: {run:?}", arguments.words());
        assert!(self.files("") == before, "{:?} changed files", arguments.words());
        for words in saying {
            assert!(run.stderr.replace('\\', "/").contains(words), "{words:?} is not in: {}", run.stderr);
        }
        run
    }
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if entry.file_type().unwrap().is_dir() {
            files.extend(files_in(&entry.path()).into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap_or_default());
        }
    }
    files
}
