import { mergeDeep } from "@graphql-tools/utils";
import {
  assertObjectType,
  defaultFieldResolver,
  type GraphQLNamedType,
  type GraphQLTypeResolver,
  isAbstractType,
  isObjectType,
  isScalarType,
} from "graphql";
import { andThen, type MaybePromise } from "../../model/maybe-promise.js";
import type { Subject } from "../../model/subjects.js";
import type { Score } from "../../rollup/score-loader.js";
import type { RequestContext } from "../context.js";
import { assaySchema } from "../schema.js";
import { TYPE_NAMES } from "../scores/scored.type.js";
import type { Resolve } from "../wrap-resolvers.js";
import { catalogKeyOf } from "./catalog-keys.js";
import { type CatalogEntity, catalogTypeResolvers } from "./catalog-types.js";
import { referenceResolvers } from "./entities.js";
import { type ADDED_FIELDS, linkTo, type NamespacedNames } from "./namespaced-names.js";
import { isPlaceholder } from "./placeholders.js";
import { scalarResolvers } from "./renaming.js";
import type { Resolvers } from "./subgraph.js";
import type { Entity } from "./view-options.js";

/** Roles are keyed by the original names. These resolvers come from the served schema, with their guards on. */
function renamedResolvers(type: GraphQLNamedType, names: NamespacedNames): object {
  if (isScalarType(type)) return scalarResolvers(type);
  if (isAbstractType(type)) {
    const __resolveType: GraphQLTypeResolver<unknown, RequestContext> = (...args) =>
      andThen(type.resolveType?.(...args), (name) => name && names.type(name));
    return { __resolveType };
  }
  if (!isObjectType(type)) return {};
  return Object.fromEntries(
    Object.values(type.getFields()).flatMap(({ name, resolve }) =>
      resolve ? [[names.field(type.name, name), resolve]] : [],
    ),
  );
}

function addedResolvers({ kind }: Entity): Record<(typeof ADDED_FIELDS)[number], Resolve> {
  const { score } = assertObjectType(assaySchema().getType(TYPE_NAMES[kind])).getFields();
  const scoreOf = score?.resolve ?? defaultFieldResolver;
  const ofScore =
    (field: "value" | "band"): Resolve =>
    (subject, args, context, info) =>
      andThen(scoreOf(subject, args, context, info) as MaybePromise<Score | null>, (found) => found?.[field]);
  return {
    quality: (subject) => (isPlaceholder(subject as Subject) ? null : subject),
    qualityValue: ofScore("value"),
    qualityBand: ofScore("band"),
  };
}

function linkResolver(entity: Entity, all: Entity[]): Resolve<{ keyLike?: string | null }> {
  return (source, { keyLike }, { session }) => {
    const subject = source as Subject;
    if (isPlaceholder(subject)) return null;
    return session.use((loaders): CatalogEntity | null => {
      const key = catalogKeyOf(subject, loaders, { entity, all, keyLike: keyLike ?? "*" });
      return key === undefined ? null : { reference: { [entity.key]: key }, subject };
    });
  };
}

export function namespacedResolvers(entities: Entity[], names: NamespacedNames): Resolvers {
  const served = Object.values(assaySchema().getTypeMap()).filter(
    ({ name }) => names.types.has(name) || name === "Mutation",
  );
  return mergeDeep([
    { Query: { quality: () => ({}) } },
    ...served.map((type) => ({ [names.type(type.name)]: renamedResolvers(type, names) })),
    ...Object.entries(referenceResolvers()).map(([type, resolvers]) => ({ [names.type(type)]: resolvers })),
    ...entities.map((entity) => ({
      [entity.type]: catalogTypeResolvers(entity, addedResolvers(entity)),
      [names.type(TYPE_NAMES[entity.kind])]: { [linkTo(entity)]: linkResolver(entity, entities) },
    })),
  ]) as Resolvers;
}
