import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { loadDemo } from "../demo/load.js";
import { addListenOptions, addViewOptions, type ListenOptions } from "../options.js";
import type { Terminal } from "../terminal.js";

export function demoCommand(terminal: Terminal): Command {
  const command = new Command("demo").description(
    "serve a made-up retailer's scores, apart from your own data",
  );

  return addViewOptions(addListenOptions(command)).action(async (flags: ListenOptions) => {
    terminal.err(
      "Loading a made-up retailer into a temporary database, which is deleted when you stop the demo.",
    );
    const { serve } = await import("../serving.js");
    const dataDir = await mkdtemp(join(tmpdir(), "assay-demo-"));
    try {
      await serve(terminal, {
        ...flags,
        location: { dataDir },
        prepare: ({ writer }, stopping) => loadDemo(writer, Date.now(), stopping),
      });
    } finally {
      await rm(dataDir, { recursive: true, force: true });
    }
  });
}
