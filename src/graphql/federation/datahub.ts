import { nestedId } from "../../model/ids.js";
import { andThen, type MaybePromise } from "../../model/maybe-promise.js";
import type { Asset, Attribute, Subject, SubjectRef } from "../../model/subjects.js";
import type { Subjects } from "../../loading/subjects.js";

const DATASET_URN = /^urn:li:dataset:\(urn:li:dataPlatform:[^,]+,([^,]+),\w+\)$/i;
const FIELD_URN = /^urn:li:schemaField:\((urn:li:dataset:\([^,]+,[^,]+,\w+\)),(.+)\)$/i;

/** DataHub escapes brackets and commas, and leaves any other % as it is. */
const ESCAPED = /%(28|29|2C)/gi;
/** As in `[version=2.0].[type=struct].address.[type=string].zip`. */
const PATH_ANNOTATION = /\[(version|key|type)=[^[\]]*\]\.?/g;

function decode(part: string): string {
  return part.replace(ESCAPED, decodeURIComponent);
}

function datasetAt(subjects: Subjects, urn: string): Asset | undefined {
  const [, name] = DATASET_URN.exec(urn) ?? [];
  return name === undefined ? undefined : subjects.asset(decode(name));
}

function fieldAt(subjects: Subjects, urn: string): MaybePromise<Attribute | undefined> {
  const [, dataset, fieldPath] = FIELD_URN.exec(urn) ?? [];
  if (!dataset || !fieldPath) return undefined;
  const asset = subjects.asset(dataset) ?? datasetAt(subjects, dataset);
  if (!asset) return undefined;

  const name = decode(fieldPath).replace(PATH_ANNOTATION, "");
  const dot = name.indexOf(".");
  // A dot may be part of a column's name, or lead to a key inside the column.
  return andThen(subjects.attributeNamed(asset, name), (column) => {
    if (column || dot < 0) return column;
    const place = { attribute: name.slice(0, dot), path: name.slice(dot + 1) };
    return subjects.attribute(nestedId(asset.id, place));
  });
}

/** What is named inside a DataHub dataset or field URN, whatever its platform and environment. */
export function findByUrn(subjects: Subjects, { kind, id }: SubjectRef): MaybePromise<Subject | undefined> {
  if (kind === "ASSET") return datasetAt(subjects, id);
  return kind === "ATTRIBUTE" ? fieldAt(subjects, id) : undefined;
}
