import { parentIdsOf, type Manifest, type Node } from "./manifest.js";

/** The model, seed, snapshot or source that a test is about. Its place among the parents says nothing. */
export function testedNode(test: Node, { nodes }: Manifest): Node | undefined {
  const attached = test.attached_node;
  // Fusion leaves the source's name out of this id, so it may be none of the test's parents.
  if (attached && (nodes.has(attached) || parentIdsOf(test).includes(attached))) return nodes.get(attached);
  const parents = parentIdsOf(test).flatMap((id) => nodes.get(id) ?? []);
  if (parents.length <= 1) return parents[0];
  if (test.kind === "unit_test") return parents.find(({ name }) => name === test.model);
  if (!test.test_metadata) return parents[0];
  return (
    namedInCall(test.test_metadata.kwargs?.model ?? "", parents) ??
    namedInFileKey(test.file_key_name, parents) ??
    only(parents.filter((parent) => attached === `${parent.kind}.${parent.package}.${parent.name}`))
  );
}

/** Reads `ref('orders')`, `ref('shop', 'orders', version='2')` or `source('raw', 'orders')`. */
function namedInCall(jinja: string, parents: Node[]): Node | undefined {
  const [, callee, args = ""] = /\b(ref|source)\(([^()]*)\)/.exec(jinja) ?? [];
  const [positional = "", version] = args.split(/,\s*(?:v|version)\s*=/);
  const [name, owner] = positional.split(",").map(withoutQuotes).reverse();
  return parents.find((parent) =>
    callee === "source"
      ? parent.name === name && parent.source_name === owner
      : parent.kind !== "source" &&
        parent.name === name &&
        (owner === undefined || parent.package === owner) &&
        (version === undefined || String(parent.version) === withoutQuotes(version)),
  );
}

function withoutQuotes(argument: string): string {
  return argument.trim().replace(/^["']|["']$/g, "");
}

/** Reads `models.orders`, or `sources.raw`, which names the source and not its table. */
function namedInFileKey(fileKey: string | undefined, parents: Node[]): Node | undefined {
  return only(parents.filter((parent) => fileKey === `${parent.kind}s.${parent.source_name ?? parent.name}`));
}

function only(fits: Node[]): Node | undefined {
  return fits.length === 1 ? fits[0] : undefined;
}

const QUOTED = /^(?:"([^"]+)"|`([^`]+)`|\[([^\]]+)\])$/;
const EXPRESSION = /[()|+*/,:=<>'"]| - |^case\s/i;

/** The column that a name in a project means. An expression, such as `concat(a, b)`, means none. */
export function columnNamed(text: string | undefined): string | undefined {
  const name = text?.trim();
  if (!name) return undefined;
  const quoted = QUOTED.exec(name);
  if (quoted) return quoted[1] ?? quoted[2] ?? quoted[3];
  return EXPRESSION.test(name) ? undefined : name;
}

export function testedColumn(test: Node): string | undefined {
  return columnNamed(test.column_name ?? test.test_metadata?.kwargs?.column_name);
}

interface TestNames {
  /** The test's own name, which for a generic test dbt makes up unless the project gives one. */
  name: string;
  /** Such as `not_null`. A singular test has none. */
  genericName?: string;
  namespace?: string;
  /** The model, or a source and its table joined by `_`. */
  target: string;
  uniqueId: string;
}

/** The keys that a test may have, plainest first. It takes only names, which other tools pass on too. */
export function keyCandidates(test: TestNames): readonly [string, ...string[]] {
  const { name, genericName, uniqueId } = test;
  return genericName && hasGeneratedName(test) ? [genericName, name, uniqueId] : [name, uniqueId];
}

const SHORTENED_WITH_HASH = /_[0-9a-f]{32}$/;

function hasGeneratedName({ name, genericName = "", namespace, target }: TestNames): boolean {
  const unqualified = namespace && name.startsWith(`${namespace}_`) ? name.slice(namespace.length + 1) : name;
  const start = `${genericName}_${target}_`;
  return (
    SHORTENED_WITH_HASH.test(name) ||
    [start, `source_${start}`].some((form) => `${unqualified}_`.startsWith(form))
  );
}
