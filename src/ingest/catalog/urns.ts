import { isPresent } from "../../model/collections.js";
import { parseFieldUrn } from "../../model/datahub.js";
import type { Problem } from "../../model/errors.js";
import type { ValidCatalog } from "../../model/input/catalog.js";
import { findAttribute, type FoundAttribute } from "../find-attribute.js";
import { attributesIn, namedIn } from "./names.js";
import type { Workspace } from "./workspace.js";

// A DataHub URN finds an asset only where a person refers to one. Facts and descriptions keep the id that they are
// sent under: a URN's environment is ignored, and a pass in DEV must never replace a failure in PROD.

/** What the URNs in a catalog's references mean, where they are nothing's id or alias. */
export interface UrnTargets {
  assets: ReadonlyMap<string, number>;
  attributes: ReadonlyMap<string, FoundAttribute>;
}

export const NO_URN_TARGETS: UrnTargets = { assets: new Map(), attributes: new Map() };

export async function urnTargetsIn(workspace: Workspace, catalog: ValidCatalog): Promise<UrnTargets> {
  const assets = new Map<string, number>();
  for (const name of namedIn(catalog)) {
    const isOpen = name.kind === "ASSET" && workspace.numberOf(name) === undefined;
    const entry = isOpen ? workspace.history.resolve("ASSET", name.id) : undefined;
    if (entry) assets.set(name.id, entry.no);
  }
  await workspace.load(assets.values());
  const attributes = new Map<string, FoundAttribute>();
  for (const id of attributesIn(catalog).filter(parseFieldUrn)) {
    const found = await findAttribute(workspace, id);
    if (found) attributes.set(id, found);
  }
  return { assets, attributes };
}

/** For each new asset whose id is a URN that found another asset until now. */
export function takenUrns(workspace: Workspace): Problem[] {
  const { history } = workspace;
  return workspace
    .dirty()
    .filter(({ kind, no }) => kind === "ASSET" && !history.entry(no))
    .map(({ id }) => {
      const other = history.find("ASSET", id) ? undefined : history.resolve("ASSET", id);
      const advice = `if they are the same, merge them with: assay rename '${id}' '${other?.id}'`;
      return (
        other && { path: "", message: `"${id}" is a new asset, and no longer finds "${other.id}"; ${advice}` }
      );
    })
    .filter(isPresent);
}
