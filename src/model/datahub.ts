import { parseNestedId, type Place } from "./ids.js";

const DATASET_URN = /^urn:li:dataset:\(urn:li:dataPlatform:[^,]+,([^,]+),\w+\)$/i;
const FIELD_URN = /^(urn:li:schemaField:\((urn:li:dataset:\([^,]+,[^,]+,\w+\)),(.+?)\))(@[^#@]+)?$/i;

/** DataHub escapes brackets and commas, and leaves any other % as it is. */
const ESCAPED = /%(28|29|2C)/gi;
/** As in `[version=2.0].[type=struct].address.[type=string].zip`. */
const PATH_ANNOTATION = /\[(version|key|type)=[^[\]]*\]\.?/g;

function decode(part: string): string {
  return part.replace(ESCAPED, decodeURIComponent);
}

/** The kind of entity that a DataHub URN names, in lower case, such as `dataset`. */
export function urnTypeOf(id: string): string | undefined {
  return /^urn:li:(\w+):/i.exec(id)?.[1]?.toLowerCase();
}

/** The name inside a DataHub dataset URN, whatever its platform and environment. */
export function datasetNameIn(id: string): string | undefined {
  const [, name] = DATASET_URN.exec(id) ?? [];
  return name && decode(name);
}

/** A DataHub field URN, alone or as the start of a check's id. `places` are what it may mean, the likeliest first. */
export function parseFieldUrn(id: string): { urn: string; dataset: string; places: Place[] } | undefined {
  const [, urn, dataset, fieldPath, suffix = ""] = FIELD_URN.exec(id) ?? [];
  if (!urn || !dataset || !fieldPath) return undefined;
  const check = parseNestedId(`field${suffix}`)?.place.check;
  const name = decode(fieldPath).replace(PATH_ANNOTATION, "");
  const places: Place[] = [{ attribute: name, check }];
  // A dot may be part of a column's name, or lead to a key inside the column.
  const dot = name.indexOf(".");
  if (dot >= 0) places.push({ attribute: name.slice(0, dot), path: name.slice(dot + 1), check });
  return { urn, dataset, places };
}
