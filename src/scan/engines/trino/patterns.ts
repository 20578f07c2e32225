const POSIX_CLASS = String.raw`\[:(alnum|alpha|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit):\]`;
const ESCAPE_CLASS_OR_END = /\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\$/gs;

/**
 * Trino reads Java's syntax, which would silently give some patterns another meaning than they have in PostgreSQL:
 * `$` matches before a last line break, `.` matches no line break, and `[[:digit:]]` is a list of letters.
 */
export function inJavaSyntax(pattern: string): string {
  const byLine = /\(\?[a-z]*m/.test(pattern);
  const translated = pattern.replace(ESCAPE_CLASS_OR_END, (token) =>
    token === "$" && !byLine ? "\\z" : token.replace(new RegExp(POSIX_CLASS, "g"), "\\p{$1}"),
  );
  return byLine ? translated : `(?s)${translated}`;
}
