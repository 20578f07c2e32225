import type { Locate, Path } from "./places.js";

/** The fields of a run that hold records. */
export const FACT_LISTS = ["results", "profiles", "pipelineRuns"] as const;
export type FactList = (typeof FACT_LISTS)[number];

/** For each list, the places of its records, in the list's order. */
export type FactPlaces = Partial<Record<FactList, readonly Locate[]>>;

/** The record of a run that a path leads into, if any. */
export function factAt([field, index]: Path): { list: FactList; index: number } | undefined {
  const list = FACT_LISTS.find((name) => name === field);
  return list && typeof index === "number" ? { list, index } : undefined;
}

/** For a run whose facts come from scattered records: `results[i]` is the record at `places.results[i]`. */
export function locateFacts(places: FactPlaces, otherwise: Locate): Locate {
  return (path) => {
    const fact = factAt(path);
    const place = fact && places[fact.list]?.[fact.index];
    return place ? place(path.slice(2)) : otherwise(path);
  };
}
