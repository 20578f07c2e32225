import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, beforeEach } from "vitest";
import { startAssay } from "../support/assay.js";
import { runCli } from "../support/cli.js";
import { textOf, type Files } from "./fixtures.js";

/** One server for the test file, emptied before each test, and a place to write the files to send to it. */
export function useWorkspace() {
  let assay: Awaited<ReturnType<typeof startAssay>>;
  let root: string;
  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), "assay-import-"));
    assay = await startAssay();
  });
  beforeEach(() => assay.reset());
  afterAll(async () => {
    rmSync(root, { recursive: true });
    await assay.stop();
  });

  return {
    query: <Data>(source: string, variables?: Record<string, unknown>) =>
      assay.query(source, variables) as Promise<Data>,
    cli: (args: string[], stdin?: string, terminal = {}) =>
      runCli([...args, "--url", assay.url], { stdin, ...terminal }),
    folder: (files: Files) => {
      const folder = mkdtempSync(join(root, "files-"));
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), content instanceof Uint8Array ? content : textOf(content));
      }
      return folder;
    },
  };
}
