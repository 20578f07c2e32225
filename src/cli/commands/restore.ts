import { createReadStream } from "node:fs";
import { Command } from "commander";
import { InputError } from "../../model/errors.js";
import { BadBackupError } from "../../store/backup/format.js";
import { describeRows } from "../backup-report.js";
import { addDatabaseOptions, type DatabaseOptions } from "../options.js";
import { jsonLines, type Terminal } from "../terminal.js";
import { withDatabase } from "../with-database.js";

export function restoreCommand(terminal: Terminal): Command {
  const command = new Command("restore")
    .description("fill an empty database from a backup, wholly or not at all")
    .argument("<file>", "what `assay backup` wrote, or - for standard input")
    .option("--json", "print the number of rows in each table, and the migrations that ran, as JSON");

  return addDatabaseOptions(command).action(
    async (path: string, flags: DatabaseOptions & { json?: boolean }) => {
      const { openBackup } = await import("../../store/backup/read.js");
      const { restoreBackup } = await import("../../store/backup/restore.js");
      const [name, input] =
        path === "-" ? ["standard input", terminal.stdin] : [path, createReadStream(path)];
      try {
        const backup = await openBackup(input).catch((error: NodeJS.ErrnoException) => {
          throw error.syscall
            ? InputError.at(name, `cannot be read (${error.code}); name a backup file`)
            : error;
        });
        const { rows, migrated } = await withDatabase(flags, ({ dataSource }) =>
          restoreBackup(dataSource, backup),
        );
        const { createdAt } = backup.header;
        const lines = flags.json
          ? jsonLines({ createdAt, rows, migrated })
          : [`Restored ${describeRows(rows)}, as of ${createdAt}`, ...migrated.map((one) => `Ran ${one}`)];
        for (const line of lines) terminal.out(line);
      } catch (error) {
        throw error instanceof BadBackupError ? InputError.at(name, error.message) : error;
      } finally {
        input.destroy();
      }
    },
  );
}
