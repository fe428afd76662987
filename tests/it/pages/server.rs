//! The preview's server, with no browser.

use std::fs;
use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};

use serde_json::{Value, json};

use super::map::art;
use super::preview::{Preview, eventually};
use crate::support::Sandbox;

const DIRT: &str = "art/dirt.minitiles.png";
const MANIFEST: &str = "[[pack]]\nname = 'land'\n[[pack.terrain]]\nart = 'tiles'\n";

fn terrains(state: &Value) -> Vec<&str> {
    let terrains = state["scene"]["pack"]["terrains"].as_array().unwrap();
    terrains.iter().map(|terrain| terrain["name"].as_str().unwrap()).collect()
}

fn complains_of(state: &Value, words: &str) -> bool {
    state["errors"].to_string().contains(words)
}

#[test]
fn only_the_address_is_printed_and_no_file_is_written() {
    let sandbox = Sandbox::with_starter_art();
    let before = sandbox.files("").len();
    let preview = Preview::start(&sandbox, DIRT);
    assert!(preview.get("/").1.starts_with(b"<!doctype html>"));
    assert_eq!(preview.stop(), "");
    assert!(sandbox.text("stderr.txt").contains("dirt.minitiles.png: minitiles, 16x16 tiles"));
    assert_eq!(sandbox.files("").len(), before + 1);
}

#[test]
#[cfg(target_os = "linux")]
fn it_listens_on_loopback_alone() {
    let sandbox = Sandbox::with_starter_art();
    let preview = Preview::start(&sandbox, DIRT);
    // Linux lets a port be bound at a second address unless the first binding is to all of them.
    assert!(TcpListener::bind(("127.0.0.2", preview.port)).is_ok());
    assert!(TcpListener::bind(("127.0.0.1", preview.port)).is_err());
}

#[test]
fn a_foreign_host_is_refused() {
    let sandbox = Sandbox::with_starter_art();
    let preview = Preview::start(&sandbox, DIRT);
    let pack = preview.state()["scene"]["origins"][0]["download"]["url"].as_str().unwrap().to_owned();
    for path in ["/", "/state//", &pack] {
        let status = |headers: &str| preview.ask(&format!("GET {path}"), headers).0;
        for host in ["example.test", "localhost.example.test", "127.0.0.1.example.test:80", "localhost:80@example.test"]
        {
            assert_eq!(status(&format!("Host: {host}\r\n")), 403, "{host}");
        }
        assert!(matches!(status(""), 400 | 403));
        assert!(matches!(status("Host: localhost\r\nHost: example.test\r\n"), 400 | 403));
        assert_eq!(status(&format!("Host: LocalHost:{}\r\n", preview.port)), 200);
    }
}

#[test]
fn nothing_is_served_by_its_path() {
    let sandbox = Sandbox::with_starter_art();
    sandbox.write("diary.txt", "private");
    let preview = Preview::start(&sandbox, DIRT);
    let absolute = format!("/{}", sandbox.path("diary.txt").display()).replace(' ', "%20");
    for path in
        ["/diary.txt", "/art/dirt.minitiles.png", "/art/../diary.txt", "/pack/..%2fdiary.txt", "/pack/", &absolute]
    {
        assert_eq!(preview.get(path).0, 404, "{path}");
    }
    assert_eq!(preview.ask("PUT /", "Host: localhost\r\n").0, 405);
}

#[test]
fn odd_requests_and_closed_connections_do_not_stop_it() {
    let sandbox = Sandbox::with_starter_art();
    let preview = Preview::start(&sandbox, DIRT);
    let version = preview.state()["version"].clone();
    let waiting = format!("GET /state//{} HTTP/1.1\r\nHost: localhost\r\n\r\n", version.as_str().unwrap());
    let unfinished = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000\r\n\r\nhalf";
    let requests =
        [b"", &b"\xff\xfe\0\r\n\r\n"[..], b"GET", b"GET * HTTP/9\r\n\r\n", unfinished.as_bytes(), waiting.as_bytes()];
    let send = |request: &&[u8]| {
        let mut stream = preview.connect();
        stream.write_all(request).unwrap();
        stream
    };
    let left_open: Vec<_> = requests.iter().map(send).collect();
    requests.iter().map(send).for_each(drop);
    sandbox.save(DIRT, &art(80, 16, 1));
    preview.awaits(|state| state["version"] != version);
    assert_eq!(preview.get("/?from=a-link").0, 200);
    drop(left_open);
    assert!(!sandbox.text("stderr.txt").contains("panicked"));
}

