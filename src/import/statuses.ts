import { InputError } from "../model/errors.js";
import { fold } from "../model/ids.js";
import { OUTCOMES, PIPELINE_RUN_STATUSES } from "../model/vocabulary.js";
import { looseName } from "./values.js";

/** What the user says that each word means: an outcome, or a pipeline run's status. */
export type StatusMap = ReadonlyMap<string, string>;

const MEANINGS = [...new Set([...OUTCOMES, ...PIPELINE_RUN_STATUSES])];

/** Reads the values of `--status`, such as `review=warn`. */
export function parseStatusMap(pairs: readonly string[]): StatusMap {
  return new Map(
    pairs
      .flatMap((list) => list.split(/(?<==\s*[a-z]+),/i))
      .map((pair) => {
        const [, word = "", written = ""] = /^(.+)=([^=]*)$/s.exec(pair) ?? [];
        const meaning = MEANINGS.find((candidate) => looseName(candidate) === looseName(written));
        if (!meaning) {
          throw InputError.at("--status", `"${pair}" must be a word, = and one of ${MEANINGS.join(", ")}`);
        }
        return [keyOf(word), meaning];
      }),
  );
}

export function mappedStatus(word: string, map: StatusMap | undefined): string | undefined {
  return map?.get(keyOf(word));
}

export function statusAdvice(meanings: readonly string[]): string {
  return `say what it means with --status <word>=<${meanings.join("|").toLowerCase()}>`;
}

function keyOf(word: string): string {
  return fold(word.normalize("NFKC").trim());
}
