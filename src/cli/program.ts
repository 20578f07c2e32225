import { Command } from "commander";
import { VERSION } from "../server/package-files.js";
import { applyCommand } from "./commands/apply.js";
import { backupCommand } from "./commands/backup.js";
import { demoCommand } from "./commands/demo.js";
import { diffCommand } from "./commands/diff.js";
import { exportCommand } from "./commands/export.js";
import { gapsCommand } from "./commands/gaps.js";
import { importCommand } from "./commands/import.js";
import { issuesCommand } from "./commands/issues.js";
import { migrateCommand } from "./commands/migrate.js";
import { muteCommand, unmuteCommand } from "./commands/mute.js";
import { pruneCommand } from "./commands/prune.js";
import { renameCommand } from "./commands/rename.js";
import { reportCommand } from "./commands/report.js";
import { restoreCommand } from "./commands/restore.js";
import { scanCommand } from "./commands/scan.js";
import { schemaCommand } from "./commands/schema.js";
import { scoreCommand } from "./commands/score.js";
import { serveCommand } from "./commands/serve.js";
import { testChannelCommand } from "./commands/test-channel.js";
import { triageCommand } from "./commands/triage.js";
import { EXIT, reportFailure } from "./failure.js";
import type { Terminal } from "./terminal.js";

const COMMANDS = [
  serveCommand,
  demoCommand,
  importCommand,
  diffCommand,
  scanCommand,
  applyCommand,
  renameCommand,
  scoreCommand,
  gapsCommand,
  reportCommand,
  exportCommand,
  issuesCommand,
  triageCommand,
  muteCommand,
  unmuteCommand,
  testChannelCommand,
  schemaCommand,
  migrateCommand,
  backupCommand,
  restoreCommand,
  pruneCommand,
];

/** Runs one command line, and gives its exit status. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  const program = new Command("assay")
    .description("Data quality scores as a GraphQL federation subgraph")
    .version(VERSION)
    // The longest flags of serve would otherwise leave their descriptions unwrapped.
    .configureHelp({ minWidthToWrap: 30 })
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.out(text.trimEnd()),
      writeErr: (text) => terminal.err(text.trimEnd()),
    });
  for (const command of COMMANDS) program.addCommand(command(terminal).copyInheritedSettings(program));
  try {
    await program.parseAsync(args, { from: "user" });
    return EXIT.done;
  } catch (error) {
    return reportFailure(error, terminal);
  }
}
