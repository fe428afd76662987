// Starts the studio in whichever home it finds itself.

import { UndoHistory } from "../preview/history.js";
import { Boards } from "./boards.js";
import { DiskLink, nextDisk } from "./disk.js";
import { Engine, ServerHome, WorkerHome } from "./engine.js";
import { listenForFiles } from "./intake.js";
import { notify, reported } from "./notices.js";
import { NO_PROJECT, Session } from "./session.js";
import { Shelf } from "./storage.js";
import { Studio } from "./studio.js";

async function startStudio() {
  const home = document.getElementById("program") ? new WorkerHome() : new ServerHome();
  const engine = new Engine(home);
  const disk = home instanceof ServerHome ? await nextDisk("") : undefined;
  const shelf = new Shelf(disk?.key ?? "web");
  const [session, boards] = [new Session(engine, new UndoHistory(), shelf), new Boards(shelf)];
  const [{ setup }] = await Promise.all([
    engine.ask(NO_PROJECT, { kind: "setup" }),
    session.restore(),
    boards.restore(),
  ]);
  new Studio(session, boards, setup);
  if (disk && home instanceof ServerHome) new DiskLink(session, home, disk).follow();
  else
    session.open(session.pack).catch((error) => {
      // What was kept stays kept until the user lets go of it.
      notify("kept", `The last project cannot be opened. ${error.message}`, [
        ["Start afresh", () => session.change({ kind: "close" })],
      ]);
    });
  listenForFiles(session, setup.extensions);
}

reported(startStudio());
