import { z } from "zod";
import { flag, oneOf, percentage, weight } from "../../model/input/fields.js";
import { CHECK_ROLES, DIMENSIONS } from "../../model/vocabulary.js";
import { conform } from "../conform.js";
import type { Diagnostics } from "../format.js";
import { locateIssues, type Locate } from "../places.js";
import { isRecord } from "../values.js";
import type { Column, Node } from "./manifest.js";
import { staleAfterHours } from "../../model/input/catalog.js";

/** On a column or model these two are the defaults of its tests. */
const traits = { dimension: oneOf(DIMENSIONS).optional(), role: oneOf(CHECK_ROLES).optional() };
const NOT_A_MAP = "must be a map of settings, such as { dimension: validity }";

export const testSettings = z.object({ ...traits, weight: weight.optional() }, NOT_A_MAP);
export const columnSettings = z.object(
  { ...traits, weight: weight.optional(), critical: flag.optional() },
  NOT_A_MAP,
);
export const assetSettings = z.object(
  {
    ...traits,
    criticality: percentage.optional(),
    target: percentage.optional(),
    staleAfterHours: staleAfterHours.optional(),
  },
  NOT_A_MAP,
);

type Labelled = Node | Column;

/** dbt has moved `meta` under `config`, and a source's tables inherit the source's. */
export function metaOf(item: Labelled): NonNullable<Node["meta"]> {
  return { ...("source_meta" in item ? item.source_meta : {}), ...item.meta, ...item.config?.meta };
}

export function tagsOf(item: Labelled): string[] {
  return [...(item.tags ?? []), ...(item.config?.tags ?? [])];
}

/** Reads `meta.assay`. Settings with a fault are noted and give nothing. */
export function settingsOf<Settings>(
  item: Labelled,
  schema: z.ZodType<Settings>,
  locateItem: Locate,
  diagnostics: Diagnostics,
): Settings | undefined {
  const { assay } = metaOf(item);
  if (assay == null) return undefined;
  const locate: Locate = (path) => locateItem(["meta", "assay", ...path]);
  const { data, error } = schema.safeParse(
    conform(schema, assay, {
      timeZone: "UTC",
      onUnknownKey: (path, known) =>
        diagnostics.warnings.push({
          path: locate(path),
          message: `is ignored; the settings here are ${known.join(", ")}`,
        }),
    }),
  );
  if (error) diagnostics.invalid.push(...locateIssues(error, locate));
  return data;
}

/** An owner is a name, a list of names, or a map with a name or an address. */
export function ownerNamed(owner: unknown): string | undefined {
  const names: unknown[] = isRecord(owner) ? [owner.name, owner.email].flat() : [owner].flat();
  return names.find((name): name is string => typeof name === "string" && name.trim() !== "");
}
