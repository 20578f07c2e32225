import { isPastOrPresentId } from "../../model/catalog/catalog-history.js";
import { groupBy } from "../../model/collections.js";
import { fold } from "../../model/ids.js";
import type { OpenEntry } from "../catalog/open-entry.js";
import type { EntryName, Workspace } from "../catalog/workspace.js";

// A former id goes on finding its subject, until one write describes both that subject and another under the former id.

export function takeFormerIds(
  workspace: Workspace,
  described: (EntryName & { toolId?: string | null | undefined })[],
): void {
  for (const [no, names] of groupBy(described, (name) => workspace.numberOf(name))) {
    const entry = no !== undefined && names.length > 1 ? workspace.history.entry(no) : undefined;
    const aliases = entry?.head.aliases ?? [];
    const held = (id: string): typeof aliases => aliases.filter(({ alias }) => fold(alias) === fold(id));
    const takers = names.filter(({ id, toolId }) => {
      // A tool may well go on listing two assets that a person has merged.
      const isFormer =
        held(id).length > 0 && held(id).every((one) => isPastOrPresentId(one) && one.leftBy !== "MERGE");
      return isFormer && fold(id) !== fold(entry?.id ?? "") && !(toolId && held(toolId).length > 0);
    });
    if (takers.length === names.length) continue;
    for (const name of takers) if (workspace.numberOf(name) === no) workspace.create(name);
  }
}

export function takeFormerNames(entry: OpenEntry, described: { name: string }[]): void {
  if (!entry.contents.attributes.some(({ formerNames }) => formerNames)) return;
  const names = new Set(described.map(({ name }) => fold(name)));
  for (const { name, formerNames = [], parent } of entry.contents.attributes) {
    if (parent !== undefined || !names.has(fold(name))) continue;
    for (const former of formerNames) if (names.has(fold(former))) entry.releaseFormerName(former);
  }
}
