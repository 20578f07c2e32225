// type-graphql's decorators need this loaded first, and every decorated file imports these helpers.
import "reflect-metadata";

interface Described {
  description: string;
}

export interface Optional extends Described {
  nullable: true;
  defaultValue: unknown;
}

/** Decorator options for a type. */
export function about(description: string): Described {
  return { description };
}

/** Decorator options for a field or argument that is never null. */
export function required(description: string): Described {
  return { description };
}

/** Decorator options for a field or argument that may be null. */
export function optional(description: string, defaultValue?: unknown): Optional {
  return { description, nullable: true, defaultValue };
}

/** An optional argument: undefined when it was left out, and null when it was sent as null. */
export type Maybe<Value> = Value | null | undefined;
