import { type GraphQLSchema, isScalarType } from "graphql";
import { remember } from "../../model/collections.js";
import { directResolvers, type FieldResolvers } from "../direct-resolvers.js";
import { declaredSchema } from "../schema.js";
import { TYPE_NAMES } from "../scores/scored.type.js";
import { catalogTypeResolvers, printCatalogTypes, refuseCollisions } from "./catalog-types.js";
import { FEDERATION_LINK } from "./entities.js";
import { scalarResolvers } from "./renaming.js";
import { buildSubgraph } from "./subgraph.js";
import { entitiesIn, type Entity, prefixIn, SCORE_FIELDS, type ViewOptions } from "./view-options.js";
import { ViewTypes } from "./view-types.js";

function scoreResolvers(ofSubject: FieldResolvers[string] = {}): FieldResolvers[string] {
  return Object.fromEntries(
    [...SCORE_FIELDS].flatMap(([name, renamed]) => (ofSubject[name] ? [[renamed, ofSubject[name]]] : [])),
  );
}

const schemas = new Map<string, GraphQLSchema>();

/** The part of the schema that can be reached from a score, as a subgraph that only adds to others' types. */
export class ScoresView {
  private readonly entities: Entity[];
  private readonly types: ViewTypes;

  /** Throws an InputError for options that would not give a valid subgraph. */
  constructor(readonly options: ViewOptions) {
    this.types = new ViewTypes(prefixIn(options));
    this.entities = entitiesIn(options);
    refuseCollisions([...this.types.names.values()], this.entities);
  }

  sdl(): string {
    const fields = this.types.printFields();
    const catalogTypes = printCatalogTypes(this.entities, () => fields);
    return `${[FEDERATION_LINK, ...catalogTypes, ...this.types.printTypes()].join("\n\n")}\n`;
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
        catalogTypeResolvers(entity, scoreResolvers(original[TYPE_NAMES[entity.kind]])),
      ]),
      ...[...this.types.names].map(([type, name]) => [
        name,
        isScalarType(type) ? scalarResolvers(type) : (original[type.name] ?? {}),
      ]),
    ];
    return buildSubgraph(this.sdl(), Object.fromEntries(resolvers));
  }
}
