import pg from "pg";

export function literal(text: string): string {
  return pg.escapeLiteral(text).trim();
}
