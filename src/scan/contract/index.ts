import { withinLimit } from "../../import/check-keys.js";
import type { Locate } from "../../import/places.js";
import type { ParsedDocument } from "../../import/yaml-documents.js";
import { distinct } from "../../model/collections.js";
import { InputError } from "../../model/errors.js";
import { fold } from "../../model/ids.js";
import type { ChecksFile } from "../checks-file.js";
import { dotted, partsOf } from "../tables.js";
import type { ContractCheck, Draft } from "./check.js";
import { type Contract, parseContract, physicalNameOf, type SchemaObject } from "./document.js";
import { objectChecks, primaryKeyOf } from "./objects.js";

/** Reads a data contract as the checks that it calls for. `from` is what will be scanned. */
export function readContract(document: ParsedDocument, from: string): Omit<ChecksFile, "name"> {
  const contract = parseContract(document);
  const tableOf = (object: SchemaObject): string => {
    const name = physicalNameOf(object);
    const schema = partsOf(name).length > 1 ? undefined : schemaOf(contract, from);
    return schema ? `${dotted(schema)}.${name}` : name;
  };
  const tables = contract.objects.map((object) => ({
    object,
    drafts: objectChecks({ contract, object, tableOf }),
  }));

  const assets = tables.map(({ object, drafts }) => {
    const primaryKey = primaryKeyOf(object);
    return {
      table: tableOf(object),
      ...(object.businessName && { name: object.businessName }),
      owner: contract.owner,
      visibleRowsOnly: contract.visibleRowsOnly,
      primaryKey: primaryKey.length > 0 ? primaryKey : undefined,
      attributes: object.properties
        .filter(({ criticalDataElement }) => criticalDataElement)
        .map((property) => ({ name: physicalNameOf(property), critical: true })),
      checks: completed(drafts),
    };
  });
  const locate: Locate = ([, table, field, check]) => {
    const { object, drafts } = tables[Number(table)] ?? {};
    return ((field === "checks" ? drafts?.[Number(check)] : undefined) ?? object ?? contract).locate([]);
  };
  return { assets, locate };
}

/** The schema that the contract's servers of the scanned kind have their tables in. */
function schemaOf({ servers, locate }: Contract, from: string): string | undefined {
  const kind = /^(postgres|trino)/i.exec(from.includes("://") ? from : "")?.[0].toLowerCase();
  const alike = servers.filter(({ type }) => kind && type?.toLowerCase().startsWith(kind));
  const schemas = distinct(alike.flatMap(({ schema }) => schema ?? []));
  if (schemas.length <= 1) return schemas[0];
  throw InputError.at(
    locate(["servers"]),
    `name several schemas (${schemas.join(", ")}); keep one, or put the schema in each table's physicalName`,
  );
}

/** Numbers the keys that repeat. A promise counts in the score, even of a type that is otherwise only monitored. */
function completed(drafts: Draft[]): ContractCheck[] {
  const seen = new Map<string, number>();
  return drafts.map(({ locate: _locate, terms = {}, ...check }) => {
    const key = check.key ?? check.type;
    const subject = check.type === "freshness" ? [] : [check.column, check.path];
    const id = fold([subject[0], subject[1], key].join("\n"));
    const nth = (seen.get(id) ?? 0) + 1;
    seen.set(id, nth);
    const isPhysicalType = check.type === "schema" && !Array.isArray(check.columns);
    const role = isPhysicalType ? "MONITORED" : "SCORED";
    return { ...check, key: withinLimit(nth > 1 ? `${key}~${nth}` : key), role, terms };
  });
}
