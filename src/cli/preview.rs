//! `blobtile preview`.

use std::sync::Arc;
use std::thread;

use super::art::ArtArgs;
use super::console::print;
use super::serve::{News, Server, Studio};
use super::{Console, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The port to listen on, 0 for any; by default 4747, or any if that is taken
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only prints the address, and opens no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    art: ArtArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let plan = || args.art.specs_or_packs(&console.invocation);
    let mut studio = Studio::new(&args.art.art, args.art.manifest().is_none());
    let first = studio.refresh(plan);
    let snapshot = studio.snapshot(|error| console.invocation.word(error)).ok_or_else(|| studio.errors().to_vec())?;
    let server = Arc::new(Server::bind(args.port, snapshot)?);
    first.into_iter().for_each(|made| tell(made, &studio, console));
    print(format!("{}\n", server.address()))?;
    console.say("the page follows the art as it is saved; Ctrl+C stops");
    if !args.no_open && open::that_detached(server.address()).is_err() {
        console.note([format!("no browser could be opened; visit {}", server.address())]);
    }
    console.flush();

    let serving = thread::spawn({
        let server = server.clone();
        move || server.run()
    });
    while !serving.is_finished() {
        studio.wait(|| serving.is_finished());
        if let Some(made) = studio.refresh(plan) {
            studio
                .snapshot(|error| console.invocation.word(error))
                .into_iter()
                .for_each(|snapshot| server.publish(snapshot));
            tell(made, &studio, console);
        }
    }
    Err(serving.join().into_iter().collect())
}

fn tell(made: News, studio: &Studio, console: &Console) {
    made.summaries.iter().for_each(|summary| console.say(summary));
    console.note(made.notes);
    console.errors(studio.errors());
    console.flush();
}
