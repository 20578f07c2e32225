import { MAX_NAME_LENGTH } from "../model/input/fields.js";
import { digest } from "./values.js";

/** A generated name can spell out hundreds of accepted values. */
export function withinLimit(key: string): string {
  if (key.length <= MAX_NAME_LENGTH) return key;
  const suffix = `~${digest(key)}`;
  return key.slice(0, MAX_NAME_LENGTH - suffix.length).toWellFormed() + suffix;
}
