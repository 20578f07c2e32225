import { Command } from "commander";
import { addDatabaseOptions, databaseLocation, type DatabaseOptions } from "../options.js";
import type { Terminal } from "../terminal.js";

export function migrateCommand(terminal: Terminal): Command {
  const command = new Command("migrate")
    .description("bring the database's tables up to date, as every command that opens it does")
    .option("--json", "print the migrations that ran as JSON");
  return addDatabaseOptions(command).action(async (flags: DatabaseOptions & { json?: boolean }) => {
    const { openDatabase } = await import("../../store/database.js");
    const { migrated, close } = await openDatabase(databaseLocation(flags));
    await close();
    if (flags.json) terminal.out(JSON.stringify({ migrated }));
    else terminal.out(migrated.length > 0 ? `Ran ${migrated.join(", ")}` : "The database is up to date.");
  });
}
