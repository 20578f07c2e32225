import type { CatalogHistory } from "../../model/catalog/catalog-history.js";
import { type AttributeRef, parseAttributeRef } from "../../model/catalog/entry.js";
import type { Measure } from "../../model/catalog/measure.js";
import { required } from "../../model/collections.js";
import { nestedId } from "../../model/ids.js";
import { formatInstant } from "../../model/time.js";
import { type Fields, listIn } from "../../model/catalog/fields.js";
import type { Workspace } from "../catalog/workspace.js";

const LINK_LISTS = ["upstream", "alsoChecks", "assets", "addAssets", "removeAssets", "inputs", "outputs"];

function attributesIn(fields: Fields | null): AttributeRef[] {
  return listIn(fields ?? undefined, "attributes") as AttributeRef[];
}

/** The assets that must be loaded before these fields can be made readable. */
export function assetsBehind(fields: Fields | null): number[] {
  return attributesIn(fields).map((ref) => parseAttributeRef(ref).assetNo);
}

/** Stored fields as a user wrote them: with ids for links, and times as text. */
export function readable(fields: Fields, history: CatalogHistory, workspace: Workspace): object {
  const idOf = (no: unknown): string => required(history.entry(Number(no)), "a linked entry").id;
  const shown: Record<string, unknown> = { ...fields };
  for (const name of LINK_LISTS) if (fields[name]) shown[name] = listIn(fields, name).map(idOf);
  if (fields.parent) shown.parent = idOf(fields.parent);
  if (fields.attributes) shown.attributes = attributesIn(fields).map((ref) => attributeId(workspace, ref));
  if (fields.measures) {
    shown.measures = (shown.measures as Measure[]).map((measure) => ({
      ...measure,
      effectiveFrom: measure.effectiveFrom === null ? null : formatInstant(measure.effectiveFrom),
    }));
  }
  return shown;
}

function attributeId(workspace: Workspace, ref: AttributeRef): string {
  const { assetNo, attributeNo } = parseAttributeRef(ref);
  const { id, contents } = workspace.numbered(assetNo);
  const { name, parent } = required(contents.attributes[attributeNo], "a linked attribute");
  const column = contents.attributes[parent ?? -1];
  return nestedId(id, column ? { attribute: column.name, path: name } : { attribute: name });
}
