import { Command, InvalidArgumentError, Option } from "commander";
import {
  addDatabaseOptions,
  addListenOptions,
  databaseLocation,
  type DatabaseOptions,
  type ListenOptions,
} from "../options.js";
import type { Terminal } from "../terminal.js";

interface Flags extends DatabaseOptions, ListenOptions {
  cacheSize?: number;
}

export function serveCommand(terminal: Terminal): Command {
  const command = new Command("serve")
    .description("serve the subgraph, with GraphiQL for a browser")
    .addOption(
      new Option(
        "--cache-size <megabytes>",
        "memory for cached scores; 0 switches the cache off (default: 256)",
      )
        .env("ASSAY_CACHE_SIZE")
        .argParser(parseMegabytes),
    );
  return addDatabaseOptions(addListenOptions(command)).action(async (flags: Flags) => {
    const { serve } = await import("../serving.js");
    await serve(terminal, { ...flags, location: databaseLocation(flags) });
  });
}

function parseMegabytes(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Use a whole number of megabytes.");
  return Number(text);
}
