import { InputError, type Problem } from "../model/errors.js";
import { encodePart, fold, localId, parseNestedId } from "../model/ids.js";
import type { CatalogInput } from "../model/input/catalog.js";

const FLAG = "--map-prefix";

interface Rule {
  from: string[];
  to: string;
  used: boolean;
}

/** The values of `--map-prefix`. An id is rewritten once, by the longest prefix that fits, so two can be swapped. */
export class PrefixMap {
  readonly #rules: Rule[];

  constructor(pairs: readonly string[]) {
    const rules = new Map<string, Rule>();
    for (const pair of pairs) {
      const sides = pair.split("=").map((side) => side.trim().replace(/\.$/, ""));
      const [from = "", to = ""] = sides;
      if (sides.length !== 2 || sides.some((side) => side.split(".").includes(""))) {
        throw InputError.at(FLAG, `"${pair}" must be from=to, such as dw.blue=dw.sales`);
      }
      if (fold(rules.get(fold(from))?.to ?? to) !== fold(to)) {
        throw InputError.at(FLAG, `maps ${from} twice; keep one`);
      }
      rules.set(fold(from), { from: fold(from).split("."), to, used: false });
    }
    this.#rules = [...rules.values()].sort((a, b) => b.from.length - a.from.length);
  }

  apply(id: string): string {
    const parts = id.split(".");
    const rule = this.#rules.find(({ from }) => from.every((part, at) => part === fold(parts[at] ?? "")));
    if (!rule) return id;
    rule.used = true;
    return [rule.to, ...parts.slice(rule.from.length)].join(".");
  }

  /** One for each prefix that has fitted no id so far. */
  warnings(): Problem[] {
    return this.#rules
      .filter(({ used }) => !used)
      .map(({ from }) => ({ path: FLAG, message: `no asset's id starts with ${from.join(".")}` }));
  }
}

type IdMap = Pick<PrefixMap, "apply">;

type CatalogOfAssets = Pick<CatalogInput, "assets" | "groups" | "pipelines">;

interface RunOnAssets {
  observed?: CatalogOfAssets | null;
  results?: { asset: string }[] | null;
  profiles?: { asset: string }[] | null;
}

/** Every list keeps its order, so a path into the run still leads to the same record. */
export function mapAssetIds<Run extends RunOnAssets>(run: Run, map: IdMap): Run {
  const onAsset = <Fact extends { asset: string }>(fact: Fact): Fact => ({
    ...fact,
    asset: map.apply(fact.asset),
  });
  return {
    ...run,
    observed: run.observed && mapCatalog(run.observed, map),
    results: run.results?.map(onAsset),
    profiles: run.profiles?.map(onAsset),
  };
}

function mapCatalog(catalog: CatalogOfAssets, map: IdMap): CatalogOfAssets {
  const id = (assetId: string): string => map.apply(assetId);
  const nested = (text: string): string => {
    const parsed = parseNestedId(text);
    return parsed ? encodePart(id(parsed.asset)) + localId(parsed.place) : text;
  };
  const withChecks = <Holder extends { checks?: { alsoChecks?: string[] | null }[] | null }>(
    holder: Holder,
  ): Holder =>
    mapLists(holder, ["checks"], (check: { alsoChecks?: string[] | null }) =>
      mapLists(check, ["alsoChecks"], id),
    );

  return {
    ...catalog,
    assets: catalog.assets?.map((asset) => ({
      ...withChecks(mapLists(asset, ["upstream"], id)),
      id: id(asset.id),
      aliases: asset.aliases && asset.aliases.map((alias) => (alias === asset.toolId ? alias : id(alias))),
      attributes:
        asset.attributes &&
        asset.attributes.map((attribute) => ({
          ...withChecks(attribute),
          keys: attribute.keys && attribute.keys.map(withChecks),
        })),
    })),
    groups: catalog.groups?.map((group) =>
      mapLists(mapLists(group, ["assets", "addAssets", "removeAssets"], id), ["attributes"], nested),
    ),
    pipelines: catalog.pipelines?.map((pipeline) => mapLists(pipeline, ["inputs", "outputs"], id)),
  };
}

/** An absent list and a null one mean different things, and both stay as they are. */
function mapLists<Field extends string, Item, Holder extends Partial<Record<Field, Item[] | null>>>(
  holder: Holder,
  fields: Field[],
  change: (item: Item) => Item,
): Holder {
  const changed = fields.flatMap((field) => {
    const list = holder[field];
    return list ? [[field, list.map(change)] as const] : [];
  });
  return { ...holder, ...Object.fromEntries(changed) };
}
