import { fold } from "../../model/ids.js";
import type { AssetKind } from "../../model/vocabulary.js";
import { withinLimit } from "../check-keys.js";
import { distinctIds, qualify } from "../values.js";

interface Identifier {
  namespace: string;
  name: string;
}

export interface LinkedIdentifier extends Identifier {
  symlinks: (Identifier & { type?: string })[];
}

export interface Identity {
  id: string;
  /** Absent for a table, since OpenLineage does not tell it from a view. */
  kind: AssetKind | undefined;
  aliases: string[];
  /** For a Glue table, which the server may have stored with Glue's own name as its id, and then renames. */
  toolId?: string;
}

const FILE_NAMESPACE =
  /^(?:file|s3[an]?|gc?s|(?:web)?hdfs|viewfs|dbfs|abfss?|wasbs?|adl|oss|s?ftps?|https?|box|filenet|mssharepoint)(?::|$)/i;
const STREAM_NAMESPACE =
  /^(?:kafka|pubsub|kinesis|pulsar|amqps?|rabbitmq|nats|arn:aws:(?:kinesis|sqs|sns))(?::|$)/i;
const GLUE_NAMESPACE = /^(?:arn:)?aws[\w-]*:glue:/i;
const GLUE_TABLE = /^table\/([^/]+)\/([^/]+)$/;

/** A password may hold `@` or `/`, but digits before a `/` are a port. */
const USER_AND_PASSWORD = /^([^/]*\/\/)[^/:]*:(?!\d+\/).*@/s;
const SECRET_PARAMETER = /[?;&][\w.-]{0,40}(?:password|pwd|secret|token|key|sig)=(?:\{[^{}]*\}|[^;&]*)/gi;

export function withoutPassword(namespace: string): string {
  return namespace.replace(SECRET_PARAMETER, "").replace(USER_AND_PASSWORD, "$1");
}

export function originOf({ namespace }: Identifier): string {
  return withinLimit(namespace.replace(/(?<=\S)\/$/, ""));
}

export function fullName({ namespace, name }: Identifier): string {
  return `${namespace.replace(/\/$/, "")}/${name.replace(/^\//, "")}`;
}

function kindOf({ namespace, name }: Identifier): AssetKind | undefined {
  if (STREAM_NAMESPACE.test(namespace)) return "STREAM";
  return FILE_NAMESPACE.test(namespace) || name.startsWith("/") ? "FILE" : undefined;
}

/** Glue's `table/shop/orders` is `shop.orders` to the engines that read it. */
function tableName({ namespace, name }: Identifier): string {
  return GLUE_NAMESPACE.test(namespace) ? name.replace(GLUE_TABLE, "$1.$2") : name;
}

/** A table goes by its bare name, as it does in dbt and other tools. All else needs its namespace. */
export function identify(dataset: LinkedIdentifier, prefix: string | undefined): Identity {
  const kind = kindOf(dataset);
  const linkedTable = dataset.symlinks.find(({ type }) => fold(type ?? "") === "table");
  const table = kind === undefined ? dataset : kind === "FILE" ? linkedTable : undefined;
  const id = withinLimit(table ? qualify(tableName(table), prefix) : fullName(dataset));
  const gluePath =
    table && tableName(table) !== table.name ? withinLimit(qualify(table.name, prefix)) : undefined;
  const forms = [dataset, ...dataset.symlinks].map(fullName).concat(linkedTable?.name ?? [], gluePath ?? []);
  return {
    id,
    kind: table ? undefined : kind,
    toolId: table && gluePath && withinLimit(fullName(table)),
    aliases: distinctIds(forms.map(withinLimit)).filter((alias) => fold(alias) !== fold(id)),
  };
}
