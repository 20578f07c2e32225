import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { tryLock } from "fs-native-extensions";
import { DatabaseInUseError, type Holder } from "./in-use-error.js";

// PGlite has no lock of its own, and two processes on one folder lose data. This one is the operating system's,
// so it is released however its process ends. The library is pinned because its next release needs Node 22.

interface Lock {
  /** Tells other commands to go through this server. */
  announce(url: string): void;
  release(): void;
}

const PATIENCE_MS = 120_000;
const POLL_MS = 50;

/** Waits for another command to finish, but not for a server. */
export async function lockFolder(folder: string, patience = PATIENCE_MS): Promise<Lock> {
  mkdirSync(folder, { recursive: true });
  const holderFile = join(folder, "holder");
  const file = openSync(join(folder, "lock"), "a+");
  const deadline = Date.now() + patience;
  while (!tryLock(file)) {
    const [pid, url] = readFileSync(holderFile, { encoding: "utf8", flag: "a+" }).split(" ");
    const holder: Holder = { pid: Number(pid) || undefined, url };
    if (url !== undefined || Date.now() >= deadline) {
      closeSync(file);
      throw new DatabaseInUseError(folder, holder);
    }
    await setTimeout(POLL_MS);
  }
  writeFileSync(holderFile, `${process.pid}`);
  return {
    announce: (url) => writeFileSync(holderFile, `${process.pid} ${url}`),
    release: () => {
      writeFileSync(holderFile, "");
      closeSync(file);
    },
  };
}
