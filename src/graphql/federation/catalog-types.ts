import { distinct } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import type { Subject } from "../../model/subjects.js";
import type { RequestContext } from "../context.js";
import type { FieldResolvers } from "../direct-resolvers.js";
import { type Reference, referenceResolver } from "./entities.js";
import { BUILT_IN_KEY_TYPES, type Entity } from "./view-options.js";

// The types that a catalog owns, and that both views add fields to.

/** It keeps its reference, so that the key goes back as it came. */
export interface CatalogEntity {
  reference: Reference;
  subject: Subject;
}

function keyScalarsOf(entities: Entity[]): string[] {
  return distinct(entities.map(({ keyType }) => keyType)).filter(
    (name) => !BUILT_IN_KEY_TYPES.includes(name),
  );
}

/** Neither a type nor its key is described, so that the owner's descriptions stand in the supergraph. */
export function printCatalogTypes(entities: Entity[], fieldsOf: (entity: Entity) => string[]): string[] {
  const types = entities.map((entity) => {
    const { type, key, keyType } = entity;
    const body = [`${key}: ${keyType}!`, ...fieldsOf(entity)].join("\n").replace(/^/gm, "  ");
    return `type ${type} @key(fields: "${key}") {\n${body}\n}`;
  });
  return [...types, ...keyScalarsOf(entities).map((name) => `scalar ${name}`)];
}

/** Each of `ofSubject` is given the subject that the entity's key names, or else a placeholder. */
export function catalogTypeResolvers({ kind, key }: Entity, ofSubject: FieldResolvers[string]): object {
  const find = referenceResolver(kind, key);
  const resolvers: FieldResolvers[string] = { [key]: (entity) => (entity as CatalogEntity).reference[key] };
  for (const [name, resolve] of Object.entries(ofSubject)) {
    resolvers[name] = (entity, args, context, info) =>
      resolve((entity as CatalogEntity).subject, args, context, info);
  }
  return {
    ...resolvers,
    __resolveReference: async (reference: Reference, context: RequestContext): Promise<CatalogEntity> => ({
      reference,
      subject: await find(reference, context),
    }),
  };
}

/** `own` are the names of a view's prefixed types. */
export function refuseCollisions(own: string[], entities: Entity[]): void {
  const all = [...own, ...entities.map(({ type }) => type), ...keyScalarsOf(entities)];
  const twice = all.find((name, index) => all.indexOf(name) < index);
  if (twice === undefined) return;
  throw own.includes(twice)
    ? InputError.at("--type-prefix", `two types would be named ${twice}; choose another prefix`)
    : InputError.at("--entity", `two types would be named ${twice}; give each type once`);
}
