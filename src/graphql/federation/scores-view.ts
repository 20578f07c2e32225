import { type GraphQLSchema, isScalarType } from "graphql";
import { distinct, remember } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import type { Subject } from "../../model/subjects.js";
import type { RequestContext } from "../context.js";
import { directResolvers, type FieldResolvers } from "../direct-resolvers.js";
import { declaredSchema } from "../schema.js";
import { TYPE_NAMES } from "../scores/scored.type.js";
import { FEDERATION_LINK, type Reference, referenceResolver } from "./entities.js";
import { buildSubgraph } from "./subgraph.js";
import {
  BUILT_IN_KEY_TYPES,
  entitiesIn,
  type Entity,
  prefixIn,
  SCORE_FIELDS,
  type ViewOptions,
} from "./view-options.js";
import { ViewTypes } from "./view-types.js";

/** An entity is its reference, so that the key goes back as it came, and the subject that the key names. */
function entityResolvers({ kind, key }: Entity, ofSubject: FieldResolvers[string] = {}): object {
  type Resolved = { reference: Reference; subject: Subject };
  const find = referenceResolver(kind, key);
  const resolvers: FieldResolvers[string] = { [key]: (entity) => (entity as Resolved).reference[key] };
  for (const [name, renamed] of SCORE_FIELDS) {
    const resolve = ofSubject[name];
    resolvers[renamed] = (entity, args, context, info) =>
      resolve?.((entity as Resolved).subject, args, context, info);
  }
  return {
    ...resolvers,
    __resolveReference: async (reference: Reference, context: RequestContext): Promise<Resolved> => ({
      reference,
      subject: await find(reference, context),
    }),
  };
}

const schemas = new Map<string, GraphQLSchema>();

/** The part of the schema that can be reached from a score, as a subgraph that only adds to others' types. */
export class ScoresView {
  private readonly entities: Entity[];
  private readonly keyScalars: string[];
  private readonly types: ViewTypes;

  /** Throws an InputError for options that would not give a valid subgraph. */
  constructor(options: ViewOptions) {
    this.types = new ViewTypes(prefixIn(options));
    this.entities = entitiesIn(options);
    this.keyScalars = distinct(this.entities.map(({ keyType }) => keyType)).filter(
      (name) => !BUILT_IN_KEY_TYPES.includes(name),
    );
    this.refuseCollisions();
  }

  sdl(): string {
    const fields = this.types.printFields();
    // Neither the type nor its key is described, so that the owner's descriptions stand in the supergraph.
    const entities = this.entities.map(({ type, key, keyType }) => {
      const body = [`${key}: ${keyType}!`, ...fields].join("\n").replace(/^/gm, "  ");
      return `type ${type} @key(fields: "${key}") {\n${body}\n}`;
    });
    const scalars = this.keyScalars.map((name) => `scalar ${name}`);
    return `${[FEDERATION_LINK, ...entities, ...scalars, ...this.types.printTypes()].join("\n\n")}\n`;
  }

  /** Equal views share one. */
  schema(): GraphQLSchema {
    return remember(schemas, JSON.stringify([this.entities, this.sdl()]), () => this.build());
  }

  private build(): GraphQLSchema {
    const original = directResolvers(declaredSchema());
    const resolvers = [
      ...this.entities.map((entity) => [
        entity.type,
        entityResolvers(entity, original[TYPE_NAMES[entity.kind]]),
      ]),
      ...[...this.types.names].map(([type, name]) => {
        if (!isScalarType(type)) return [name, original[type.name] ?? {}];
        return [
          name,
          { serialize: type.serialize, parseValue: type.parseValue, parseLiteral: type.parseLiteral },
        ];
      }),
    ];
    return buildSubgraph(this.sdl(), Object.fromEntries(resolvers));
  }

  private refuseCollisions(): void {
    const own = [...this.types.names.values()];
    const all = [...own, ...this.entities.map(({ type }) => type), ...this.keyScalars];
    const twice = all.find((name, index) => all.indexOf(name) < index);
    if (twice === undefined) return;
    throw own.includes(twice)
      ? InputError.at("--type-prefix", `two types would be named ${twice}; choose another prefix`)
      : InputError.at("--entity", `two types would be named ${twice}; give each type once`);
  }
}
