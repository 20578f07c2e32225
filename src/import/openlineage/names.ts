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
}

const FILE_NAMESPACE =
  /^(?:file|s3[an]?|gc?s|(?:web)?hdfs|viewfs|dbfs|abfss?|wasbs?|adl|oss|s?ftps?|https?|box|filenet|mssharepoint)(?::|$)/i;
const STREAM_NAMESPACE =
  /^(?:kafka|pubsub|kinesis|pulsar|amqps?|rabbitmq|nats|arn:aws:(?:kinesis|sqs|sns))(?::|$)/i;
const PASSWORD = /(?<=\/\/)[^/@:]*:[^/@]*@/;

export function fullName({ namespace, name }: Identifier): string {
  return `${namespace.replace(PASSWORD, "").replace(/\/$/, "")}/${name.replace(/^\//, "")}`;
}

function kindOf({ namespace, name }: Identifier): AssetKind | undefined {
  if (STREAM_NAMESPACE.test(namespace)) return "STREAM";
  return FILE_NAMESPACE.test(namespace) || name.startsWith("/") ? "FILE" : undefined;
}

/** A table goes by its bare name, as it does in dbt and other tools. All else needs its namespace. */
export function identify(dataset: LinkedIdentifier, prefix: string | undefined): Identity {
  const kind = kindOf(dataset);
  const linkedTable = dataset.symlinks.find(({ type }) => fold(type ?? "") === "table");
  const table = kind === undefined ? dataset : kind === "FILE" ? linkedTable : undefined;
  const id = withinLimit(table ? qualify(table.name, prefix) : fullName(dataset));
  const forms = [dataset, ...dataset.symlinks].map(fullName).concat(linkedTable?.name ?? []);
  return {
    id,
    kind: table ? undefined : kind,
    aliases: distinctIds(forms.map(withinLimit)).filter((alias) => fold(alias) !== fold(id)),
  };
}
