import { type Fields, ROOT } from "../../model/catalog/fields.js";
import { versionAt } from "../../model/catalog/timeline.js";
import { groupBy } from "../../model/collections.js";
import type { Problem } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import type { OpenEntry } from "../catalog/open-entry.js";
import type { Workspace } from "../catalog/workspace.js";

/** Says what a run renamed, and what it may have been meant to rename. */
export function renameHints(workspace: Workspace): Problem[] {
  const assets = workspace.dirty().filter(({ kind }) => kind === "ASSET");
  const renamed = assets.flatMap(({ id, renamedFrom }) =>
    renamedFrom ? `${renamedFrom} is renamed to ${id}, and keeps its history` : [],
  );
  const lives = (version: Fields | undefined): boolean => version !== undefined && !version.removed;
  const became = (isLive: boolean): OpenEntry[] =>
    assets.filter(
      ({ revised: [own] }) =>
        own?.item === ROOT && lives(own.after.at(-1)) === isLive && lives(own.before.at(-1)) !== isLive,
    );
  const removed = groupBy(became(false), columnsOf);
  const added = removed.size > 0 ? groupBy(became(true), columnsOf) : removed;
  const alike = [...removed].flatMap(([columns, gone]) => {
    const [[old], [next, ...others] = []] = [gone, added.get(columns)];
    if (!columns || !old || !next || gone.length + others.length > 1) return [];
    const command = `assay rename ${shellWord(old.id)} ${shellWord(next.id)}`;
    return `${old.id} is gone, and ${next.id} is new with the same columns. If they are one table, join them with: ${command}`;
  });
  return [...renamed, ...alike].map((message) => ({ path: "", message }));
}

/** Those that it had when it last existed. */
function columnsOf({ head, contents }: OpenEntry): string {
  const own = head.versions.at(-1);
  const at = own?.removed ? own.from - 1 : Infinity;
  const columns = contents.attributes.filter(({ parent, versions }) => {
    const version = versionAt(versions, at);
    return parent === undefined && version && !version.removed;
  });
  return columns
    .map(({ name }) => fold(name))
    .sort()
    .join("\0");
}

function shellWord(text: string): string {
  return /^\w[\w./:-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
