import { checkDefinition, failingRowsQuery } from "../model/input/run.js";
import type { Json } from "../model/vocabulary.js";
import type { ImportOptions } from "./format.js";

/** What a check was told to test. Nothing that it found belongs here, since every role can read it. */
interface Parts {
  /** The tool's own word for it. */
  test?: string;
  arguments?: Record<string, unknown>;
  filter?: unknown;
  description?: string | null;
}

const NOT_KEPT = "[not kept]";
/** The first that makes the definition fit is the most that any one value may take. */
const VALUE_LENGTHS = [Infinity, 2000, 100];

/** A definition that cannot be stored must not cost its result, so the values at fault are left out of it. */
export function definitionOf({ test, arguments: args = {}, filter, description }: Parts): Json | undefined {
  const given = Object.entries(args).filter(([, value]) => value != null);
  for (const length of VALUE_LENGTHS) {
    const kept = (value: unknown): unknown => (fits(value, length) ? value : NOT_KEPT);
    const definition = {
      ...(test && { test: kept(test) }),
      ...(given.length > 0 && {
        arguments: Object.fromEntries(given.map(([name, value]) => [name, kept(value)])),
      }),
      ...(filter ? { filter: kept(filter) } : {}),
      ...(description && { description: kept(description) }),
    };
    const { data } = checkDefinition.safeParse(definition);
    if (data) return data;
  }
  return undefined;
}

function fits(value: unknown, length: number): boolean {
  return checkDefinition.safeParse(value).success && JSON.stringify(value).length <= length;
}

/** Compiled SQL can hold real values. A query that is too long is left out, as a part of it would select other rows. */
export function queryToKeep(sql: string | undefined, { exceptions }: ImportOptions): string | undefined {
  return (exceptions && failingRowsQuery.safeParse(sql?.trim()).data) || undefined;
}
