import type { CheckType } from "../model/check-types.js";
import { fold } from "../model/ids.js";

/** A name that is not in the tool's table is a type of its own, which is scored and has no dimension. */
export function typeLookup(namesByType: Partial<Record<CheckType, string[]>>): (name: string) => string {
  const types = new Map(
    Object.entries(namesByType).flatMap(([type, names]) => names.map((name) => [fold(name), type] as const)),
  );
  return (name) => types.get(fold(name)) ?? name;
}
