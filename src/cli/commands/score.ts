import { Command, InvalidArgumentError } from "commander";
import { SUBJECT_KINDS, type SubjectKind } from "../../model/vocabulary.js";
import { withClient } from "../client.js";
import { addConnectionOptions, type ConnectionOptions } from "../options.js";
import { fetchTree } from "../score/fetch-tree.js";
import { findSubject, kindAsFlag } from "../score/find-subject.js";
import { renderTree } from "../score/render.js";
import { printable, type Terminal } from "../terminal.js";

interface Flags extends ConnectionOptions {
  kind?: SubjectKind;
  depth?: number;
  json?: boolean;
}

const KINDS = SUBJECT_KINDS.map(kindAsFlag).join(", ");

export function scoreCommand(terminal: Terminal): Command {
  const command = new Command("score")
    .description("print the score of a subject and of everything beneath it")
    .argument("[id]", "an asset, attribute, check, pipeline or group (default: the organization)")
    .option("--kind <kind>", `what the id names, when several things have it: ${KINDS}`, parseKind)
    .option("--depth <levels>", "how many levels to print beneath the subject (default: all)", parseDepth)
    .option("--json", "print the tree as JSON");

  return addConnectionOptions(command).action(async (id: string | undefined, flags: Flags) => {
    const tree = await withClient(flags, async (client) =>
      fetchTree(client, await findSubject(client, id, flags.kind), flags.depth ?? Infinity),
    );
    // The escapes of `printable` are JSON's too, so a parser gets each name back as it was.
    const lines = flags.json
      ? JSON.stringify(tree, null, 2).split("\n").map(printable)
      : renderTree(tree, terminal);
    for (const line of lines) terminal.out(line);
  });
}

function parseKind(text: string): SubjectKind {
  const letters = (name: string): string => name.replace(/[-_ ]/g, "").toUpperCase();
  const kind = SUBJECT_KINDS.find((known) => letters(known) === letters(text));
  if (!kind) throw new InvalidArgumentError(`Use one of ${KINDS}.`);
  return kind;
}

function parseDepth(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Use a whole number; 0 prints the subject alone.");
  return Number(text);
}
