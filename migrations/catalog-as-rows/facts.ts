const RESULT_KEY = "asset_no, check_no, at, segmented, segment, run_no";
const IMPERFECT = "outcome IN ('WARN', 'FAIL', 'ERROR') OR failed > 0 OR miscast > 0 OR empty > 0";

/** No row is rewritten, but the two indexes of `result` are built again. */
export const EXTEND_FACTS = `
  DROP INDEX result_imperfect;
  ALTER TABLE result ADD fingerprint_no integer NOT NULL DEFAULT 0, ADD pass_rate double precision, ADD batches json,
    ADD implied boolean, DROP CONSTRAINT result_pkey, ADD PRIMARY KEY (${RESULT_KEY}, fingerprint_no);
  CREATE INDEX result_imperfect ON result (asset_no, at) WHERE ${IMPERFECT} OR pass_rate < 100;
  ALTER TABLE triage DROP CONSTRAINT triage_pkey, ADD PRIMARY KEY (asset_no, revision, check_no, at);
  ALTER TABLE run ADD errored_suites text[];
  CREATE INDEX run_errored ON run (at) WHERE errored_suites IS NOT NULL`;

export const REVERT_FACTS = `
  ALTER TABLE result DROP fingerprint_no, DROP pass_rate, DROP batches, DROP implied;
  ALTER TABLE result ADD PRIMARY KEY (${RESULT_KEY});
  CREATE INDEX result_imperfect ON result (asset_no, at) WHERE ${IMPERFECT};
  ALTER TABLE triage DROP CONSTRAINT triage_pkey, ADD PRIMARY KEY (asset_no, revision);
  ALTER TABLE run DROP errored_suites`;
