import fc from "fast-check";
import { fingerprintOf, type SuiteRun, type Test } from "./model.js";

/** What a tool can express. */
interface Abilities {
  /** The empty name is a suite with no name of its own. */
  suites?: string[];
  origins?: string[];
  batches?: boolean;
  counts?: boolean;
  partial?: boolean;
  errored?: boolean;
}

const ROWS = 20;
const NIGHTLY = 0;
const MOST_TESTS = 6;

const anyTest = fc.record({
  column: fc.constantFrom("total", "code"),
  type: fc.constantFrom("range", "length"),
  bound: fc.integer({ min: NIGHTLY, max: 3 }),
});

const anyChange = fc.record({
  kind: fc.constantFrom("add", "edit", "remove", "reorder"),
  position: fc.nat(MOST_TESTS),
  test: anyTest,
});

function changed(tests: Test[], { kind, position, test }) {
  const index = position % tests.length;
  if (kind === "add") return [...tests, test].slice(0, MOST_TESTS);
  if (kind === "edit") return tests.with(index, { ...tests[index], bound: test.bound });
  if (kind === "remove") return tests.length > 1 ? tests.toSpliced(index, 1) : tests;
  return tests.toReversed();
}

const seldom = (possible) => (possible ? fc.nat(5).map((roll) => roll === 3) : fc.constant(false));

/**
 * Runs of suites whose tests are added, edited, removed, reordered and given a new bound every night, oldest first.
 * `commands` holds the same runs, shuffled and split into groups to import together.
 */
export function histories({ suites = ["main"], origins = ["dw"], ...can }: Abilities = {}) {
  const anyNight = fc.record({
    suite: fc.constantFrom(...suites),
    origin: fc.constantFrom(...origins),
    changes: fc.array(anyChange, { maxLength: 2 }),
    partial: seldom(can.partial),
    errored: seldom(can.errored),
    batches: fc.integer({ min: 1, max: can.batches ? 2 : 1 }),
    failures: fc.array(fc.constantFrom(0, 0, 1, 5, ROWS), { minLength: 5, maxLength: 5 }),
    arrival: fc.nat(20),
    command: fc.nat(3),
  });
  return fc
    .tuple(
      fc.array(anyTest, { minLength: 1, maxLength: 4 }),
      fc.array(anyNight, { minLength: 2, maxLength: 7 }),
    )
    .map(([first, nights]) => {
      const testsOf = new Map<string, Test[]>();
      const runs = nights.map(
        ({ suite, origin, changes, partial, errored, batches, failures }, night): SuiteRun => {
          testsOf.set(suite, changes.reduce(changed, testsOf.get(suite) ?? first));
          const tests = testsOf
            .get(suite)
            .map((test) => ({ ...test, bound: test.bound === NIGHTLY ? 100 + night : test.bound }));
          const distinct = [...new Map(tests.map((test) => [fingerprintOf(test), test])).values()];
          const results = distinct.flatMap((test, index) =>
            Array.from({ length: batches }, (_, batch) => {
              const failed = failures[(index * batches + batch) % failures.length];
              return {
                test,
                batch,
                outcome: failed > 0 ? "FAIL" : "PASS",
                ...(can.counts && { rows: ROWS, failed }),
              };
            }),
          );
          return {
            at: new Date(Date.UTC(2024, 2, night + 1, 2)).toISOString(),
            suite,
            origin,
            partial,
            errored,
            results,
          };
        },
      );
      const arriving = [...runs.keys()].sort((a, b) => nights[a].arrival - nights[b].arrival);
      // `--partial` applies to a whole command.
      const commandOf = (night) => `${nights[night].command} ${runs[night].partial}`;
      const commands = [...new Set(arriving.map(commandOf))].map((command) =>
        arriving.filter((night) => commandOf(night) === command).map((night) => runs[night]),
      );
      return { runs, commands };
    });
}
