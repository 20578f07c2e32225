import { InvalidArgumentError } from "commander";
import { looseName } from "../import/values.js";

/** `DATA_PRODUCT` as it is typed: `data-product`. */
export function asFlag(name: string): string {
  return name.toLowerCase().replaceAll("_", "-");
}

export function listChoices(names: readonly string[]): string {
  return names.map(asFlag).join(", ");
}

/** Reads one of `names` in any letter case, with hyphens, underscores, spaces or none. */
export function oneOf<Name extends string>(names: readonly Name[]): (text: string) => Name {
  return (text) => {
    const name = names.find((known) => looseName(known) === looseName(text));
    if (!name) throw new InvalidArgumentError(`Use one of ${listChoices(names)}.`);
    return name;
  };
}

/** Reads several, separated by commas or from a repeated flag. */
export function someOf<Name extends string>(
  names: readonly Name[],
): (text: string, earlier?: Name[]) => Name[] {
  return (text, earlier = []) => [...earlier, ...text.split(",").map(oneOf(names))];
}
