import type { CatalogInput } from "../../model/input/catalog.js";
import type { SubjectKind } from "../../model/vocabulary.js";

type Measures = NonNullable<CatalogInput["definitions"]>[number]["measures"];

export const SETTINGS: CatalogInput["settings"] = {
  target: 95,
  dimensional: { decayDays: 30, weights: [{ dimension: "COVERAGE", weight: 0.5 }] },
};

const MEASURES: Measures = [
  { name: "All checks" },
  {
    name: "Weakest key",
    operation: "MINIMUM",
    weight: 50,
    filters: [{ on: "ATTRIBUTE", field: "critical", in: ["true"] }],
    conditions: [{ all: [{ field: "tag", in: ["certified"] }], weight: 100 }],
  },
  {
    name: "Fresh at every step",
    weight: 50,
    includeUpstream: true,
    filters: [{ on: "CHECK", field: "dimension", in: ["TIMELINESS"] }],
  },
];

const MEASURED: SubjectKind[] = ["ASSET", "DATA_PRODUCT", "DOMAIN", "ORGANIZATION"];

export const DEFINITIONS = MEASURED.map((subjectKind) => ({ subjectKind, measures: MEASURES }));

const EVERYTHING = { kind: "ORGANIZATION", id: "organization" } as const;

/** With no channel, so the demo sends nothing anywhere. */
export const ALERT_RULES: CatalogInput["alertRules"] = [
  { id: "assets-below-90", condition: "SCORE_BELOW", subject: EVERYTHING, eachAsset: true, threshold: 90 },
  { id: "unverified", condition: "CONFIDENCE_BELOW", subject: { kind: "DOMAIN", id: "purchasing" } },
  { id: "sales-issues", condition: "ISSUE_OPENED", subject: { kind: "DOMAIN", id: "sales" } },
  { id: "pipelines", condition: "PIPELINE_SIGNAL", subject: EVERYTHING },
];
