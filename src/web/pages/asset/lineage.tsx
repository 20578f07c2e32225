import { graphlib, layout } from "@dagrejs/dagre";
import { type ReactNode, useMemo } from "react";
import { useRead } from "../../api/use-read.js";
import { Card, Empty } from "../../components/card.js";
import { Choice } from "../../components/fields.js";
import { Link } from "../../components/link.js";
import { Loaded } from "../../components/loaded.js";
import { largestGapOf, ratingOf, ScoreBadge } from "../../components/score.js";
import { LineageDocument, type LineageQuery } from "../../generated/operations.js";
import { oneOf, useAddress } from "../../state/address.js";
import { useControls } from "../../state/controls.js";
import { percent } from "../../text/format.js";

type Graph = NonNullable<LineageQuery["asset"]>["lineageGraph"];
type Point = { x: number; y: number };

const NODE = { width: 196, height: 60 };
const DEPTHS = { "1": "1 step", "2": "2 steps", "3": "3 steps" };

export function Lineage({ id }: { id: string }): ReactNode {
  const depth = oneOf(useAddress().get("depth"), Object.keys(DEPTHS)) ?? "2";
  const read = useRead(LineageDocument, { ...useControls(), id, depth: Number(depth) });
  return (
    <Card title="Lineage" aside={<Choice label="Each way" param="depth" value={depth} options={DEPTHS} />}>
      <Loaded read={read}>
        {({ asset }) =>
          asset?.lineageGraph.edges.length ? (
            <>
              {asset.lineageGraph.truncated && (
                <p className="notice">
                  The graph is too large to show whole. Take fewer steps, or open a neighbour.
                </p>
              )}
              <Drawing graph={asset.lineageGraph} id={id} />
            </>
          ) : (
            <Empty>
              No lineage is known. dbt and OpenLineage bring it, or declare the asset's <code>upstream</code>.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function arrange({ nodes, edges }: Graph): { width: number; height: number; centres: Point[] } {
  const graph = new graphlib.Graph()
    .setGraph({ rankdir: "LR", nodesep: 16, ranksep: 56, marginx: 4, marginy: 4 })
    .setDefaultEdgeLabel(() => ({}));
  // By position, since the library keeps its nodes in an object, where an id such as `constructor` would clash.
  const names = new Map(nodes.map(({ id }, index) => [id, String(index)]));
  for (const name of names.values()) graph.setNode(name, { ...NODE });
  for (const { from, to } of edges) graph.setEdge(names.get(from) ?? "", names.get(to) ?? "");
  layout(graph);
  const { width = 0, height = 0 } = graph.graph() as { width?: number; height?: number };
  return { width, height, centres: [...names.values()].map((name) => graph.node(name) as Point) };
}

function Drawing({ graph, id }: { graph: Graph; id: string }): ReactNode {
  const { width, height, centres } = useMemo(() => arrange(graph), [graph]);
  const centreOf = new Map(graph.nodes.map((node, index) => [node.id, centres[index]]));
  const nameOf = new Map(graph.nodes.map((node) => [node.id, node.name]));
  return (
    <div className="scroll">
      <div className="lineage" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden>
          {graph.edges.map(({ from, to }, index) => (
            <path key={index} d={curve(centreOf.get(from), centreOf.get(to))} />
          ))}
        </svg>
        {graph.nodes.map((node) => {
          const { x = 0, y = 0 } = centreOf.get(node.id) ?? {};
          const confidence = node.score?.confidence;
          const sources = graph.edges.filter(({ to }) => to === node.id).map(({ from }) => nameOf.get(from));
          return (
            <Link
              key={node.assayNodeId}
              to={{ page: "asset", id: node.id, tab: "lineage" }}
              className={`node ${ratingOf(node.score).tone}`}
              aria-current={node.id === id ? "true" : undefined}
              title={[node.id, confidence?.low && largestGapOf(node.score)].filter(Boolean).join("\n")}
              style={{ ...NODE, left: x - NODE.width / 2, top: y - NODE.height / 2 }}
            >
              <bdi>{node.name}</bdi>
              <span>
                <ScoreBadge score={node.score} />{" "}
                {confidence && <span className="quiet">{percent(confidence.value)} verified</span>}
              </span>
              {sources.length > 0 && <span className="unseen">, built from {sources.join(", ")}</span>}
            </Link>
          );
        })}
      </div>
    </div>
  );
}

function curve(from: Point | undefined, to: Point | undefined): string {
  if (!from || !to) return "";
  const [start, end] = [from.x + NODE.width / 2, to.x - NODE.width / 2];
  const middle = (start + end) / 2;
  return `M${start} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${end} ${to.y}m-6 -4l6 4l-6 4`;
}
