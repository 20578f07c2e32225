import { Command } from "commander";
import { requireTime } from "../../import/values.js";
import { InputError } from "../../model/errors.js";
import { formatInstant } from "../../model/time.js";
import { addDatabaseOptions, type DatabaseOptions, requireZone } from "../options.js";
import { showTime } from "../score/moments.js";
import { jsonLines, type Terminal } from "../terminal.js";
import { requireExistingDatabase, withDatabase } from "../with-database.js";
import { count } from "../wording.js";

interface Flags extends DatabaseOptions {
  before: string;
  timeZone: string;
  dryRun?: boolean;
  json?: boolean;
}

export function pruneCommand(terminal: Terminal): Command {
  const command = new Command("prune")
    .description("delete old results, except those that a current score, an open issue or the catalog needs")
    .requiredOption("--before <time>", "a time, or a date, which means the start of that day in --time-zone")
    .option("--time-zone <zone>", "the zone of dates, and of times without an offset", "UTC")
    .option("--dry-run", "count what would go, and delete nothing")
    .option("--json", "print the counts as JSON");

  return addDatabaseOptions(command).action(async (flags: Flags) => {
    const { dryRun = false, timeZone } = flags;
    const before = requireTime(flags.before, requireZone(timeZone), "--before");
    if (before > Date.now()) throw InputError.at("--before", "must not be in the future");
    requireExistingDatabase(flags);
    const { Writer } = await import("../../ingest/writer.js");
    const { Store } = await import("../../store/store.js");
    const { vacuum } = await import("../../store/queries/prune.js");

    const { removed, keptResults } = await withDatabase(flags, async ({ dataSource }) => {
      const pruned = await new Writer(new Store(dataSource), Date.now).prune(before, { dryRun });
      if (!dryRun) await vacuum(dataSource);
      return pruned;
    });
    const time = formatInstant(before);
    const lines = flags.json
      ? jsonLines({ before: time, dryRun, removed, keptResults })
      : [
          `${dryRun ? "Would delete" : "Deleted"} ${count(removed.results, "result")}, ${count(removed.profiles, "profile")}, ` +
            `${count(removed.pipelineRuns, "pipeline run")} and ${count(removed.issues, "closed issue")} from before ${showTime(time, timeZone)}`,
          `${dryRun ? "Would keep" : "Kept"} ${count(keptResults, "older result")} that scores, issues or the catalog need`,
        ];
    for (const line of lines) terminal.out(line);
  });
}
