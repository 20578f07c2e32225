import { type Contents, type Entry, SETTINGS_ID } from "../../model/catalog/entry.js";
import { type Declarations, extend, type Fields, ROOT, normalized } from "../../model/catalog/fields.js";
import type { Timeline } from "../../model/catalog/timeline.js";
import { compare, distinct, groupBy, isPresent, required } from "../../model/collections.js";
import type { TimeRange } from "../entities/columns.js";
import * as tables from "./tables.js";
import type { EntryRows, HistoryTables, Table } from "./tables.js";
import type { Json } from "../../model/vocabulary.js";

export function entryFrom(rows: EntryRows): Entry {
  const { no, kind, catalogRevision, sources } = required(rows.of(tables.ENTRIES)[0], "the row of an entry");
  const own = tables.TABLES_OF[kind];
  const aliases = rows
    .of(tables.ALIASES)
    .toSorted((a, b) => a.position - b.position)
    .map(({ alias, revision, attributeNo, leftBy, toolId, until }) => ({
      alias,
      revision,
      attribute: attributeNo ?? undefined,
      leftBy: leftBy ?? undefined,
      toolId: toolId ?? undefined,
      until: until ?? undefined,
    }));
  const reads = distinct(rows.of(tables.CHECKED_ASSETS).map(({ otherNo }) => otherNo)).filter(
    (other) => other !== no,
  );
  const id = own.subject ? rows.of(own.subject)[0]?.id : SETTINGS_ID;
  const head = { versions: timelineOf(own, (table) => rows.of(table)), aliases, sources, reads };
  return { no, kind, id, revision: catalogRevision, head } as Entry;
}

export function contentsFrom(rows: EntryRows): Contents {
  const attributeVersions = timelinesBy("attributeNo", tables.ATTRIBUTE_HISTORY, rows);
  const checkVersions = timelinesBy("checkNo", tables.CHECK_HISTORY, rows);
  const contents: Contents = { attributes: [], checks: [] };
  for (const { no, name, formerNames, parentNo } of rows.of(tables.ATTRIBUTES)) {
    contents.attributes[no] = {
      name,
      formerNames: formerNames ?? undefined,
      parent: parentNo ?? undefined,
      versions: attributeVersions(no),
    };
  }
  for (const { no, key, attributeNo } of rows.of(tables.CHECKS)) {
    contents.checks[no] = { key, attribute: attributeNo ?? undefined, versions: checkVersions(no) };
  }
  const mutes = rows.of(tables.MUTES).toSorted((a, b) => a.since - b.since);
  for (const { checkNo, since, until, reason, by, plannedUntil, endedBy } of mutes) {
    const check = required(contents.checks[checkNo], "the check of a mute");
    (check.mutes ??= []).push({ since, until, reason, by, plannedUntil, endedBy });
  }
  return contents;
}

export function declarationsFrom(rows: EntryRows): Declarations {
  const [entry] = rows.of(tables.ENTRIES);
  const found: Declarations = {
    timelines: {},
    foundedAt: entry?.foundedAt ?? undefined,
    mentioned: {},
    drafts: {},
  };
  for (const { item, validFrom, fields } of oldestFirst(rows.of(tables.DECLARATIONS))) {
    (found.timelines[item] ??= []).push({ ...fields, from: validFrom });
  }
  if (isPresent(entry?.mentionedAt)) found.mentioned[ROOT] = entry.mentionedAt;
  for (const { no, mentionedAt } of rows.of(tables.ATTRIBUTES)) {
    if (mentionedAt !== null) found.mentioned[`#${no}`] = mentionedAt;
  }
  for (const { no, startsAsDraft } of rows.of(tables.CHECKS))
    if (startsAsDraft) found.drafts[`@${no}`] = true;
  return found;
}

function timelinesBy(
  property: string,
  history: HistoryTables,
  rows: EntryRows,
): (no: number) => Timeline<Fields> {
  const byItem = new Map(
    [history.versions, ...history.links].map((table) => [
      table,
      groupBy(rows.of(table), (row) => Reflect.get(row, property) as number),
    ]),
  );
  return (no) => timelineOf(history, (table) => byItem.get(table)?.get(no) ?? []);
}

function timelineOf(
  { versions, links }: HistoryTables,
  rowsIn: (table: Table<TimeRange>) => TimeRange[],
): Timeline<Fields> {
  const timeline: Timeline<Fields> = [];
  for (const row of oldestFirst(rowsIn(versions))) {
    const holds = ({ validFrom, validTo }: TimeRange): boolean =>
      validFrom <= row.validFrom && row.validFrom < (validTo ?? Infinity);
    const fields = fieldsOf(row, versions.owner);
    for (const table of links) Object.assign(fields, table.fieldsOf(rowsIn(table).filter(holds)));
    extend(timeline, row.validFrom, normalized(fields));
  }
  return timeline;
}

const NOT_FIELDS = new Set(["validFrom", "validTo", "attributeNo", "checkNo"]);

/** A column that is null, or a `removed` that is false, is a field that was not given. */
function fieldsOf(row: object, owner: string): Fields {
  const fields: Fields = {};
  for (const path in row) {
    const value = (row as Fields)[path];
    if (value === null || path === owner || NOT_FIELDS.has(path) || (path === "removed" && !value)) continue;
    const [name = path, inner] = path.split(".");
    fields[name] = inner ? ({ ...(fields[name] as Fields), [inner]: value } as Json) : value;
  }
  return fields;
}

function oldestFirst<Row extends TimeRange>(rows: Row[]): Row[] {
  return rows.toSorted((a, b) => compare(a.validFrom, b.validFrom));
}
