import type { HeldAlias } from "../../model/catalog/entry.js";
import type { Fields } from "../../model/catalog/fields.js";
import type { Timeline } from "../../model/catalog/timeline.js";
import { groupBy, remember } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { OpenEntry } from "../catalog/open-entry.js";

// A listing says which id a tool's node has, in a field named after the node. A change of that field over time is a
// move. It is derived like all else that runs observe, so a late run finds its asset and a retraction undoes the move.

const PREFIX = "id:";

export function idField(toolId: string): string {
  return PREFIX + toolId;
}

export function toolIdIn(field: string): string | undefined {
  return field.startsWith(PREFIX) ? field.slice(PREFIX.length) : undefined;
}

/** The ids that a node has had, oldest first. There are none unless it has moved. */
export function idsOfNode(aliases: HeldAlias[] | undefined, toolId: string): HeldAlias[] {
  return (aliases ?? []).filter((held) => held.toolId === toolId);
}

/** Keeps every id of a node that has moved as an alias. Gives the id that the asset should take, if that has changed. */
export function followNodes(
  entry: OpenEntry,
  observed: Timeline<Fields>,
  revision: number,
): string | undefined {
  const held = entry.head.aliases ?? [];
  const stored = groupBy(
    held.filter(({ toolId }) => toolId !== undefined),
    ({ toolId = "" }) => toolId,
  );
  const nodes = new Map(
    [...stored].map(([toolId, ids]) => [toolId, ids.filter(({ leftBy }) => leftBy).map(withoutEnd)]),
  );
  for (const version of observed) {
    for (const [field, alias] of Object.entries(version)) {
      const toolId = toolIdIn(field);
      if (toolId === undefined || typeof alias !== "string") continue;
      const ids = remember(nodes, toolId, (): HeldAlias[] => []);
      const last = ids.at(-1);
      if (last && fold(last.alias) === fold(alias)) continue;
      if (last) last.until = version.from;
      const known = stored.get(toolId)?.find((one) => one.alias === alias);
      ids.push({ alias, toolId, revision: known?.revision ?? revision });
    }
  }
  const moved = [...nodes.values()].filter((ids) => ids.length > 1);
  entry.head.aliases = [...held.filter(({ toolId }) => toolId === undefined), ...moved.flat()];

  for (const [toolId, ids] of nodes) {
    const before = stored.get(toolId) ?? [];
    const newest = ids.at(-1)?.alias;
    // An id that a person chose stays.
    const isFollowed = [...before, ...ids].some(({ alias }) => fold(alias) === fold(entry.id));
    if (newest && isFollowed && newest !== before.at(-1)?.alias && fold(newest) !== fold(entry.id))
      return newest;
  }
  return undefined;
}

function withoutEnd(held: HeldAlias): HeldAlias {
  return { ...held, until: undefined };
}
