import { Command, CommanderError } from "commander";
import { describeProblem, InputError } from "../model/errors.js";
import { VERSION } from "../server/package-files.js";
import { applyCommand } from "./commands/apply.js";
import { demoCommand } from "./commands/demo.js";
import { importCommand } from "./commands/import.js";
import { migrateCommand } from "./commands/migrate.js";
import { schemaCommand } from "./commands/schema.js";
import { scoreCommand } from "./commands/score.js";
import { serveCommand } from "./commands/serve.js";
import { printable, type Terminal } from "./terminal.js";

const COMMANDS = [
  serveCommand,
  demoCommand,
  importCommand,
  applyCommand,
  scoreCommand,
  schemaCommand,
  migrateCommand,
];

const EXIT = { done: 0, badInput: 2, failed: 3 };
const PROBLEMS_SHOWN = 50;

/** Runs one command line, and gives its exit status. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  const program = new Command("assay")
    .description("Data quality scores as a GraphQL federation subgraph")
    .version(VERSION)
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
    return report(error, terminal);
  }
}

function report(error: unknown, terminal: Terminal): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const say = (message: string): void => terminal.err(`error: ${printable(message)}`);
  if (!(error instanceof InputError)) {
    // Node reports a refused connection to a name with several addresses as a list with no message of its own.
    const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
    say(cause instanceof Error ? cause.message : String(cause));
    return EXIT.failed;
  }
  for (const problem of error.problems.slice(0, PROBLEMS_SHOWN)) say(describeProblem(problem));
  if (error.problems.length > PROBLEMS_SHOWN) say(`and ${error.problems.length - PROBLEMS_SHOWN} more`);
  return EXIT.badInput;
}
