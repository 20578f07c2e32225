import type { Catalog } from "../../model/catalog/catalog.js";
import { Estate } from "../../model/catalog/estate.js";
import { distinct, isPresent, reachable } from "../../model/collections.js";
import type { Problem } from "../../model/errors.js";
import { type Dimensional, inheritDimensional } from "../../model/catalog/settings.js";
import { type Group, ORGANIZATION } from "../../model/subjects.js";
import type { Instant } from "../../model/time.js";
import type { Remark } from "./describe.js";
import { listIn, ROOT } from "./ledger.js";

// What must hold of the catalog as a write leaves it.

const MAX_DOMAIN_DEPTH = 50;

type Rule = (remark: Remark, estate: Estate) => Problem[];

export function brokenRules(remarks: Remark[], catalog: Catalog, times: Instant[]): Problem[] {
  for (const estate of distinct(times).map((at) => new Estate(catalog, at))) {
    const problems = remarks
      .filter(({ item, patch }) => item === ROOT && patch)
      .flatMap((remark) => RULES.flatMap((rule) => rule(remark, estate)));
    if (problems.length > 0) return problems;
  }
  return [];
}

const domainsFormATree: Rule = ({ entry, patch, path }, estate) => {
  const group = patch?.parent ? estate.group(entry.no) : undefined;
  if (!group) return [];
  const parents = (child: Group): Group[] => [estate.parentOf(child)].filter(isPresent);
  const above = [...reachable(parents(group), parents)];
  const message = above.some(({ no }) => no === group.no)
    ? `would put "${group.id}" beneath itself; choose a parent that is not one of its subdomains`
    : above.length > MAX_DOMAIN_DEPTH && `would nest domains more than ${MAX_DOMAIN_DEPTH} deep`;
  return message ? [{ path: `${path}.parent`, message }] : [];
};

const oneDatastorePerAsset: Rule = ({ entry, patch, path }, estate) => {
  const store = entry.kind === "DATASTORE" ? estate.group(entry.no) : undefined;
  if (!store || store.removed) return [];
  const sent = new Set([...listIn(patch, "assets"), ...listIn(patch, "addAssets")]);
  const declared = new Set(store.declaredAssets.filter((no) => sent.has(no)));
  if (declared.size === 0) return [];
  return estate
    .groups("DATASTORE")
    .filter((other) => other.no !== store.no)
    .flatMap((other) =>
      other.declaredAssets
        .filter((no) => declared.has(no))
        .map((no) => ({
          path: `${path}.${patch?.assets ? "assets" : "addAssets"}`,
          message: `"${estate.asset(no)?.id}" is in the datastore "${other.id}" too; take it out of that one with removeAssets`,
        })),
    );
};

const bandsInOrder: Rule = ({ entry, patch, path }, { settings: { greenFrom, amberFrom } }) =>
  entry.kind === "SETTINGS" && amberFrom > greenFrom
    ? [
        {
          path: `${path}.${patch?.amberFrom === undefined ? "greenFrom" : "amberFrom"}`,
          message: `amberFrom (${amberFrom}) must not be above greenFrom (${greenFrom})`,
        },
      ]
    : [];

const someDimensionCounts: Rule = ({ entry, patch = {}, path }, estate) => {
  const isWeightless = ({ weights }: Dimensional): boolean =>
    Object.values(weights).every((weight) => weight === 0);
  const mayMatter = entry.kind === "DATASTORE" || "dimensionWeights" in patch;
  if (!mayMatter) return [];
  const assets =
    entry.kind === "ASSET" ? [estate.asset(entry.no)].filter(isPresent) : estate.assetsOf(ORGANIZATION);
  const weightless =
    entry.kind === "SETTINGS" && isWeightless(inheritDimensional(estate.settings))
      ? "every new asset"
      : assets.filter((asset) => isWeightless(estate.dimensionalOf(asset))).map(({ id }) => `"${id}"`)[0];
  const message = `would leave ${weightless} with all dimension weights 0; keep at least one above 0`;
  return weightless
    ? [{ path: "dimensionWeights" in patch ? `${path}.dimensional.weights` : path, message }]
    : [];
};

const RULES = [domainsFormATree, oneDatastorePerAsset, bandsInOrder, someDimensionCounts];

/** The aliases in a write that lead somewhere else. */
export function takenAliases(remarks: Remark[], catalog: Catalog): Problem[] {
  return remarks.flatMap(({ entry, item, patch, path }) =>
    (listIn(patch, "aliases") as string[]).flatMap((alias, index) => {
      const attribute = item === ROOT ? undefined : catalog.holderOf("ATTRIBUTE", alias);
      const holder = item === ROOT ? catalog.find(entry.kind, alias) : attribute?.entry;
      const isOwn = holder?.no === entry.no && (!attribute || item === `#${attribute.held.attribute}`);
      if (!holder || isOwn) return [];
      const named = `${attribute ? "an attribute of " : ""}"${holder.id}"`;
      return [
        {
          path: `${path}.aliases[${index}]`,
          message: `"${alias}" already names ${named}; use another alias`,
        },
      ];
    }),
  );
}
