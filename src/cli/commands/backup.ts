import type { Writable } from "node:stream";
import { Command } from "commander";
import { InputError } from "../../model/errors.js";
import { formatInstant } from "../../model/time.js";
import { VERSION } from "../../server/package-files.js";
import type { RowCounts } from "../../store/backup/format.js";
import { describeRows } from "../backup-report.js";
import { addDatabaseOptions, type DatabaseOptions } from "../options.js";
import { interruption, jsonLines, printable, type Terminal } from "../terminal.js";
import { writeWholeFile } from "../whole-file.js";
import { requireExistingDatabase, withDatabase } from "../with-database.js";

const OWNER_ONLY = 0o600;

export function backupCommand(terminal: Terminal): Command {
  const command = new Command("backup")
    .description("write everything in the database to one compressed file")
    .argument("<file>", "the file to write or replace, or - for standard output")
    .option("--json", "print the number of rows in each table as JSON");

  return addDatabaseOptions(command).action(
    async (path: string, flags: DatabaseOptions & { json?: boolean }) => {
      const piped = path === "-";
      if (piped && terminal.isTty)
        throw InputError.at("", "a backup is not text; name a file, or redirect the output");
      requireExistingDatabase(flags);
      const { writeBackup } = await import("../../store/backup/write.js");

      const { createdAt, rows } = await withDatabase(flags, async ({ dataSource }) => {
        const about = { assay: VERSION, createdAt: formatInstant(Date.now()) };
        const write = (output: Writable, signal?: AbortSignal): Promise<RowCounts> =>
          writeBackup(dataSource, output, { ...about, signal });
        const rows = await (piped
          ? write(process.stdout)
          : writeWholeFile(path, (output) => write(output, interruption(terminal)), { mode: OWNER_ONLY }));
        return { ...about, rows };
      });
      const lines = flags.json
        ? jsonLines({ createdAt, rows })
        : [`Backed up ${describeRows(rows)}${piped ? "" : ` to ${printable(path)}`}`];
      for (const line of lines) terminal[piped ? "err" : "out"](line);
    },
  );
}
