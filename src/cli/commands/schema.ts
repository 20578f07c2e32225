import { Command } from "commander";
import type { Terminal } from "../terminal.js";

export function schemaCommand(terminal: Terminal): Command {
  return new Command("schema")
    .description("print the subgraph's SDL; it needs no database")
    .action(async () => {
      const { printSubgraphSchema } = await import("../../graphql/schema.js");
      terminal.out(printSubgraphSchema().trimEnd());
    });
}
