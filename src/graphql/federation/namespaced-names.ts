import { isIntrospectionType, isSpecifiedScalarType } from "graphql";
import { declaredSchema } from "../schema.js";
import { prefixed } from "./renaming.js";
import type { Entity } from "./view-options.js";

/** What the namespaced view adds to each of the catalog's types. */
export const ADDED_FIELDS = ["quality", "qualityValue", "qualityBand"] as const;

/** What the whole subgraph's types and mutations are called in the namespaced view. */
export class NamespacedNames {
  /** `Query` becomes the type of the field `quality`. `Mutation` stays the root, where alone writes run in order. */
  readonly types: ReadonlyMap<string, string>;

  constructor(private readonly prefix: string) {
    const renamed = Object.values(declaredSchema().getTypeMap()).filter(
      (type) => !isIntrospectionType(type) && !isSpecifiedScalarType(type) && type.name !== "Mutation",
    );
    this.types = new Map(renamed.map(({ name }) => [name, prefixed(name, prefix)]));
  }

  type(name: string): string {
    return this.types.get(name) ?? name;
  }

  /** `triageIssue` becomes `qualityTriageIssue`, or with the prefix `DQ`, `dqTriageIssue`. */
  field(type: string, name: string): string {
    if (type !== "Mutation") return name;
    const start = this.prefix.replace(/^[A-Z]+(?![a-z])|^[A-Z]/, (capitals) => capitals.toLowerCase());
    return start + name.charAt(0).toUpperCase() + name.slice(1);
  }
}

/** The field that leads from a subject back to the catalog. One kind may serve several types, so each has its own. */
export function linkTo({ type }: Entity): string {
  return `catalog${type}`;
}
