import { registerEnumType } from "type-graphql";

/** Registers an enum. The compiler insists on a description for each of the values, and for no other. */
export function defineEnum<Value extends string>(
  name: string,
  description: string,
  descriptions: Record<NoInfer<Value>, string>,
): Record<Value, Value> {
  const described = Object.entries<string>(descriptions);
  // Each value equals its name, as argument defaults are lost in the subgraph's SDL otherwise.
  const values = Object.fromEntries(described.map(([value]) => [value, value]));
  registerEnumType(values, {
    name,
    description,
    valuesConfig: Object.fromEntries(described.map(([value, text]) => [value, { description: text }])),
  });
  return values as Record<Value, Value>;
}
