import { type Description, edited, itemsOf, LINK_FIELDS, listIn } from "../../model/catalog/fields.js";
import { groupBy, required } from "../../model/collections.js";
import { CompleteListingRow, PartialListingRow, SourceValueRow } from "../../store/entities/source-value.js";
import {
  type ListingRange,
  partialListingsOfEntries,
  rangesOf,
  startOf,
} from "../../store/queries/listings.js";
import { replaceRows } from "../../store/queries/replace-rows.js";
import {
  deleteUnusedValues,
  digestOf,
  type FactSubject,
  saveSourceValues,
  type SourceValue,
  sourceValuesOf,
} from "../../store/queries/source-values.js";
import type { Sql } from "../../store/sql.js";
import { digestAt } from "../observed/listing-ranges.js";
import type { Renumbering } from "./renumbering.js";

/** Stores what the sources said of two assets as if they had said it of the target. */
export async function mergeListings(sql: Sql, renumbering: Renumbering): Promise<void> {
  const [from, to] = [renumbering.source.no, renumbering.target.no];
  const stored = await sourceValuesOf(sql, [from, to]);
  const fresh: SourceValue[] = [];
  const store = (value: SourceValue, body: object): string => {
    const digest = digestOf(value.kind, value.source, body);
    fresh.push({ ...value, entryNo: to, body, digest });
    return digest;
  };
  const values = new Map(stored.map((value) => [`${value.entryNo} ${value.digest}`, value]));
  /** The digest of what one run said of both. */
  const joined = (said: { entryNo: number; digest: string | null }[], at: number | null): string | null => {
    const [own, their] = [from, to].map((no) =>
      values.get(`${no} ${said.find(({ entryNo }) => entryNo === no)?.digest}`),
    );
    if (!own) return their?.digest ?? null;
    const body = together(
      renumbering.description(own.body as Description),
      their?.body as Description | undefined,
    );
    return store({ ...own, firstAt: at, lastAt: at }, body);
  };

  for (const value of stored.filter(({ entryNo, kind }) => entryNo === from && kind === "FACTS")) {
    store(
      value,
      (value.body as FactSubject[]).map((subject) => renumbering.subject(subject)),
    );
  }
  const partial = await partialListingsOfEntries(sql, [from, to]);
  const mergedPartial = [...groupBy(partial, ({ runNo, at }) => `${runNo} ${at}`).values()].map((ofRun) => {
    const first = required(ofRun[0], "a listing");
    return { ...first, entryNo: to, digest: joined(ofRun, first.at) };
  });
  const ranges = await rangesOf(sql, [from, to]);
  const mergedRanges = [...groupBy(ranges, ({ source }) => source).values()].flatMap((ofSource) => {
    const sides = [...groupBy(ofSource, ({ entryNo }) => entryNo)];
    const starts = ofSource.map((range): ListingRange => {
      const said = sides.map(([entryNo, own]) => ({ entryNo, digest: digestAt(own, startOf(range)) }));
      return { ...range, entryNo: to, digest: joined(said, null) };
    });
    const changes = starts.filter(({ digest }, index) => digest !== (starts[index - 1]?.digest ?? null));
    return changes.map((range, index) => ({ ...range, validTo: changes[index + 1]?.validFrom }));
  });

  await saveSourceValues(sql, fresh);
  await replaceRows(sql, PartialListingRow, partial, mergedPartial);
  await replaceRows(sql, CompleteListingRow, ranges, mergedRanges);
  await replaceRows(
    sql,
    SourceValueRow,
    stored.filter(({ entryNo }) => entryNo === from),
    [],
  );
  await deleteUnusedValues(sql, [to]);
}

/** Lists add up, and otherwise the target's values stand. An item is removed only if neither has it. */
function together(own: Description, their: Description = {}): Description {
  const both = { ...own, ...their };
  for (const [item, fields] of itemsOf(own)) {
    const other = their[item];
    if (!other) continue;
    const lists = [...LINK_FIELDS, "aliases"].filter((name) => fields[name] && other[name]);
    both[item] = {
      ...fields,
      ...other,
      ...Object.fromEntries(
        lists.map((name) => [name, edited(listIn(other, name), listIn(fields, name), [])]),
      ),
      removed: fields.removed && other.removed,
    };
  }
  return both;
}
