import { closeSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { tryLock } from "fs-native-extensions";
import { InputError } from "../../model/errors.js";

// PGlite has no lock of its own, and two processes on one folder lose data.
// This one is the operating system's, so it is released however its process ends.

export interface Lock {
  /** Tells other commands to go through this server. */
  announce(url: string): void;
  release(): void;
}

const WAIT_SECONDS = 120;
const POLL_MILLISECONDS = 100;

export async function takeLock(dataDir: string): Promise<Lock> {
  const turn = await lockOrServer(dataDir);
  if (!("url" in turn)) return turn;
  throw InputError.at(
    dataDir,
    `is in use by the server at ${turn.url}; stop it first, or choose another --data-dir`,
  );
}

/** Waits for other commands to finish. Gives the server that holds the database, if one does. */
export async function awaitTurn(dataDir: string): Promise<{ url: string } | undefined> {
  const turn = await lockOrServer(dataDir);
  if ("url" in turn) return turn;
  turn.release();
  return undefined;
}

async function lockOrServer(dataDir: string): Promise<Lock | { url: string }> {
  mkdirSync(dataDir, { recursive: true });
  const addressFile = join(dataDir, "server");
  const file = openSync(join(dataDir, "lock"), "a+");
  for (
    const deadline = Date.now() + WAIT_SECONDS * 1000;
    !tryLock(file);
    await setTimeout(POLL_MILLISECONDS)
  ) {
    const url = readFileSync(addressFile, { encoding: "utf8", flag: "a+" });
    if (!url && Date.now() < deadline) continue;
    closeSync(file);
    if (url) return { url };
    throw new Error(`Another command has held ${dataDir} for over ${WAIT_SECONDS} s; try again when it ends`);
  }
  const forgetAddress = (): void => rmSync(addressFile, { force: true });
  forgetAddress();
  return {
    announce: (url) => writeFileSync(addressFile, url),
    release: () => {
      forgetAddress();
      closeSync(file);
    },
  };
}
