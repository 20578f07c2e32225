import { matcherOf } from "../../model/catalog/pattern.js";
import { urnTypeOf } from "../../model/datahub.js";
import { fold } from "../../model/ids.js";
import type { Subject } from "../../model/subjects.js";
import type { RequestLoaders } from "../../reads/request-loaders.js";
import type { Entity } from "./view-options.js";

// Assay cannot ask a catalog which of a subject's names it knows, so it goes by what a key must look like.

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const PRODUCTION_URN = /,PROD(\)$|\),)/i;
/** A catalog's type of one of these names takes only the DataHub URNs of that type. */
const DATAHUB_TYPES = ["dataset", "dashboard", "chart", "datajob", "dataflow"];

/** Whether the key's field or type is called this, or ends in it as a word: `urn`, `datasetUrn`, `dataset_urn`. */
function isCalled({ key, keyType }: Entity, word: string): boolean {
  return [key, keyType].some((name) => fold(name.split(/_|(?<=[a-z])(?=[A-Z])/).at(-1) ?? "") === word);
}

/** Its id comes first, then the URNs of production, then the other aliases. */
function namesOf(subject: Subject, { catalog, subjects }: RequestLoaders): string[] {
  const { subjectKind: kind } = subject;
  // An attribute's former ids are left out: each starts with its asset's id, and would pass for that asset's URN.
  const aliases =
    kind === "ATTRIBUTE"
      ? catalog.history.aliasesOf(subject.asset.no, subject.no)
      : kind === "ASSET" || kind === "PIPELINE"
        ? subjects.aliasesOf(subject)
        : [];
  const rank = (alias: string): number => (PRODUCTION_URN.test(alias) ? 0 : 1);
  return [subject.id, ...aliases.toSorted((a, b) => rank(a) - rank(b))];
}

function fits(name: string, subject: Subject, entity: Entity, all: Entity[]): boolean {
  // Only as GraphQL would print it: 007 and 7 are different ids to Assay.
  if (entity.keyType === "Int") return String(Number(name) | 0) === name;
  if (isCalled(entity, "uuid")) return UUID.test(name);

  const isNestedId = name === subject.id && (entity.kind === "ATTRIBUTE" || entity.kind === "CHECK");
  if (isNestedId) return !isCalled(entity, "urn");
  const urnType = urnTypeOf(name);
  if (urnType === undefined) return !isCalled(entity, "urn") || /^urn:/i.test(name);
  const type = fold(entity.type);
  const isAnothers = all.some((other) => other.kind === entity.kind && fold(other.type) === urnType);
  return urnType === type || !(isAnothers || DATAHUB_TYPES.includes(type));
}

/** The id or alias that is the subject's key as an `entity`, one of `all` the catalog's types. */
export function catalogKeyOf(
  subject: Subject,
  loaders: RequestLoaders,
  { entity, all, keyLike }: { entity: Entity; all: Entity[]; keyLike: string },
): string | undefined {
  const matches = matcherOf({ field: "id", glob: fold(keyLike) });
  return namesOf(subject, loaders).find((name) => fits(name, subject, entity, all) && matches(fold(name)));
}
