import { compare, distinct, isPresent } from "../../model/collections.js";
import type { ValidRun } from "../../model/input/run.js";
import type { Instant } from "../../model/time.js";

/** Moves times past `newestAt`. They keep their order and move no further than they must, so nothing else turns stale. */
export function alignTimes(runs: readonly ValidRun[], newestAt: Instant, now: Instant): ValidRun[] {
  const timed = runs.map((run, index) => ({ ...run, at: run.at ?? now + index }));
  const times = timed.flatMap((run) =>
    [run, ...(run.results ?? []), ...(run.profiles ?? [])].map(({ at }) => at),
  );
  const moved = new Map<Instant | null | undefined, Instant>();
  let last = newestAt;
  for (const time of distinct(times).filter(isPresent).sort(compare))
    moved.set(time, (last = Math.max(time, last + 1)));

  const move = <Timed extends { at?: Instant | null }>(one: Timed): Timed => ({
    ...one,
    at: moved.get(one.at),
  });
  return timed.map((run) => ({
    ...move(run),
    results: run.results?.map(move),
    profiles: run.profiles?.map(move),
  }));
}
