import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { InputError } from "../../model/errors.js";
import { type ScoreModel, SUBJECT_KINDS, type SubjectKind } from "../../model/vocabulary.js";
import { listChoices, oneOf } from "../choices.js";
import { type ConnectionOptions, requireZone } from "../options.js";
import { parseAsOf } from "./moments.js";

const FORMATS = ["text", "csv", "json"] as const;

export interface SubjectFlags<Format extends string = (typeof FORMATS)[number]> extends ConnectionOptions {
  kind?: SubjectKind;
  model?: ScoreModel;
  asOf?: string;
  timeZone: string;
  format: Format;
  json?: boolean;
}

/** For a command that reports on one subject at one moment. */
export function addSubjectOptions(
  command: Command,
  aboutCsv: string,
  formats: readonly string[] = FORMATS,
): Command {
  return addReportOptions(addAsOfOption(addKindOption(command)), aboutCsv, formats);
}

export function addAsOfOption(command: Command): Command {
  return command.option(
    "--as-of <time>",
    "score this moment; a plain date means the end of that day in --time-zone",
  );
}

export function addTimeZoneOption(command: Command): Command {
  return command.option("--time-zone <zone>", "the zone of dates, and of times without an offset", "UTC");
}

export function addKindOption(command: Command): Command {
  return command.option(
    "--kind <kind>",
    `what the id names, when several things have it: ${listChoices(SUBJECT_KINDS)}`,
    oneOf(SUBJECT_KINDS),
  );
}

export function addReportOptions(
  command: Command,
  aboutCsv: string,
  formats: readonly string[] = FORMATS,
): Command {
  return addTimeZoneOption(command)
    .option("--format <name>", `${listChoices(formats)}; ${aboutCsv}`, oneOf(formats), "text")
    .addOption(new Option("--json", "the same as --format json").conflicts("format"));
}

/** The flags with `--json` as a format, and `--as-of` as an instant. */
export function resolveFlags<Flags extends SubjectFlags<string>>(flags: Flags): Flags {
  const zone = requireZone(flags.timeZone);
  return {
    ...flags,
    format: flags.json ? "json" : flags.format,
    asOf: flags.asOf === undefined ? undefined : parseAsOf(flags.asOf, zone),
  };
}

/** In the wrong folder, or beside a demo, a new empty database would only say that nothing has a score. */
export function requireSomeData(command: Command, { url, databaseUrl, dataDir }: ConnectionOptions): void {
  if (command.getOptionValueSource("dataDir") !== "default" || url || databaseUrl || existsSync(dataDir))
    return;
  throw InputError.at(
    dataDir,
    "there is no database here; run assay import or assay scan first, or name one with --data-dir or --database-url, or a server such as the demo with --url",
  );
}
