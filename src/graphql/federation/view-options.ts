import { InputError } from "../../model/errors.js";
import { SUBJECT_KINDS, type SubjectKind } from "../../model/vocabulary.js";
import { TYPE_NAMES } from "../scores/scored.type.js";

/** As the flags give them. */
export interface ViewOptions {
  entity?: string[];
  typePrefix?: string;
}

/** A type of another subgraph, whose key is the id or alias of one kind of subject. */
export interface Entity {
  kind: SubjectKind;
  type: string;
  key: string;
  keyType: string;
}

/** An entity's fields, by their names in `Scored`. */
export const SCORE_FIELDS = new Map([
  ["score", "qualityScore"],
  ["scoreHistory", "qualityScoreHistory"],
  ["scoreChange", "qualityScoreChange"],
]);

/** Any other key type is declared as a scalar. */
export const BUILT_IN_KEY_TYPES = ["ID", "String", "Int"];

const DEFAULT_ENTITIES = ["Asset", "Attribute", "Pipeline", "Domain"];
const ENTITY = /^([^=:]*)(?:=([^=:]*)(?::([^=:]*)(?::([^=:]*))?)?)?$/;
/** Leaves out the likes of `__Type` and `link__Import`, which belong to GraphQL and federation. */
const NAME = /^(?!(link|federation)?__)[A-Za-z_]\w*$/;
const NAME_RULE =
  "cannot be a GraphQL name; start with a letter, and use only letters, digits and single underscores";
const RESERVED = /^(Query|Mutation|Subscription|ID|String|Int|Float|Boolean|_Any|_Entity|_Service)$/;

function parseEntity(text: string): Entity {
  const refuse = (message: string): InputError => InputError.at(`--entity ${text}`, message);
  const [, kindName, given, key = "id", keyType = "ID"] = ENTITY.exec(text) ?? [];
  if (kindName === undefined) {
    throw refuse("must look like Kind[=Type[:key[:keyType]]], such as Asset=Dataset:urn:String");
  }
  const kind = SUBJECT_KINDS.find((kind) => TYPE_NAMES[kind] === kindName);
  if (!kind) throw refuse(`the kind must be one of ${Object.values(TYPE_NAMES).join(", ")}`);
  const type = given ?? kindName;

  const malformed = [type, key, keyType].find((name) => !NAME.test(name));
  if (malformed !== undefined) throw refuse(`"${malformed}" ${NAME_RULE}`);
  if (RESERVED.test(type)) throw refuse(`GraphQL reserves ${type}; name the type that is to get the scores`);
  if ([...SCORE_FIELDS.values()].includes(key)) throw refuse(`${key} is a score field; name the type's key`);
  const reservedOrMiscased = new RegExp(RESERVED, "i").test(keyType);
  if (reservedOrMiscased && !BUILT_IN_KEY_TYPES.includes(keyType)) {
    throw refuse(`the key's type must be ${BUILT_IN_KEY_TYPES.join(", ")} or a custom scalar`);
  }
  return { kind, type, key, keyType };
}

export function entitiesIn({ entity = [] }: ViewOptions): Entity[] {
  const given = entity.map((text) => text.trim()).filter(Boolean);
  return (given.length > 0 ? given : DEFAULT_ENTITIES).map(parseEntity);
}

export function prefixIn({ typePrefix = "Quality" }: ViewOptions): string {
  if (NAME.test(typePrefix)) return typePrefix;
  throw InputError.at("--type-prefix", `"${typePrefix}" ${NAME_RULE}`);
}
