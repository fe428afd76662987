//! The `blobtile` command.

fn main() -> std::process::ExitCode {
    blobtile::cli::main()
}
