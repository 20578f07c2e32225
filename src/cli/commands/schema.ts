import { Command, Option } from "commander";
import type { ViewOptions } from "../../graphql/federation/view-options.js";
import { addViewOptions } from "../options.js";
import type { Terminal } from "../terminal.js";

interface Flags extends ViewOptions {
  scores?: boolean;
  namespaced?: boolean;
  client?: boolean;
}

export function schemaCommand(terminal: Terminal): Command {
  const command = new Command("schema")
    .description("print the subgraph's SDL; it needs no database")
    .option("--scores", "print that of the scores-only view, /graphql/scores")
    .addOption(
      new Option("--namespaced", "print that of the namespaced view, /graphql/namespaced").conflicts(
        "scores",
      ),
    )
    .addOption(
      new Option(
        "--client",
        "print it without federation's directives, for Relay and other client tools",
      ).conflicts(["scores", "namespaced"]),
    );

  return addViewOptions(command).action(async (flags: Flags) => {
    if (flags.scores) {
      const { ScoresView } = await import("../../graphql/federation/scores-view.js");
      return terminal.out(new ScoresView(flags).sdl().trimEnd());
    }
    if (flags.namespaced) {
      const { NamespacedView } = await import("../../graphql/federation/namespaced-view.js");
      return terminal.out(new NamespacedView(flags).sdl().trimEnd());
    }
    if (["entity", "typePrefix"].some((flag) => command.getOptionValueSource(flag) === "cli")) {
      command.error(
        "error: --entity and --type-prefix shape only the two views; add --scores or --namespaced",
      );
    }
    const { printClientSchema, printSubgraphSchema } = await import("../../graphql/schema.js");
    terminal.out((flags.client ? printClientSchema() : printSubgraphSchema()).trimEnd());
  });
}
