import type { z } from "zod";
import { conform } from "../../import/conform.js";
import { fieldOf, itemsUnder } from "../../import/documents.js";
import { type Locate, locateIssues, type Path } from "../../import/places.js";
import type { ParsedDocument } from "../../import/yaml-documents.js";
import { InputError, type Problem } from "../../model/errors.js";
import * as standard from "./standard.js";

/** A part of the contract, with its place and the fields of it that Assay does not read. */
export type Part<Fields> = Fields & { locate: Locate; unread: Path[] };

interface Children {
  properties: Property[];
  quality: Part<standard.Rule>[];
  relationships: Part<standard.Relationship>[];
}

type Element<Schema extends z.ZodType> = Part<Omit<z.output<Schema>, keyof Children>>;
export interface Property extends Element<typeof standard.propertySchema>, Children {}
export interface SchemaObject extends Element<typeof standard.objectSchema>, Children {}

export type Contract = Part<{
  objects: SchemaObject[];
  serviceLevels: Part<standard.ServiceLevel>[];
  servers: z.output<typeof standard.serverSchema>[];
  owner: string | undefined;
  visibleRowsOnly: boolean;
}>;

/** Refuses the contract with all of its mistakes, each with its line. */
export function parseContract(root: ParsedDocument): Contract {
  const problems: Problem[] = [];

  function read<Fields>(schema: z.ZodType<Fields>, { value, locate }: ParsedDocument): Part<Fields>[] {
    const unread: Path[] = [];
    const rules = { timeZone: "UTC", onUnknownKey: (path: Path) => void unread.push(path) };
    const { data, error } = schema.safeParse(conform(schema, value, rules));
    if (error) problems.push(...locateIssues(error, locate));
    return data ? [{ ...data, locate, unread }] : [];
  }

  function list<Fields>(schema: z.ZodType<Fields>, parent: ParsedDocument, field: string): Part<Fields>[] {
    return itemsUnder(parent, field).flatMap((item) => read(schema, item));
  }

  function elements<Fields>(
    schema: z.ZodType<Fields>,
    parent: ParsedDocument,
    field: string,
  ): (Part<Fields> & Children)[] {
    return itemsUnder(parent, field).flatMap((item) => {
      const own = read(schema, item);
      const children: Children = {
        properties: elements(standard.propertySchema, item, "properties"),
        quality: list(standard.ruleSchema, item, "quality"),
        relationships: list(standard.relationshipSchema, item, "relationships"),
      };
      return own.map((fields) => ({ ...fields, ...children }));
    });
  }

  const [head] = read(standard.contractSchema, root);
  if (!head) throw new InputError(problems);
  // The team is a list in version 3.0, and has a name and members since 3.1.
  const team = fieldOf(root, "team");
  const members = [
    ...list(standard.memberSchema, root, "team"),
    ...list(standard.memberSchema, team, "members"),
  ];
  const owner = members.find(({ role, dateOut }) => /\bowner\b/i.test(role ?? "") && !dateOut)?.username;
  const teamName = fieldOf(team, "name").value;
  const contract: Contract = {
    locate: head.locate,
    unread: head.unread,
    objects: elements(standard.objectSchema, root, "schema"),
    serviceLevels: list(standard.serviceLevelSchema, root, "slaProperties").map((level) => ({
      ...level,
      element: level.element ?? head.slaDefaultElement,
    })),
    servers: list(standard.serverSchema, root, "servers"),
    visibleRowsOnly: list(standard.customPropertySchema, root, "customProperties").some(
      ({ property, value }) => property === "visibleRowsOnly" && value === true,
    ),
    owner: owner ?? (typeof teamName === "string" ? teamName : undefined),
  };
  if (problems.length > 0) throw new InputError(problems);
  return contract;
}

/** The column or table that an element stands for. */
export function physicalNameOf({ name, physicalName }: Property | SchemaObject): string {
  return physicalName ?? name;
}

/** Finds `orders.id` by names, or `schema/orders/properties/id` by ids. Only a column of this contract is found. */
export function resolve(
  { objects }: Contract,
  reference: string,
): { object: SchemaObject; property: Property } | undefined {
  const byId = /^#?\/?schema\/([^/]+)\/properties\/([^/]+)$/.exec(reference);
  const [, table, column] = byId ?? /^([^#]+)\.([^.]+)$/.exec(reference.trim()) ?? [];
  const find = <Found extends Property | SchemaObject>(among: Found[], wanted = ""): Found | undefined =>
    among.find(({ id, name }) => (byId ? id : name) === wanted) ??
    among.find(({ physicalName }) => physicalName === wanted);
  const object = find(objects, table);
  const property = object && find(object.properties, column);
  return property && { object, property };
}
