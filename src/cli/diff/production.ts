import { existsSync } from "node:fs";
import type { Command } from "commander";
import { type BatchSummary, recordBatches } from "../../import/record.js";
import { InputError } from "../../model/errors.js";
import { type Client, withClient, withLocalClient } from "../client.js";
import { type FileFlags, planFiles } from "../file-flags.js";
import { AssetCountDocument } from "../generated/operations.js";
import { type ConnectionOptions, flaggedPlaces } from "../options.js";
import type { Terminal } from "../terminal.js";
import { warningsOf } from "./compare.js";

export interface ProductionFlags extends ConnectionOptions, FileFlags {
  base?: string[];
}

type Work<Value> = (client: Client, warnings: string[]) => Promise<Value>;

const FIX = "import production's results first, name a server with --url, or compare with files by --base";

/** `--base` overrides the variables, as the other three flags do. */
export function requireOneProduction(command: Command, paths: string[], flags: ProductionFlags): void {
  const { base, url, databaseUrl, dataDir } = flags;
  if (base && flaggedPlaces(command).length > 0) {
    command.error("error: give only one of --base, --url, --database-url and --data-dir");
  }
  if (base?.includes("-") && paths.includes("-")) {
    throw InputError.at("--base", "standard input can hold only one side; name a file for the other");
  }
  if (!base && !url && !databaseUrl && !existsSync(dataDir)) {
    throw InputError.at(dataDir, `there is no database here to compare with; ${FIX}`);
  }
}

/** Against nothing, every old fault would be new and no removal would show, so that is refused. */
export function withProduction<Value>(
  flags: ProductionFlags,
  terminal: Terminal,
  work: Work<Value>,
): Promise<Value> {
  if (flags.base) return withBaseFiles(flags.base, flags, terminal, work);
  return withClient(flags, async (client) => {
    const { assets } = await client.request(AssetCountDocument, {});
    if (assets.totalCount > 0) return work(client, []);
    throw InputError.at("", `the database is empty, so there is nothing to compare with; ${FIX}`);
  });
}

async function withBaseFiles<Value>(
  paths: string[],
  flags: FileFlags,
  terminal: Terminal,
  work: Work<Value>,
): Promise<Value> {
  // These three say how the branch differs from production.
  const asProduction = { ...flags, mapPrefix: undefined, partial: undefined, at: undefined };
  const { batches, passedOver } = await planFiles(paths, asProduction, terminal);
  if (!batches.some(({ run }) => run?.results?.length)) {
    throw InputError.at(
      "--base",
      "holds no results to compare with; for dbt, keep the run_results.json of production's build, which dbt docs generate overwrites",
    );
  }
  terminal.progress("Loading production's results");
  const { openDatabase } = await import("../../store/database.js");
  return withLocalClient(await openDatabase({ inMemory: true }), async (client) => {
    const summaries: BatchSummary[] = [];
    // One at a time, since this database need not be kept from a half-done import.
    for (const batch of batches) {
      summaries.push(
        ...(await recordBatches([batch], client, { skipInvalid: flags.skipInvalid, force: true })),
      );
    }
    return work(client, warningsOf(summaries, passedOver));
  });
}
