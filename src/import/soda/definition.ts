import { parse } from "yaml";
import { z } from "zod";
import { json } from "../../model/input/fields.js";

/** A check as its file has it, with variables unresolved. */
export interface Definition {
  /** The name in `checks for orders [daily]`. */
  partition: string | undefined;
  line: string;
  settings: Record<string, unknown>;
}

const withSettings = z.record(z.string(), z.tuple([z.record(z.string(), z.record(z.string(), json))]));

/** Soda writes YAML for a check with settings, and otherwise the header and the check's bare line. */
export function parseDefinition(text: string): Definition {
  const [header = "", ...rest] = text.split("\n");
  const [entry] = Object.values(withSettings.safeParse(tryYaml(text)).data ?? {});
  const [line, settings] = Object.entries(entry?.[0] ?? {})[0] ?? [rest.join("\n") || header, {}];
  const partition = /(?<!^checks for) \[([^[\]]+)\]['"]?:\s*$/.exec(header)?.[1];
  return { partition, line: line.trim(), settings };
}

function tryYaml(text: string): unknown {
  try {
    return parse(text, { schema: "failsafe", uniqueKeys: false, logLevel: "error" });
  } catch {
    return undefined;
  }
}
