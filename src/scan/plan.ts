import type { Locate } from "../import/places.js";
import { distinct, groupBy } from "../model/collections.js";
import { InputError, type Problem } from "../model/errors.js";
import { fold, localId, type Place } from "../model/ids.js";
import { measureOf } from "./check-types.js";
import type { ChecksFile } from "./checks-file.js";
import type { AnyCheck, FileAsset } from "./checks-schema.js";
import { contractMeasureOf } from "./contract/measures.js";
import type { CheckMeasure, Measure } from "./measure.js";
import { advancedProfile, essentialProfile, type Profile } from "./profiles.js";
import { otherSideOf } from "./reconciliation.js";
import { attempt, CheckError, type Session, type Source } from "./source.js";
import { type Column, findColumn, partsOf, readableColumns, type Table, targetOf } from "./tables.js";

export interface PlannedCheck {
  check: AnyCheck;
  place: Place & { check: string };
  groupBy: string | undefined;
  /** The default id of the table that it is reconciled with, if that exists. */
  reconciledWith?: string;
  /** Absent for a check that is not to run. */
  measure: CheckMeasure | CheckError | undefined;
  locate: Locate;
}

export interface PlannedTable {
  id: string;
  asset: FileAsset;
  table: Table | CheckError;
  checks: PlannedCheck[];
  profiles: { column: Column; essential: Measure<Profile>; advanced?: Measure<Partial<Profile>> }[];
  locate: Locate;
}

export interface Plan {
  database: string;
  tables: PlannedTable[];
}

/** Turns the file into SQL. It reads the database's catalog and none of its rows. */
export function planScan(source: Source, file: ChecksFile): Promise<Plan> {
  return source.snapshot(async () => {
    const session = await source.session();
    const tables: PlannedTable[] = [];
    for (const [index, asset] of file.assets.entries()) {
      tables.push(await planTable(source, session, asset, (path) => file.locate(["assets", index, ...path])));
    }
    const problems = [
      ...repeats(tables, ({ id }) => id, "merge the two, or give this one an id of its own"),
      ...tables.flatMap(({ checks }) =>
        repeats(checks, ({ place }) => localId(place), "give this one a key of its own"),
      ),
    ];
    if (problems.length > 0) throw new InputError(problems);
    return { database: session.database, tables: withAlsoChecks(session, tables) };
  });
}

export async function planTable(
  source: Source,
  session: Session,
  asset: FileAsset,
  locate: Locate,
): Promise<PlannedTable> {
  const checks: AnyCheck[] = asset.checks ?? [];
  const found = new Map<string, Table | CheckError>();
  for (const name of new Set([asset.table, ...checks.flatMap((check) => otherTableOf(check) ?? [])]))
    found.set(name, await attempt(() => source.findTable(name)));
  const tableNamed = (name: string): Table => {
    const table = found.get(name);
    if (!table || table instanceof CheckError) throw table;
    return table;
  };

  const table = await attempt(() => {
    const own = tableNamed(asset.table);
    return { ...own, primaryKey: asset.primaryKey ?? own.primaryKey };
  });
  const measure = (check: AnyCheck, own: Table): CheckMeasure =>
    "terms" in check ? contractMeasureOf(check, own, tableNamed) : measureOf(check, own, tableNamed);
  const planned: PlannedCheck[] = [];
  for (const [index, check] of checks.entries()) {
    const runs = (check.state ?? "ACTIVE") === "ACTIVE";
    // Freshness is read from a column, and is about the table.
    const { column, path } = check.type === "freshness" ? { column: undefined, path: undefined } : check;
    const other = check.type === "reconciliation" ? found.get(otherSideOf(check).table) : undefined;
    planned.push({
      check,
      reconciledWith: other && !(other instanceof CheckError) ? idOf(session, other, "") : undefined,
      place: { attribute: column && attributeNamed(table, column), path, check: check.key ?? check.type },
      groupBy: check.groupBy && attributeNamed(table, check.groupBy),
      measure: runs ? await attempt(() => measure(check, tableNamed(asset.table))) : undefined,
      locate: (inner) => locate(["checks", index, ...inner]),
    });
  }
  const profiled = table instanceof CheckError || asset.profile === "none" ? [] : readableColumns(table);
  const profiles = profiled.map((column) => ({
    column,
    essential: essentialProfile(column),
    advanced: asset.profile === "advanced" ? advancedProfile(column) : undefined,
  }));
  return {
    id: asset.id ?? idOf(session, table, asset.table),
    asset,
    table,
    checks: planned,
    profiles,
    locate,
  };
}

function otherTableOf(check: AnyCheck): string | undefined {
  if (check.type === "relationship") return targetOf(check.to).table;
  return check.type === "reconciliation" ? otherSideOf(check).table : undefined;
}

/** A reconciliation checks the other table too, under each id that the file gives it. */
function withAlsoChecks(session: Session, tables: PlannedTable[]): PlannedTable[] {
  const byDefaultId = groupBy(tables, ({ table, asset }) => idOf(session, table, asset.table));
  return tables.map((table) => ({
    ...table,
    checks: table.checks.map((planned) => {
      const { check, reconciledWith } = planned;
      if (reconciledWith === undefined) return planned;
      const others = byDefaultId.get(reconciledWith)?.map(({ id }) => id) ?? [reconciledWith];
      const alsoChecks = distinct([...(check.alsoChecks ?? []), ...others.filter((id) => id !== table.id)]);
      return { ...planned, check: { ...check, alsoChecks } };
    }),
  }));
}

export function measuresOf({ checks, profiles }: PlannedTable): Measure[] {
  return [
    ...checks.flatMap(({ measure }) => (!measure || measure instanceof CheckError ? [] : measure)),
    ...profiles.map(({ essential }) => essential),
    ...profiles.flatMap(({ advanced }) => advanced ?? []),
  ];
}

export function attributeNamed(table: Table | CheckError, written: string): string {
  const column = table instanceof CheckError ? undefined : findColumn(table, written);
  return column?.attribute ?? (partsOf(written).join(".") || written);
}

/** A table that has gone keeps the id it had, so that its checks show the error. */
function idOf({ database, schema }: Session, table: Table | CheckError, written: string): string {
  const parts =
    table instanceof CheckError ? partsOf(written) : [table.database ?? database, table.schema, table.name];
  return [parts.at(-3) ?? database, ...[schema, ...parts].slice(-2)].filter(Boolean).join(".");
}

function repeats<Item extends { locate: Locate }>(
  items: Item[],
  idOf: (item: Item) => string,
  fix: string,
): Problem[] {
  const firsts = new Map<string, Item>();
  return items.flatMap((item) => {
    const first = firsts.get(fold(idOf(item)));
    if (first) return { path: item.locate([]), message: `has the same id as ${first.locate([])}; ${fix}` };
    firsts.set(fold(idOf(item)), item);
    return [];
  });
}
