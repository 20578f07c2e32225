import type { Contents, Entry } from "../../model/catalog/entry.js";
import {
  type Declarations,
  type Fields,
  itemsOf,
  ROOT,
  type SourceSummary,
  without,
} from "../../model/catalog/fields.js";
import type { Timeline } from "../../model/catalog/timeline.js";
import type { TimeRange } from "../entities/columns.js";
import * as tables from "./tables.js";
import { EntryRows, type HistoryTables, type LinkTable, type Table } from "./tables.js";

export interface WholeEntry {
  entry: Entry;
  contents: Contents;
  declarations: Declarations;
  summary: SourceSummary;
}

export function toRows({ entry, contents, declarations, summary }: WholeEntry): EntryRows {
  const { no: entryNo, kind, id, revision, head } = entry;
  const { foundedAt, mentioned, drafts } = declarations;
  const rows = new EntryRows();
  const add = <Row extends object>(table: Table<Row>, row: Partial<Row>): void =>
    void rows.of<object>(table).push({ ...row, [table.owner]: entryNo });

  const addHistory = ({ versions, links }: HistoryTables, timeline: Timeline<object>, key = {}): void => {
    timeline.forEach((version, index) =>
      add<object>(versions, { removed: false, ...version, ...key, ...rangeOf(timeline, index) }),
    );
    for (const table of links) for (const row of linkRows(table, timeline)) add(table, { ...row, ...key });
  };

  const own = tables.TABLES_OF[kind];
  const { sources = [], aliases = [] } = head;
  const mentionedAt = mentioned[ROOT];
  add(tables.ENTRIES, {
    kind,
    revision,
    catalogRevision: revision,
    foundedAt,
    mentionedAt,
    sources,
    ...summary,
  });
  if (own.subject) add<object>(own.subject, { kind, id });
  addHistory(own, head.versions);
  aliases.forEach(({ attribute, ...held }, position) =>
    add(tables.ALIASES, { ...held, position, attributeNo: attribute }),
  );
  contents.attributes.forEach(({ name, formerNames, parent, versions }, no) => {
    add(tables.ATTRIBUTES, { no, name, formerNames, parentNo: parent, mentionedAt: mentioned[`#${no}`] });
    addHistory(tables.ATTRIBUTE_HISTORY, versions, { attributeNo: no });
  });
  contents.checks.forEach(({ key, attribute, versions, mutes = [] }, no) => {
    add(tables.CHECKS, { no, key, attributeNo: attribute, startsAsDraft: drafts[`@${no}`] ?? false });
    addHistory(tables.CHECK_HISTORY, versions, { checkNo: no });
    for (const mute of mutes) add(tables.MUTES, { ...mute, checkNo: no });
  });
  for (const [item, timeline] of itemsOf(declarations.timelines)) {
    timeline.forEach((version, index) =>
      add(tables.DECLARATIONS, { item, fields: without(version, "from"), ...rangeOf(timeline, index) }),
    );
  }
  return rows;
}

function rangeOf(timeline: Timeline<object>, index: number): Partial<TimeRange> {
  return { validFrom: timeline[index]?.from, validTo: timeline[index + 1]?.from };
}

/** A member that stays from one version to the next keeps its row. */
function linkRows(table: LinkTable, timeline: Timeline<object>): Partial<TimeRange>[] {
  const ended: Partial<TimeRange>[] = [];
  let open = new Map<string, Partial<TimeRange>>();
  for (const version of timeline) {
    const stillOpen = new Map<string, Partial<TimeRange>>();
    for (const member of table.rowsOf(version as Fields)) {
      const key = JSON.stringify(member);
      stillOpen.set(key, open.get(key) ?? { ...member, validFrom: version.from });
    }
    for (const [key, row] of open) if (!stillOpen.has(key)) ended.push({ ...row, validTo: version.from });
    open = stillOpen;
  }
  return ended.concat([...open.values()]);
}
