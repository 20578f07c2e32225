import type { CatalogHistory } from "../../model/catalog/catalog-history.js";
import { listIn } from "../../model/catalog/fields.js";
import { parsePattern, type PatternField } from "../../model/catalog/pattern.js";
import type { Problem } from "../../model/errors.js";
import { END_OF_TIME } from "../../model/time.js";
import type { CatalogPatch } from "./patches.js";

const ADVICE: Record<PatternField, string> = {
  id: "it is compared with whole ids, * is the only wildcard, and the prefixes are tag:, owner: and path:",
  tag: "it reads only the assets that a tag lists",
  owner: "it reads an asset's own owner, and not its domain's",
  path: "it reads an asset's filePath, which importing a dbt manifest sets",
};

/** Where a write's patterns, or its removals from a group that has some, may not do what was meant. */
export function patternWarnings(patches: CatalogPatch[], history: CatalogHistory): Problem[] {
  return patches.flatMap(({ entry, fields, path }) => {
    if (!fields?.select && !fields?.removeAssets) return [];
    const relations = history.relationsAt(END_OF_TIME);
    const group = relations.groups().get(entry.no);
    if (!group) return [];
    const unmatched = (listIn(fields, "select") as string[]).flatMap((pattern, index) =>
      relations.matching(pattern, group).length > 0
        ? []
        : {
            path: `${path}.select[${index}]`,
            message: `"${pattern}" matches no asset yet; ${ADVICE[parsePattern(pattern).field]}`,
          },
    );
    const removed = new Set(listIn(fields, "removeAssets"));
    const staying = relations
      .withSelected(group, [])
      .filter((no) => removed.has(no))
      .map((no) => ({
        path: `${path}.removeAssets`,
        message: `"${history.entry(no)?.id}" stays a member, since it matches the group's select; narrow the patterns`,
      }));
    return [...unmatched, ...staying];
  });
}
