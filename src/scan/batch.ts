import { basename } from "node:path";
import { type Batch, noDiagnostics } from "../import/format.js";
import { groupBy } from "../model/collections.js";
import { fold } from "../model/ids.js";
import type { AssetInput, AttributeInput, CheckInput } from "../model/input/catalog.js";
import { formatInstant, type Instant } from "../model/time.js";
import type { ChecksFile } from "./checks-file.js";
import { describeCheck } from "./checks-schema.js";
import { attributeNamed } from "./plan.js";
import type { ScannedCheck, ScannedTable } from "./scan-table.js";
import { CheckError } from "./source.js";

export interface Scan {
  database: string;
  at: Instant;
  tables: ScannedTable[];
}

/** The run is all that its source knows, so each file is a source of its own, and retires only what it once listed. */
export function batchOf(file: ChecksFile, { database, at, tables }: Scan, named?: string): Batch {
  const source = named ?? `scan:${database}:${basename(file.name)}`;
  return {
    ...noDiagnostics(),
    warnings: tables.flatMap(({ warnings }) => warnings),
    file: file.name,
    run: {
      id: `${source}:${formatInstant(at)}`,
      source,
      at: formatInstant(at),
      complete: true,
      observed: {
        assets: tables.map(describeAsset),
        groups: [{ kind: "DATASTORE", id: database, assets: tables.map(({ id }) => id) }],
      },
      results: tables.flatMap(({ checks }) => checks.flatMap(({ results }) => results)),
      profiles: tables.flatMap(({ profiles }) => profiles),
    },
    locate: ([field, ...path]) => {
      if (field === "observed") return file.locate(path.slice(0, 2));
      return field === "id" || field === "source" ? "--source" : file.name;
    },
  };
}

function describeAsset({ id, asset, table, checks }: ScannedTable): AssetInput {
  const {
    table: _table,
    primaryKey: _primaryKey,
    profile: _profile,
    visibleRowsOnly: _visibleRowsOnly,
    attributes = [],
    ...fields
  } = asset;
  const found = table instanceof CheckError ? undefined : table;
  return {
    name: found?.name,
    kind: found?.kind,
    ...fields,
    id,
    checks: checks.filter(({ place }) => place.attribute === undefined).map(describe),
    attributes: merged([
      ...(found?.columns ?? []).map(({ attribute, dataType }) => ({ name: attribute, dataType })),
      ...attributes.map((attribute) => ({ ...attribute, name: attributeNamed(table, attribute.name) })),
      ...checks.flatMap(holderOf),
    ]),
  };
}

function describe({ check, place, groupBy }: ScannedCheck): CheckInput {
  return { ...describeCheck(check), key: place.check, type: check.type, groupBy };
}

function holderOf(check: ScannedCheck): AttributeInput[] {
  const { attribute, path } = check.place;
  if (attribute === undefined) return [];
  const checks = [describe(check)];
  return [{ name: attribute, ...(path === undefined ? { checks } : { keys: [{ name: path, checks }] }) }];
}

/** One entry for each name, with all that was said of it. */
function merged(attributes: AttributeInput[]): AttributeInput[] {
  return [...groupBy(attributes, ({ name }) => fold(name)).values()].map((said) => {
    const keys = said.flatMap(({ keys }) => keys ?? []) as AttributeInput[];
    return Object.assign({}, ...said.toReversed(), {
      checks: said.flatMap(({ checks }) => checks ?? []),
      keys: keys.length > 0 ? merged(keys) : undefined,
    }) as AttributeInput;
  });
}
