import {
  Background,
  BaseEdge,
  Controls,
  type Edge,
  type EdgeProps,
  getBezierPath,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  useReactFlow,
  useStore as useFlow,
} from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import { type LucideIcon, TriangleAlert } from "lucide-react";
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Status, type Tone, toneOf } from "./basics";
import { type Arrow, layOut } from "./layout";

const BOX = { width: 172, height: 44 };
const GAP = { x: 44, y: 28 };
const FIT = { maxZoom: 1, minZoom: 0.45, padding: 0.06 };

interface Box {
  id: string;
  title: string;
  detail: string;
  icon: LucideIcon;
  status?: string;
  hasFault?: boolean;
  isDim?: boolean;
}

export interface Line extends Arrow {
  tone?: Tone;
  label?: string;
  isMoving?: boolean;
}

type BoxNode = Node<{ box: Box; isSelected: boolean }>;

function BoxView({
  data: { box, isSelected },
  isConnectable,
  sourcePosition,
  targetPosition,
}: NodeProps<BoxNode>): ReactElement {
  const tone = box.status ? toneOf(box.status) : box.hasFault ? "bad" : "";
  return (
    <>
      <Handle type="target" position={targetPosition ?? Position.Left} isConnectable={isConnectable} />
      <button
        className={`box ${tone} ${box.isDim ? "dim" : ""}`}
        aria-pressed={isSelected}
        title={`${box.title}\n${box.detail}`}
      >
        <box.icon size={16} />
        <span className="grow">
          <b className="clip">{box.title}</b> <small className="clip">{box.detail}</small>
        </span>
        {box.status && <Status of={box.status} bare />}
        {box.hasFault && <TriangleAlert size={14} className="fault" role="img" aria-label="Has a problem" />}
      </button>
      <Handle type="source" position={sourcePosition ?? Position.Right} isConnectable={isConnectable} />
    </>
  );
}

// It runs straight along the row that the layout kept clear, and turns only in the last gap.
function LineView(edge: EdgeProps): ReactElement {
  const turn = Math.max(edge.sourceX, edge.targetX - GAP.x + 6);
  const isDown = edge.sourcePosition === Position.Bottom;
  const [curve, x, y] = getBezierPath(
    isDown
      ? { ...edge, sourceY: Math.max(edge.sourceY, edge.targetY - GAP.y + 6) }
      : { ...edge, sourceX: turn },
  );
  return (
    <BaseEdge
      path={`M${edge.sourceX},${edge.sourceY} L${curve.slice(1)}`}
      label={edge.label}
      labelX={x}
      labelY={y}
    />
  );
}

function Refit({ shape }: { shape: string }): null {
  const { fitView } = useReactFlow();
  const size = useFlow(({ width, height }) => `${width} ${height}`);
  useEffect(() => void fitView(FIT), [fitView, shape, size]);
  return null;
}

const NODE_TYPES = { box: BoxView };
const EDGE_TYPES = { line: LineView };

interface Props {
  label: string;
  boxes: Box[];
  lines: Line[];
  selected?: string;
  onSelect: (id: string | undefined) => void;
  onOpen?: (id: string) => void;
  onConnect?: (arrow: Arrow) => void;
}

/** Lays itself out, since Azure's files keep no positions. */
export function Graph({ label, boxes, lines, selected, onSelect, onOpen, onConnect }: Props): ReactElement {
  const ids = new Set(boxes.map(({ id }) => id));
  const known = lines.filter(({ from, to }) => ids.has(from) && ids.has(to));
  const places = layOut([...ids], known);
  const frame = useRef<HTMLDivElement>(null);
  const [isDown, setDown] = useState(false);
  const columns = 1 + Math.max(0, ...[...places.values()].map(({ column }) => column));
  const rows = 1 + Math.max(0, ...[...places.values()].map(({ row }) => row));
  // A long chain runs down the page, if it would be too small to read across it.
  useLayoutEffect(() => {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    const zoom = (across: number, down: number): number =>
      Math.min(clientWidth / across / (BOX.width + GAP.x), clientHeight / down / (BOX.height + GAP.y));
    setDown(zoom(columns, rows) < 0.62 && zoom(rows, columns) > zoom(columns, rows));
  }, [columns, rows]);
  const ports = isDown ? { sourcePosition: Position.Bottom, targetPosition: Position.Top } : {};
  const nodes = boxes.map((box): BoxNode => {
    const { column, row } = places.get(box.id) ?? { column: 0, row: 0 };
    const position = {
      x: (isDown ? row : column) * (BOX.width + GAP.x),
      y: (isDown ? column : row) * (BOX.height + GAP.y),
    };
    return {
      id: box.id,
      type: "box",
      position,
      ...BOX,
      ...ports,
      measured: BOX,
      data: { box, isSelected: box.id === selected },
    };
  });
  const edges = known.map((line, i): Edge => ({
    id: `${i} ${line.from} ${line.to}`,
    type: "line",
    source: line.from,
    target: line.to,
    label: line.label,
    className: line.tone,
    animated: line.isMoving,
  }));
  const extent = (of: "x" | "y"): number => Math.max(0, ...nodes.map(({ position }) => position[of]));
  return (
    <div ref={frame} className={`graph ${onConnect ? "editable" : ""}`}>
      <ReactFlow
        key={String(isDown)}
        aria-label={label}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        fitView
        fitViewOptions={FIT}
        minZoom={0.1}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        nodesConnectable={!!onConnect}
        zoomOnDoubleClick={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        onNodeClick={(_, node) => onSelect(node.id)}
        onNodeDoubleClick={(_, node) => onOpen?.(node.id)}
        onPaneClick={() => onSelect(undefined)}
        onConnect={({ source, target }) => onConnect?.({ from: source, to: target })}
      >
        <Background gap={18} />
        <Controls
          showInteractive={false}
          orientation="horizontal"
          fitViewOptions={{ ...FIT, minZoom: 0.1 }}
        />
        <Refit shape={`${nodes.length} ${extent("x")} ${extent("y")}`} />
      </ReactFlow>
    </div>
  );
}
