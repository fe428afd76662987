//! Installing the command, and running it far from the checkout. Each install compiles the crate, so these are ignored.

use std::process::Command;

use crate::support::{Sandbox, in_repository};

fn cargo(sandbox: &Sandbox, arguments: &[&str]) {
    let mut cargo = Command::new(env!("CARGO"));
    // The two installs share their compiled dependencies.
    cargo.args(arguments).current_dir(sandbox.path("")).env("CARGO_TARGET_DIR", in_repository("target/install"));
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Installs from a source, and makes a pack from nothing but the installed binary.
fn assert_installs(sandbox: &Sandbox, source: &[&str]) {
    cargo(sandbox, &[&["install", "--locked", "--debug", "--root", "."], source].concat());
    for arguments in [["new", "grass"], ["pack", "grass.minitiles.png"]] {
        let installed =
            Command::new(sandbox.path("bin/blobtile")).args(arguments).current_dir(sandbox.path("")).output();
        assert!(installed.unwrap().status.success());
    }
    assert!(sandbox.unzip("out/grass.zip").contains_key("godot/grass.tres"));
}

#[test]
#[ignore = "compiles the crate"]
fn the_packaged_crate_installs() {
    let (sandbox, name) = (Sandbox::new(), concat!("blobtile-", env!("CARGO_PKG_VERSION")));
    let manifest = in_repository("Cargo.toml");
    cargo(
        &sandbox,
        &["package", "--locked", "--no-verify", "--allow-dirty", "--manifest-path", manifest.to_str().unwrap()],
    );
    let archive = in_repository(&format!("target/install/package/{name}.crate"));
    assert!(Command::new("tar").arg("-xzf").arg(archive).current_dir(sandbox.path("")).status().unwrap().success());
    assert_installs(&sandbox, &["--path", name]);
}

#[test]
#[ignore = "compiles the crate"]
fn the_git_repository_installs() {
    assert_installs(&Sandbox::new(), &["--git", &format!("file://{}", env!("CARGO_MANIFEST_DIR")), "blobtile"]);
}
