import { z } from "zod";
import { MEASURE_OPERATIONS, SUBJECT_KINDS, WEIGHED_DIMENSIONS } from "../vocabulary.js";
import { between, flag, instant, listOf, name, oneOf, text, weight, wholeBetween } from "./fields.js";

// What DIMENSIONAL and MEASURES take from the catalog.

export const MAX_DECAY_DAYS = 180;
const MAX_MEASURES = 100;

const dimensionWeight = between(0, 2).refine(
  (value) => Math.abs(value * 10 - Math.round(value * 10)) < 1e-9,
  "must be a number from 0 to 2 in steps of 0.1",
);

export const dimensional = z.object({
  decayDays: wholeBetween(7, MAX_DECAY_DAYS).nullish(),
  weights: listOf(z.object({ dimension: oneOf(WEIGHED_DIMENSIONS), weight: dimensionWeight })).nullish(),
});

const fieldTest = { field: name, in: listOf(text) };

const measure = z.object({
  name,
  weight: weight.nullish(),
  operation: oneOf(MEASURE_OPERATIONS).nullish(),
  filters: listOf(z.object({ on: oneOf(["CHECK", "ATTRIBUTE", "ASSET"]), ...fieldTest })).nullish(),
  includeUpstream: flag.nullish(),
  conditions: listOf(z.object({ all: listOf(z.object(fieldTest)), weight: weight.nullish() })).nullish(),
  onlyMatching: flag.nullish(),
  effectiveFrom: instant.nullish(),
});

export const definition = z.object({
  subjectKind: oneOf(SUBJECT_KINDS).refine(
    (kind): boolean => kind !== "PIPELINE",
    "cannot be PIPELINE: a pipeline is scored by its runs in every model",
  ),
  measures: listOf(measure).max(MAX_MEASURES, `must hold at most ${MAX_MEASURES} measures`),
});

export type ValidDimensional = z.output<typeof dimensional>;
export type ValidMeasure = z.output<typeof measure>;
