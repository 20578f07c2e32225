import { z } from "zod";
import type { Problem } from "../model/errors.js";

export type Path = readonly PropertyKey[];

/** Names a place for a person, such as `checks.yaml:12: results[3].at`. */
export type Locate = (path: Path) => string;

export function placeIn(file: string, path: Path, line?: number): string {
  const where = line === undefined ? file : `${file}:${line}`;
  return path.length === 0 ? where : `${where}: ${z.core.toDotPath(path)}`;
}

/** Reads the path of a problem that the server reports, such as `results[3].at`. */
export function parsePath(path: string): Path {
  return Array.from(path.matchAll(/\[(\d+)\]|[^.[\]]+/g), ([part, index]) => (index ? Number(index) : part));
}

export function locateProblems(problems: readonly Problem[], locate: Locate): Problem[] {
  return problems.map(({ path, message }) => ({ path: locate(parsePath(path)), message }));
}

export function locateIssues(error: z.ZodError, locate: Locate): Problem[] {
  return error.issues.map(({ path, message }) => ({ path: locate(path), message }));
}
