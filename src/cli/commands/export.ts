import { pipeline } from "node:stream/promises";
import { Command } from "commander";
import { distinct } from "../../model/collections.js";
import type { ScoreModel } from "../../model/vocabulary.js";
import { listChoices, oneOf, someOf } from "../choices.js";
import { type Client, withClient } from "../client.js";
import { daysOf } from "../export/days.js";
import { EXPORTED_KINDS, type ExportedKind, fetchRows } from "../export/fetch-rows.js";
import { EXPORT_FORMATS, type ExportFormat, INCOMPLETE } from "../export/formats.js";
import { addModelOption } from "../gate/flags.js";
import { addConnectionOptions, type ConnectionOptions, requireZone } from "../options.js";
import { pinOptions } from "../score/score-client.js";
import { addTimeZoneOption, requireSomeData } from "../score/subject-flags.js";
import { ignoreClosedPipe, interruption, printable, type Terminal } from "../terminal.js";
import { writeWholeFile } from "../whole-file.js";
import { count } from "../wording.js";

interface Flags extends ConnectionOptions {
  from: string;
  to: string;
  timeZone: string;
  kinds?: ExportedKind[];
  dimensions: boolean;
  model?: ScoreModel;
  format?: keyof typeof EXPORT_FORMATS;
  output: string;
}

const USUAL_KINDS: ExportedKind[] = ["ORGANIZATION", "DOMAIN", "DATA_PRODUCT", "ASSET"];

export function exportCommand(terminal: Terminal): Command {
  const command = new Command("export")
    .description("write daily scores and confidence by subject and dimension, for a BI tool")
    .requiredOption("--from <date>", "the first day: a date, today, yesterday, or a span such as 30d")
    .option("--to <date>", "the last day: a date, today or yesterday", "today")
    .option(
      "--kinds <kinds>",
      `any of ${listChoices(EXPORTED_KINDS)} (default: ${listChoices(USUAL_KINDS)})`,
      someOf(EXPORTED_KINDS),
    )
    .option("--no-dimensions", "only the whole score of each subject")
    .option(
      "--format <name>",
      "csv or jsonl (default: jsonl for a file named so, else csv)",
      oneOf(["csv", "jsonl"]),
    )
    .option("--output <file>", "a file that appears only once it is complete, or - for standard output", "-");

  return addConnectionOptions(addModelOption(addTimeZoneOption(command))).action(async (flags: Flags) => {
    requireZone(flags.timeZone);
    requireSomeData(command, flags);
    await withClient(flags, (client) => runExport(client, flags, terminal));
  });
}

async function runExport(client: Client, flags: Flags, terminal: Terminal): Promise<void> {
  const { output, kinds = USUAL_KINDS, dimensions: withDimensions } = flags;
  const { model, asOf: now } = await pinOptions(client, { model: flags.model });
  const days = daysOf(flags, now);
  const format: ExportFormat =
    EXPORT_FORMATS[flags.format ?? (/\.(jsonl|ndjson)$/i.test(output) ? "jsonl" : "csv")];
  const stopping = interruption(terminal);
  let written = 0;

  async function* chunks(): AsyncGenerator<string> {
    // The header waits for the first page, so that an export which cannot start prints nothing.
    let { header } = format;
    for await (const rows of fetchRows(client, { days, kinds: distinct(kinds), model, withDimensions })) {
      if (stopping.aborted) throw new Error("The export was interrupted");
      if (rows[0] && (output !== "-" || !terminal.isTty)) terminal.progress(`Exporting ${rows[0].date}`);
      yield [...header, ...format.linesOf(rows)].map((line) => `${line}\n`).join("");
      header = [];
      written += rows.length;
    }
  }

  const summary = (): string =>
    `Exported ${count(written, "row")}, from ${days[0]?.date} to ${days.at(-1)?.date}`;
  if (output === "-") {
    await print(chunks(), terminal).then(() => terminal.err(summary()), ignoreClosedPipe);
  } else {
    await writeWholeFile(output, (file) => pipeline(chunks(), file));
    terminal.err(`${summary()}, as ${printable(output)}`);
  }
}

async function print(chunks: AsyncIterable<string>, terminal: Terminal): Promise<void> {
  let started = false;
  try {
    for await (const chunk of chunks) {
      await terminal.write(chunk);
      started = true;
    }
  } catch (error) {
    if (started) terminal.out(INCOMPLETE);
    throw error;
  }
}
