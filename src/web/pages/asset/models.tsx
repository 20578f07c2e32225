import type { ReactNode } from "react";
import { useRead } from "../../api/use-read.js";
import { Card } from "../../components/card.js";
import { Link } from "../../components/link.js";
import { Loaded } from "../../components/loaded.js";
import { CONFIDENCE_COLUMN, SCORE_COLUMN } from "../../components/score-columns.js";
import { Table } from "../../components/table.js";
import { ModelsDocument, type ScoreModel } from "../../generated/operations.js";
import { MODELS, useControls } from "../../state/controls.js";
import { MODEL_NAMES } from "../../text/names.js";

const METHODS: Record<ScoreModel, string> = {
  WEIGHTED: "The weighted mean of its columns and checks, by the rows that passed.",
  RULE_AVERAGE: "The plain mean of all its checks, monitors included.",
  DIMENSIONAL: "A product over the dimensions, in which recent failures and open issues linger.",
  MEASURES: "The measures that your organization defines. A check with no score counts as 0.",
  TEST_HEALTH: "The share of its tests that had no issue this week.",
};

export function Models({ id }: { id: string }): ReactNode {
  const read = useRead(ModelsDocument, { id, asOf: useControls().asOf });
  return (
    <Card title="The same results under five models">
      <Loaded read={read}>
        {({ asset }) => (
          <Table
            label="Models"
            rows={MODELS.map((model) => ({ model, score: asset?.[model] ?? null }))}
            empty={null}
            columns={[
              {
                title: "Model",
                style: "wide",
                cell: ({ model }) => (
                  <>
                    <Link samePage to={{ model, tab: "why" }}>
                      {MODEL_NAMES[model]}
                    </Link>
                    <span className="sub">{METHODS[model]}</span>
                  </>
                ),
              },
              SCORE_COLUMN,
              CONFIDENCE_COLUMN,
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
