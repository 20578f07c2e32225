import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { groupBy } from "../../../model/collections.js";
import { InputError } from "../../../model/errors.js";
import { standardLiteral as literal } from "../../sql.js";
import type { Connection } from "./connection.js";

export type FileFormat = "csv" | "parquet" | "jsonl";

/** The files that make one asset: a single file, or those of a folder of parts or partitions. */
export interface Dataset {
  name: string;
  files: { path: string; format: FileFormat }[];
  partitioned: boolean;
}

const FORMATS = new Map<string, FileFormat>([
  [".csv", "csv"],
  [".tsv", "csv"],
  [".parquet", "parquet"],
  [".jsonl", "jsonl"],
  [".ndjson", "jsonl"],
]);

const WILDCARD = /[*?[]/;
const PARTITION = /^[^=]+=/;
/** As Spark and DuckDB name the files of one table. */
const PART = /^(part-\d+|data_\d+\.)/;
/** Hidden files, and what writers leave beside their data, such as _SUCCESS and _temporary. */
const NOT_DATA = /^(\.|_(?!.*=)|node_modules$)/;

/** The folder that `from` names, or the one that holds its file or its first wildcard. */
function rootOf(from: string): string {
  const path = resolve(from);
  if (existsSync(path)) return statSync(path).isDirectory() ? path : dirname(path);
  return dirname(`${path.split(WILDCARD)[0]}*`);
}

export function isDatabaseFile(from: string): boolean {
  return /\.(duckdb|ddb)$/i.test(from) && !WILDCARD.test(from);
}

/** What the assets' ids begin with. */
export function databaseNameOf(from: string): string {
  return isDatabaseFile(from) ? basename(from, extname(from)) : basename(rootOf(from)) || "files";
}

function filesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !NOT_DATA.test(name))
    .map((name) => join(folder, name))
    .flatMap((path) => (statSync(path, { throwIfNoEntry: false })?.isDirectory() ? filesIn(path) : path));
}

async function filesNamedBy(from: string, connection: Connection): Promise<string[]> {
  const path = resolve(from);
  if (existsSync(path)) return statSync(path).isDirectory() ? filesIn(path) : [path];
  if (!WILDCARD.test(from)) throw InputError.at("--from", `names ${from}, which does not exist`);
  return (await connection.rows(`SELECT file FROM glob(${literal(path)})`)).map(([file]) =>
    resolve(file ?? ""),
  );
}

function nameOf(root: string, path: string): { name: string; partitioned: boolean; whole: boolean } {
  const folders = relative(root, path).split(sep).slice(0, -1);
  const first = folders.findIndex((folder) => PARTITION.test(folder));
  if (first < 0 && !PART.test(basename(path)))
    return { name: [...folders, basename(path, extname(path))].join("/"), partitioned: false, whole: true };
  const name = folders.slice(0, first < 0 ? undefined : first).join("/") || basename(root);
  return { name, partitioned: first >= 0, whole: false };
}

export async function findDatasets(
  from: string,
  connection: Connection,
): Promise<{ datasets: Dataset[]; passedOver: string[] }> {
  const root = rootOf(from);
  const found = (await filesNamedBy(from, connection))
    .sort()
    .map((path) => ({ path, format: FORMATS.get(extname(path).toLowerCase()), ...nameOf(root, path) }));
  const known = found.flatMap(({ format, ...file }) => (format ? { ...file, format } : []));
  if (known.length === 0)
    throw InputError.at("--from", `names no file that ends in ${[...FORMATS.keys(), ".duckdb"].join(", ")}`);

  // orders.csv beside orders.parquet is another asset, and each then goes by its whole name.
  const datasets = [...groupBy(known, ({ name }) => name)].flatMap(([name, files]) => [
    ...groupBy(files, ({ path, whole }) => (whole && files.length > 1 ? name + extname(path) : name)),
  ]);
  return {
    datasets: datasets.map(([name, files]) => ({
      name,
      files,
      partitioned: files.some((file) => file.partitioned),
    })),
    passedOver: found.filter(({ format }) => !format).map(({ path }) => relative(root, path)),
  };
}

/** The arguments that name these files to a reader, which takes every path for a pattern. */
export function fileArguments(paths: string[], { partitioned }: Dataset): string {
  const patterns = paths.map((path) => literal(patternFor(path)));
  return `[${patterns.join(", ")}], hive_partitioning = ${partitioned}`;
}

export function patternFor(path: string): string {
  return path.replace(/[*?[]/g, "[$&]");
}
