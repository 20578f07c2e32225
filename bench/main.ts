import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { type Arena, openArena } from "./arena.js";
import { Databases } from "./postgres.js";
import { HISTORY, LOOKUP, OVERVIEW, TREE, WIDE } from "./queries.js";
import { cold, models, throughput, warmRead } from "./reads.js";
import { scan } from "./scan.js";
import type { Figures } from "./timing.js";
import { fresh, ingest, readDuringIngest } from "./writes.js";

const { values: flags } = parseArgs({
  options: {
    scale: { type: "string", default: "1" },
    runs: { type: "string", default: "10" },
    only: { type: "string" },
    embedded: { type: "boolean", default: false },
    keep: { type: "boolean", default: false },
  },
});

/** A contender's figure as a multiple of another's, and the bound that Assay aims for. */
type Target = [ours: string, theirs: string, "at most" | "at least", bound: number];

const rounded = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 3 });

function report(name: string, unit: string, figures: Figures, ...targets: Target[]): void {
  const listed = Object.entries(figures).map(([contender, value]) => `${contender} ${rounded(value)}`);
  const verdicts = targets.map(([ours, theirs, side, bound]) => {
    const ratio = (figures[ours] ?? NaN) / (figures[theirs] ?? NaN);
    const met = side === "at most" ? ratio <= bound : ratio >= bound;
    return `${ours}/${theirs} ${rounded(ratio)}, ${side} ${bound}: ${met ? "met" : "MISSED"}`;
  });
  console.log([`${name.padEnd(9)} ${unit.padEnd(3)} ${listed.join(", ")}`, ...verdicts].join(" | "));
}

const besideViews = (bound: number): Target => ["assay", "views", "at most", bound];

/** In order: the writes come last, because they change the estate. */
const WORKLOADS: Record<string, (arena: Arena) => Promise<void>> = {
  TREE: async (arena) => report("TREE", "ms", await warmRead(arena, TREE, 100), besideViews(1)),
  WIDE: async (arena) => report("WIDE", "ms", await warmRead(arena, WIDE, 20), besideViews(0.7)),
  OVERVIEW: async (arena) => report("OVERVIEW", "ms", await warmRead(arena, OVERVIEW, 500), besideViews(2)),
  LOOKUP: async (arena) => report("LOOKUP", "ms", await warmRead(arena, LOOKUP, 150), besideViews(1.5)),
  HISTORY: async (arena) => report("HISTORY", "ms", await warmRead(arena, HISTORY, 500), besideViews(2)),
  ONE: async (arena) => report("ONE", "/s", await throughput(arena), ["assay", "views", "at least", 0.6]),
  COLD: async (arena) => report("COLD", "ms", await cold(arena), ["assay", "withoutLatest", "at most", 1.5]),
  MODELS: async (arena) => {
    for (const [name, figures] of Object.entries(await models(arena))) report(name, "ms", figures);
  },
  SCAN: async () => {
    const { times, passes, megabytes } = await scan(databases);
    const targets = ["counting", "command"].map((ours): Target => [ours, "byHand", "at most", 1.3]);
    report("SCAN", "ms", times, ...targets);
    report("SCAN", "", { passes });
    report("SCAN", "MB", megabytes, ["millionRows", "tenThousandRows", "at most", 1.1]);
  },
  FRESH: async (arena) => report("FRESH", "ms", await fresh(arena), ["views", "assay", "at least", 8]),
  INGEST: async (arena) => {
    const targets = ["json", "csv"].map((file): Target => [file, "copy", "at least", 0.125]);
    report("INGEST", "/s", await ingest(arena), ...targets);
  },
  BUSY: async (arena) => report("BUSY", "ms", await readDuringIngest(arena)),
};

const url = process.env.ASSAY_BENCH_DATABASE_URL;
const wanted = flags.only?.toUpperCase().split(",") ?? Object.keys(WORKLOADS);
if (!url)
  throw new Error("Set ASSAY_BENCH_DATABASE_URL to a PostgreSQL server on which databases may be created");
if (!wanted.every((name) => name in WORKLOADS))
  throw new Error(`--only takes ${Object.keys(WORKLOADS).join(",")}`);

const databases = new Databases(url);
const { rows } = await databases.query("SHOW server_version");
const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`${machine}, Node ${process.version}, PostgreSQL ${rows[0].server_version}`);

const arena = await openArena(databases, { ...flags, scale: Number(flags.scale), runs: Number(flags.runs) });
try {
  for (const [name, measure] of Object.entries(WORKLOADS)) if (wanted.includes(name)) await measure(arena);
  if (process.platform === "linux") report("MEMORY", "MB", { peak: arena.assay.peakMegabytes() });
} finally {
  await arena.close();
}
