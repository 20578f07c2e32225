import type { ReactNode } from "react";
import { Card } from "../components/card.js";

export function FirstScore({ onCheck }: { onCheck(): void }): ReactNode {
  const url = new URL(".", location.href).href.replace(/\/$/, "");
  const steps = {
    "Import what dbt, Great Expectations, Soda or OpenLineage wrote, or a CSV file of results": `assay import target/ --url ${url}`,
    "Or, with no checking tool, let Assay check a PostgreSQL database": [
      "assay scan --from postgres://reader@localhost/shop --suggest public > checks.yaml",
      `assay scan --from postgres://reader@localhost/shop checks.yaml --url ${url}`,
    ].join("\n"),
    "Or look around a made-up retailer first": "assay demo --port 4001",
  };
  return (
    <Card title="Get your first score">
      <div className="form">
        <p className="quiet">
          This database has no assets yet. If the server uses tokens, put one with the write role in
          ASSAY_TOKEN.
        </p>
        {Object.entries(steps).map(([step, command]) => (
          <div key={step}>
            <p>{step}:</p>
            <pre>{command}</pre>
          </div>
        ))}
        <div>
          <button className="primary" onClick={onCheck}>
            I have done that
          </button>
        </div>
      </div>
    </Card>
  );
}
