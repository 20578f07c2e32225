import { mapAssetIds } from "../../import/prefix-map.js";
import { holdersOfToolIds } from "../../ingest/rename/moves.js";
import type { CatalogAsOf } from "../../model/catalog/catalog-as-of.js";
import { distinct, groupBy } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { ValidAsset, ValidGroup } from "../../model/input/catalog.js";
import type { ValidRun } from "../../model/input/run.js";

interface Node {
  id: string;
  toolId: string;
  /** The id of the asset that production has for it. */
  storedId: string | undefined;
}

/** Gives each node of a tool, such as a dbt model, the id that it has in production. */
export function alignAssets(runs: readonly ValidRun[], catalog: CatalogAsOf): ValidRun[] {
  const ids = productionIds(runs.flatMap((run) => nodesOf(run, catalog)));
  const apply = (id: string): string => ids.get(fold(id)) ?? id;
  return runs.map((run) => {
    if (ids.size === 0) return run;
    const groups = run.observed?.groups && inStoredDatastores(run.observed.groups, ids, catalog);
    const { observed, ...mapped } = mapAssetIds(
      { ...run, observed: run.observed && { ...run.observed, groups } },
      { apply },
    );
    return {
      ...mapped,
      observed: observed && { ...observed, assets: observed.assets && joined(observed.assets) },
    };
  });
}

function nodesOf({ observed, source }: ValidRun, { history }: CatalogAsOf): Node[] {
  if (!observed?.assets?.some(({ toolId }) => toolId)) return [];
  const holders = holdersOfToolIds(history.ofSource(source ?? ""));
  return observed.assets.flatMap(({ id, toolId }) =>
    toolId ? { id, toolId, storedId: (holders.get(fold(toolId)) ?? history.find("ASSET", toolId))?.id } : [],
  );
}

const schemaOf = (id: string): string => id.slice(0, id.lastIndexOf(".") + 1);

/** By folded id, for those that differ. A new node goes to the schema that all the others of its own went to. */
function productionIds(nodes: Node[]): Map<string, string> {
  const ids = new Map(nodes.flatMap(({ id, storedId }) => (storedId ? [[fold(id), storedId] as const] : [])));
  const taken = new Set([...ids.values(), ...nodes.map(({ id }) => id)].map(fold));
  const tables = nodes.filter(({ id, toolId, storedId }) => id !== toolId && storedId !== toolId);
  for (const neighbours of groupBy(tables, ({ id }) => fold(schemaOf(id))).values()) {
    const [schema, ...others] = distinct(
      neighbours.flatMap(({ storedId }) => (storedId ? schemaOf(storedId) : [])),
    );
    if (schema === undefined || others.length > 0) continue;
    for (const { id } of neighbours) {
      const wanted = schema + id.slice(schemaOf(id).length);
      if (ids.has(fold(id)) || taken.has(fold(wanted))) continue;
      ids.set(fold(id), wanted);
      taken.add(fold(wanted));
    }
  }
  return new Map([...ids].filter(([id, stored]) => id !== fold(stored)));
}

/** A branch may be built in another database, and a datastore passes settings on to its assets. */
function inStoredDatastores(
  groups: ValidGroup[],
  ids: Map<string, string>,
  catalog: CatalogAsOf,
): ValidGroup[] {
  const storedDatastore = (id: string): string | undefined => {
    const entry = catalog.history.find("ASSET", ids.get(fold(id)) ?? id);
    const asset = entry && catalog.asset(entry.no);
    return asset && catalog.datastoreOf(asset)?.id;
  };
  const isListing = ({ kind, assets }: ValidGroup): boolean =>
    kind === "DATASTORE" && Boolean(assets?.length);
  const members = groups.filter(isListing).flatMap((group) => {
    const assets = group.assets ?? [];
    const usual = assets
      .filter((id) => ids.has(fold(id)))
      .map(storedDatastore)
      .find(Boolean);
    return assets.map((asset) => ({
      group,
      asset,
      id: (ids.has(fold(asset)) && (storedDatastore(asset) ?? usual)) || group.id,
    }));
  });
  const datastores = [...groupBy(members, ({ id }) => fold(id)).values()].flatMap((own) =>
    own.slice(0, 1).map(({ group, id }) => ({ ...group, id, assets: own.map(({ asset }) => asset) })),
  );
  return [...groups.filter((group) => !isListing(group)), ...datastores];
}

/** A table that is both built and read as a source is two tables in a branch, and one again here. The built one describes it. */
function joined(assets: ValidAsset[]): ValidAsset[] {
  return [...groupBy(assets, ({ id }) => fold(id)).values()].flatMap((same) => {
    const main = same.find(({ toolId }) => !toolId?.startsWith("source.")) ?? same[0];
    if (!main || same.length === 1) return same;
    const attributes = groupBy(
      [main, ...same.filter((one) => one !== main)].flatMap((one) => one.attributes ?? []),
      ({ name }) => fold(name),
    );
    return {
      ...main,
      aliases: distinct(same.flatMap(({ aliases }) => aliases ?? [])),
      upstream: distinct(same.flatMap(({ upstream }) => upstream ?? [])).filter(
        (id) => fold(id) !== fold(main.id),
      ),
      checks: same.flatMap(({ checks }) => checks ?? []),
      attributes: [...attributes.values()].flatMap((said) =>
        said.slice(0, 1).map((first) => ({ ...first, checks: said.flatMap(({ checks }) => checks ?? []) })),
      ),
    };
  });
}
