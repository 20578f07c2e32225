import { printable } from "./terminal.js";

/** XML has no way to write most control characters, or U+FFFE and U+FFFF. */
export function escaped(text: string): string {
  return printable(text)
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
