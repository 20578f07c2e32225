import type { ValidMeasure } from "../input/model-settings.js";
import type { Instant } from "../time.js";
import type { MeasureOperation } from "../vocabulary.js";
import { DEFAULT_WEIGHT } from "./settings.js";

export interface FieldTest {
  field: string;
  in: string[];
}

/** One part of a definition under MEASURES, with its defaults filled in. */
export interface Measure {
  name: string;
  weight: number;
  operation: MeasureOperation;
  filters: (FieldTest & { on: "CHECK" | "ATTRIBUTE" | "ASSET" })[];
  includeUpstream: boolean;
  conditions: { all: FieldTest[]; weight: number | null }[];
  onlyMatching: boolean;
  effectiveFrom: Instant | null;
}

export function measureOf(input: ValidMeasure): Measure {
  return {
    name: input.name,
    weight: input.weight ?? DEFAULT_WEIGHT,
    operation: input.operation ?? "AVERAGE",
    filters: input.filters ?? [],
    includeUpstream: input.includeUpstream ?? false,
    conditions: (input.conditions ?? []).map(({ all, weight }) => ({ all, weight: weight ?? null })),
    onlyMatching: input.onlyMatching ?? false,
    effectiveFrom: input.effectiveFrom ?? null,
  };
}
