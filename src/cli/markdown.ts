import { printable } from "./terminal.js";

const MAX_QUOTED_CHARACTERS = 200;

/** Escapes would stop markup, but only in a code span do GitHub and GitLab leave @names, #numbers and addresses alone. */
export function code(text: string): string {
  const shown = shortened(printable(text));
  const longestRun = Math.max(0, ...(shown.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, space] = ["`".repeat(longestRun + 1), longestRun > 0 ? " " : ""];
  return fence + space + shown + space + fence;
}

/** A bar ends a cell even in a code span, and parsers disagree on a backslash before its escape. */
export function inCell(text: string): string {
  return code(text).replaceAll("\\|", "\\u005c|").replaceAll("|", "\\|");
}

/** Keeps both ends, since ids differ at either. */
function shortened(text: string): string {
  const characters = [...text];
  if (characters.length <= MAX_QUOTED_CHARACTERS) return text;
  const half = MAX_QUOTED_CHARACTERS / 2;
  return [...characters.slice(0, half), "…", ...characters.slice(-half)].join("");
}
