import type { z } from "zod";
import type { runSchema } from "../../model/input/run.js";
import type { RunInput } from "./run.input.js";

// The shape of a write is declared twice: as GraphQL input types, and as the zod schemas that validate it.
// This file has no run-time code. It fails to compile, and names the field, if only one of the two has that field.

type Scalar = string | number | boolean | Date;

type Item<Value> =
  NonNullable<Value> extends readonly (infer Element)[] ? NonNullable<Element> : NonNullable<Value>;

/** A scalar has no fields to compare, and neither has free-form JSON. */
type FieldsOf<Value> = [Value] extends [Scalar]
  ? never
  : string extends keyof Value
    ? never
    : keyof Value & string;

/** The paths of the fields that only one side has, such as `run.results.owner`. */
type Mismatches<Input, Validated, Path extends string> = {
  [Name in FieldsOf<Input> | FieldsOf<Validated>]: Name extends keyof Input & keyof Validated
    ? // The validator forbids keys inside keys with a list of `unknown`, where the input type recurses for ever.
      unknown[] extends Validated[Name]
      ? never
      : Mismatches<Item<Input[Name]>, Item<Validated[Name]>, `${Path}.${Name}`>
    : `${Path}.${Name}`;
}[FieldsOf<Input> | FieldsOf<Validated>];

type None<Paths extends never> = Paths;

/** A run's `observed` is a whole catalog, so this covers `applyCatalog` too. */
export type WritesHaveSameFields = None<Mismatches<RunInput, z.input<typeof runSchema>, "run">>;
