import type { z } from "zod";
import type { Diagnostics } from "./format.js";
import { locateIssues, type Locate } from "./places.js";
import { isRecord, looseName } from "./values.js";
import type { ParsedDocument } from "./yaml-documents.js";

// Steps into a document without losing track of the place in its file.

function partOf({ locate }: ParsedDocument, key: string | number, value: unknown): ParsedDocument {
  return { value, locate: (path) => locate([key, ...path]) };
}

export function memberOf(document: ParsedDocument, key: string): ParsedDocument {
  return partOf(document, key, isRecord(document.value) ? document.value[key] : undefined);
}

/** The items of a list or the members of an object. */
export function childrenOf(document: ParsedDocument): ParsedDocument[] {
  const { value } = document;
  if (Array.isArray(value)) return value.map((item, index) => partOf(document, index, item));
  return isRecord(value) ? Object.keys(value).map((key) => memberOf(document, key)) : [];
}

/** The items of a list, or else the document itself. */
export function itemsOf(document: ParsedDocument): ParsedDocument[] {
  return Array.isArray(document.value) ? childrenOf(document) : [document];
}

/** The records that fit the schema. The others are noted as invalid. */
export function readRecords<Shape>(
  documents: readonly ParsedDocument[],
  schema: z.ZodType<Shape>,
  { invalid }: Pick<Diagnostics, "invalid">,
): { record: Shape; locate: Locate }[] {
  return documents.flatMap(({ value, locate }) => {
    const { success, data, error } = schema.safeParse(value);
    if (success) return [{ record: data, locate }];
    invalid.push(...locateIssues(error, locate));
    return [];
  });
}

/** A member, however its name is cased or separated. */
export function fieldOf(document: ParsedDocument, field: string): ParsedDocument {
  const keys = isRecord(document.value) ? Object.keys(document.value) : [];
  return memberOf(document, keys.find((key) => looseName(key) === looseName(field)) ?? field);
}

export function itemsUnder(document: ParsedDocument, field: string): ParsedDocument[] {
  const list = fieldOf(document, field);
  if (Array.isArray(list.value)) return childrenOf(list);
  // A lone word counts as a list of one, and must then be refused as an item.
  return list.value == null || isRecord(list.value) ? [] : [list];
}
