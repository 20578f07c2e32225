import { existsSync, renameSync, rmSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";

// Runs PGlite, which blocks its thread while it works. It is sent PostgreSQL's wire protocol, and null to close.

const folder = workerData as string;

// A first start that is killed halfway must not leave something that looks like a database.
if (!existsSync(folder)) {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await PGlite.create(unfinished)).close();
  renameSync(unfinished, folder);
}

const database = await PGlite.create(folder);
let turn = Promise.resolve();

async function handle(request: Uint8Array | null): Promise<void> {
  if (request === null) {
    await database.close();
    return parentPort?.close();
  }
  await database.execProtocolRawStream(request, {
    onRawData: (data) => {
      const reply = data.slice();
      parentPort?.postMessage(reply, [reply.buffer]);
    },
  });
}

parentPort?.on("message", (request: Uint8Array | null) => {
  turn = turn.then(() => handle(request));
});
parentPort?.postMessage("ready");