#[test]
fn the_download_is_the_zip_that_pack_writes() {
    let sandbox = Sandbox::with_starter_art();
    let arguments = format!("{DIRT} art/grass.quarters-20.png --extrude 1");
    sandbox.succeeds(&arguments);
    let preview = Preview::start(&sandbox, &arguments);
    for (place, name) in ["dirt.zip", "grass.zip"].into_iter().enumerate() {
        let download = &preview.state()["scene"]["origins"][place]["download"];
        assert_eq!(download["name"], name);
        assert!(preview.get(download["url"].as_str().unwrap()).1 == sandbox.read(&format!("out/{name}")));
    }
}

#[test]
fn a_taken_port_is_an_error_only_if_it_was_asked_for() {
    let sandbox = Sandbox::with_starter_art();
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    sandbox.refuses(&format!("preview {DIRT} --no-open --port {port}"), &[&format!("port {port}"), "--port 0"]);
    let [first, second] = [(); 2].map(|()| Preview::with(&sandbox, DIRT));
    assert_ne!(first.port, second.port);
    assert_eq!(second.get("/").0, 200);
}

#[test]
fn with_nothing_to_show_it_does_not_start() {
    let sandbox = Sandbox::new();
    sandbox.write("torn.minitiles.png", "not a picture");
    let run =
        sandbox.refuses("preview --no-open --port 0 torn.minitiles.png gone.png", &["torn.minitiles.png", "gone.png"]);
    assert_eq!(run.stdout, "");
}

#[test]
fn art_that_is_missing_at_the_start_joins_when_it_is_saved() {
    let sandbox = Sandbox::with_starter_art();
    let preview = Preview::start(&sandbox, &format!("{DIRT} later/sand.minitiles.png"));
    assert!(complains_of(&preview.state(), "sand.minitiles.png"));
    sandbox.save("later/sand.minitiles.png", &art(80, 16, 1));
    preview.awaits(|state| terrains(state) == ["dirt", "sand"] && state["errors"] == json!([]));
}

#[test]
fn files_come_and_go_with_their_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("blobtile.toml", MANIFEST);
    for arguments in ["tiles", "blobtile.toml"] {
        sandbox.save("tiles/b.minitiles.png", &art(80, 16, 1));
        let preview = Preview::start(&sandbox, arguments);
        sandbox.save("tiles/a.minitiles.png", &art(80, 16, 2));
        preview.awaits(|state| terrains(state) == ["a", "b"]);
        fs::remove_file(sandbox.path("tiles/b.minitiles.png")).unwrap();
        preview.awaits(|state| terrains(state) == ["a"]);
        fs::remove_dir_all(sandbox.path("tiles")).unwrap();
        preview.awaits(|state| terrains(state) == ["a"] && complains_of(state, "tiles"));
    }
}

#[test]
fn a_broken_manifest_keeps_its_packs_until_it_is_mended() {
    let sandbox = Sandbox::new();
    sandbox.save("tiles/a.minitiles.png", &art(80, 16, 1));
    sandbox.write("blobtile.toml", MANIFEST);
    let preview = Preview::start(&sandbox, "blobtile.toml");
    sandbox.write("blobtile.toml", format!("{MANIFEST}[[pack.terrain]]\nart = 'new/b.minitiles.png'\n"));
    preview.awaits(|state| terrains(state) == ["a"] && complains_of(state, "b.minitiles.png"));
    assert!(eventually(|| sandbox.text("stderr.txt").contains("b.minitiles.png")));
    sandbox.save("new/b.minitiles.png", &art(80, 16, 2));
    preview.awaits(|state| terrains(state) == ["a", "b"] && state["errors"] == json!([]));
    sandbox.write("blobtile.toml", format!("[defaults]\nscale = 2\n{MANIFEST}"));
    preview.awaits(|state| state["scene"]["pack"]["tile"] == json!([32, 32]));
}

#[test]
fn files_share_a_map_as_far_as_their_tiles_agree() {
    let sandbox = Sandbox::new();
    for (name, side) in [("a", 8), ("b", 16), ("c", 8)] {
        sandbox.save(&format!("tiles/{name}.minitiles.png"), &art(5 * side, side, 1));
    }
    let state = Preview::start(&sandbox, "tiles").state();
    let names: Vec<_> = state["scenes"].as_array().unwrap().iter().map(|scene| &scene["name"]).collect();
    assert_eq!(names, ["a, c", "b"]);
}
