import type { DocExplorerFieldDef } from "@graphiql/plugin-doc-explorer";
import { type GraphQLNamedType, type GraphQLSchema, isEnumType, isIntrospectionType } from "graphql";

export interface Entry {
  /** Such as `Asset` or `Asset.owner`. */
  path: string;
  name: string;
  description: string;
  /** What its page in the docs is about. */
  def: GraphQLNamedType | DocExplorerFieldDef;
}

/** Types, then their members. A field that comes from an interface is listed once, under the interface. */
export function entriesOf(schema: GraphQLSchema): Entry[] {
  const types = Object.values(schema.getTypeMap()).filter((type) => !isIntrospectionType(type));
  const entry = (
    path: string,
    { name, description }: Pick<Entry["def"], "name" | "description">,
    def: Entry["def"],
  ): Entry => ({
    path,
    name,
    description: description ?? "",
    def,
  });
  const members = types.flatMap((type) => {
    if (isEnumType(type))
      return type.getValues().map((value) => entry(`${type.name}.${value.name}`, value, type));
    if (!("getFields" in type)) return [];
    const interfaces = "getInterfaces" in type ? type.getInterfaces() : [];
    return Object.values<DocExplorerFieldDef>(type.getFields())
      .filter(({ name }) => !interfaces.some((parent) => name in parent.getFields()))
      .map((field) => entry(`${type.name}.${field.name}`, field, field));
  });
  return [...types.map((type) => entry(type.name, type, type)), ...members];
}

/** People search in their own words, such as "table" for `Asset`, so descriptions count as well as names. */
export function search(entries: Entry[], text: string): Entry[] {
  const words = text.toLowerCase().match(/\w+/g) ?? [];
  const ranked = entries.map((entry) => ({
    entry,
    rank: words.reduce((sum, word) => sum + rankOf(entry, word), 0),
  }));
  return ranked
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
}

/** Lower is better. The sort is stable, so among equals a type comes before a member. */
function rankOf({ path, name, description, def }: Entry, word: string): number {
  if (name.toLowerCase() === word) return 0;
  if (name.toLowerCase().includes(word)) return 1;
  const args = "args" in def ? def.args.map((arg) => arg.name) : [];
  if (new RegExp(`\\b${word}`, "i").test(description)) return 2;
  return [path, ...args].some((other) => other.toLowerCase().includes(word)) ? 3 : Infinity;
}
