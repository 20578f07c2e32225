import { type Command, Option } from "commander";
import { parseColumnMap } from "../import/csv/columns.js";
import { DECIMAL_MARKS } from "../import/csv/numbers.js";
import { RATE_SCALES } from "../import/csv/rates.js";
import { parseDateOrder } from "../import/csv/times.js";
import type { ImportOptions } from "../import/format.js";
import { FORMATS } from "../import/formats.js";
import { type Plan, planImport } from "../import/plan.js";
import { PrefixMap } from "../import/prefix-map.js";
import { readFiles } from "../import/read-files.js";
import { parseStatusMap } from "../import/statuses.js";
import { requireTime } from "../import/values.js";
import { requireZone } from "./options.js";
import type { Terminal } from "./terminal.js";

export interface FileFlags extends Omit<
  ImportOptions,
  "now" | "at" | "excludePackages" | "map" | "dateOrder" | "prefixMap"
> {
  at?: string;
  excludePackage?: string[];
  map?: string[];
  mapPrefix?: string[];
  status?: string[];
  dateFormat?: string;
  encoding?: string;
}

/** For a command that reads files of results. `formatFlag` is the flag that names their format. */
export function addFileOptions(command: Command, formatFlag: string): Command {
  return command
    .argument("<path...>", "files, folders, or - for standard input")
    .addOption(
      new Option(`${formatFlag} <name>`, "read the files as this format").choices(
        FORMATS.map(({ name }) => name),
      ),
    )
    .option("--source <name>", "what to call the source of these runs (default for dbt: dbt:<project>)")
    .option("--asset <id>", "the asset of results and profiles that name none")
    .option("--prefix <parts>", "the leading parts that asset names lack, such as analytics.public")
    .option(
      "--map-prefix <from=to>",
      "replace the leading parts of asset ids, such as dw.blue=dw.sales; repeatable",
      collect,
    )
    .option("--partial", "the files hold only some checks or models, so retire and remove nothing")
    .option("--at <time>", "the time of results that have none (default: the file's modification time)")
    .option("--time-zone <zone>", "the zone of times without an offset", "UTC")
    .option("--encoding <name>", "the encoding of the files, such as windows-1252 or utf-16 (default: utf-8)")
    .option("--skip-invalid", "use the sound records and list the bad ones")
    .option("--pipeline <id>", "dbt: the pipeline that a build is a run of (default: dbt.<project>)")
    .option("--row-counts", "dbt: score not_null and relationships tests by rows, using catalog.json")
    .option("--exclude-package <name>", "dbt: leave out a package's models; repeatable", collect)
    .option(
      "--map <field=column>",
      "CSV: the column that holds a field, such as failed=bad_rows; repeatable",
      collect,
    )
    .option("--date-format <format>", "the order of dates such as 03/04/2026: DD/MM/YYYY or MM/DD/YYYY")
    .addOption(
      new Option("--decimal-mark <mark>", "settles numbers such as 1.234 and 1,234").choices(DECIMAL_MARKS),
    )
    .addOption(new Option("--rate-scale <scale>", "CSV: settles rates such as 0.9").choices(RATE_SCALES))
    .option(
      "--status <word=outcome>",
      "CSV, JSON, YAML: what a status means, such as review=warn; repeatable",
      collect,
    );
}

export function planFiles(paths: string[], flags: FileFlags, terminal: Terminal): Promise<Plan> {
  return planImport(
    readFiles(paths, terminal.stdin, flags.encoding),
    importOptions(flags),
    terminal.progress,
  );
}

export function collect(name: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), name];
}

function importOptions(flags: FileFlags): ImportOptions {
  requireZone(flags.timeZone);
  return {
    ...flags,
    now: Date.now(),
    at: flags.at === undefined ? undefined : requireTime(flags.at, flags.timeZone, "--at"),
    prefix: flags.prefix?.replace(/\.$/, ""),
    prefixMap: flags.mapPrefix && new PrefixMap(flags.mapPrefix),
    excludePackages: flags.excludePackage,
    map: flags.map && parseColumnMap(flags.map),
    statuses: flags.status && parseStatusMap(flags.status),
    dateOrder: flags.dateFormat === undefined ? undefined : parseDateOrder(flags.dateFormat),
  };
}
