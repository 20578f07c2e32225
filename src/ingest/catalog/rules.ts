import type { CatalogHistory } from "../../model/catalog/catalog-history.js";
import { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { distinct, groupBy, isPresent, reachable } from "../../model/collections.js";
import type { Problem } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import { type Dimensional, inheritDimensional } from "../../model/catalog/settings.js";
import { type Group, ORGANIZATION } from "../../model/subjects.js";
import type { Instant } from "../../model/time.js";
import type { OpenEntry } from "./open-entry.js";
import type { CatalogPatch } from "./patches.js";
import { listIn, ROOT } from "../../model/catalog/fields.js";

// What must hold of the catalog as a write leaves it.

const MAX_DOMAIN_DEPTH = 50;

type Rule = (patch: CatalogPatch, catalog: CatalogAsOf) => Problem[];

export function brokenRules(patches: CatalogPatch[], history: CatalogHistory, times: Instant[]): Problem[] {
  for (const catalog of distinct(times).map((at) => new CatalogAsOf(history, at))) {
    const problems = patches
      .filter(({ item, fields }) => item === ROOT && fields)
      .flatMap((patch) => RULES.flatMap((rule) => rule(patch, catalog)));
    if (problems.length > 0) return problems;
  }
  return [];
}

const domainsFormATree: Rule = ({ entry, fields, path }, catalog) => {
  const group = fields?.parent ? catalog.group(entry.no) : undefined;
  if (!group) return [];
  const parents = (child: Group): Group[] => [catalog.parentOf(child)].filter(isPresent);
  const above = [...reachable(parents(group), parents)];
  const message = above.some(({ no }) => no === group.no)
    ? `would put "${group.id}" beneath itself; choose a parent that is not one of its subdomains`
    : above.length > MAX_DOMAIN_DEPTH && `would nest domains more than ${MAX_DOMAIN_DEPTH} deep`;
  return message ? [{ path: `${path}.parent`, message }] : [];
};

const oneDatastorePerAsset: Rule = ({ entry, fields, path }, catalog) => {
  const store = entry.kind === "DATASTORE" ? catalog.group(entry.no) : undefined;
  if (!store || store.removed) return [];
  const sent = new Set([...listIn(fields, "assets"), ...listIn(fields, "addAssets")]);
  const declared = new Set(store.declaredAssets.filter((no) => sent.has(no)));
  if (declared.size === 0) return [];
  return catalog
    .groups("DATASTORE")
    .filter((other) => other.no !== store.no)
    .flatMap((other) =>
      other.declaredAssets
        .filter((no) => declared.has(no))
        .map((no) => ({
          path: `${path}.${fields?.assets ? "assets" : "addAssets"}`,
          message: `"${catalog.asset(no)?.id}" is in the datastore "${other.id}" too; take it out of that one with removeAssets`,
        })),
    );
};

const bandsInOrder: Rule = ({ entry, fields, path }, { settings: { greenFrom, amberFrom } }) =>
  entry.kind === "SETTINGS" && amberFrom > greenFrom
    ? [
        {
          path: `${path}.${fields?.amberFrom === undefined ? "greenFrom" : "amberFrom"}`,
          message: `amberFrom (${amberFrom}) must not be above greenFrom (${greenFrom})`,
        },
      ]
    : [];

const someDimensionCounts: Rule = ({ entry, fields = {}, path }, catalog) => {
  const isWeightless = ({ weights }: Dimensional): boolean =>
    Object.values(weights).every((weight) => weight === 0);
  const mayMatter = entry.kind === "DATASTORE" || "dimensionWeights" in fields;
  if (!mayMatter) return [];
  const assets =
    entry.kind === "ASSET" ? [catalog.asset(entry.no)].filter(isPresent) : catalog.assetsOf(ORGANIZATION);
  const weightless =
    entry.kind === "SETTINGS" && isWeightless(inheritDimensional(catalog.settings))
      ? "every new asset"
      : assets.filter((asset) => isWeightless(catalog.dimensionalOf(asset))).map(({ id }) => `"${id}"`)[0];
  const message = `would leave ${weightless} with all dimension weights 0; keep at least one above 0`;
  return weightless
    ? [{ path: "dimensionWeights" in fields ? `${path}.dimensional.weights` : path, message }]
    : [];
};

const RULES = [domainsFormATree, oneDatastorePerAsset, bandsInOrder, someDimensionCounts];

/** The aliases in a write that lead somewhere else. */
export function takenAliases(patches: CatalogPatch[], history: CatalogHistory): Problem[] {
  const listing = groupBy(
    patches.filter(({ item, fields }) => item === ROOT && fields?.aliases),
    ({ entry }) => entry.no,
  );
  return patches.flatMap(({ entry, item, fields, path }) =>
    (listIn(fields, "aliases") as string[]).flatMap((alias, index) => {
      const attribute = item === ROOT ? undefined : history.holderOf("ATTRIBUTE", alias);
      const holder = item === ROOT ? history.find(entry.kind, alias) : attribute?.entry;
      const isOwn = holder?.no === entry.no && (!attribute || item === `#${attribute.held.attribute}`);
      if (!holder || isOwn) return [];
      const mutual = (item === ROOT ? listing.get(holder.no) : undefined)?.find((other) =>
        (listIn(other.fields, "aliases") as string[]).some((its) => fold(its) === fold(entry.id)),
      );
      if (mutual && fold(alias) === fold(holder.id)) {
        // Said once, at the older of the two, which is the one to keep.
        const message = mutualAliases(entry, mutual);
        return entry.no < holder.no ? [{ path: `${path}.aliases[${index}]`, message }] : [];
      }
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

function mutualAliases(kept: OpenEntry, { entry: other, path }: CatalogPatch): string {
  const isNew = other.revised.some(({ item, before }) => item === ROOT && before.length === 0);
  const ifSame =
    isNew || other.kind !== "ASSET"
      ? `keep this alias and remove the entry for "${other.id}" (${path})`
      : `remove both aliases and merge them with: assay rename ${other.id} ${kept.id}`;
  return `"${kept.id}" and "${other.id}" name each other as aliases. If they are the same, ${ifSame}. If they differ, remove both aliases`;
}
