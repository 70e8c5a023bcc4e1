import { Download } from "lucide-react";
import { lazy, type ReactElement, Suspense, useMemo, useState } from "react";
import { saveAs } from "../core/api";
import { count, duration, words } from "../core/format";
import { Bar, Button, Choice, Empty, Problem, Tabs } from "../ui/basics";
import { axesOf, CHART_KINDS, type ChartChoice, kindOf, MOST_POINTS, plot } from "./charts";
import { toCsv } from "./csv";
import { Grid } from "./Grid";
import type { Result, Running } from "./results";

const Chart = lazy(() => import("./Chart"));

export function ResultView({ result, chart }: { result: Result; chart: ChartChoice }): ReactElement {
  const kind = kindOf(chart, result);
  const plotted = useMemo(() => (kind === "table" ? undefined : plot(chart, result)), [kind, chart, result]);
  if (!plotted) return <Grid key={result.columns.map(({ name }) => name).join()} result={result} />;
  if (!plotted.series.length)
    return (
      <Empty title="Nothing to chart">A chart needs rows, with a column of labels and one of numbers.</Empty>
    );
  const isPart = result.rows.length > MOST_POINTS || (result.total ?? 0) < 0;
  return (
    <Suspense fallback={<div aria-busy />}>
      {isPart && (
        <Problem
          mild
          text={`This charts only the first ${count(Math.min(MOST_POINTS, result.rows.length), "row")}.`}
        />
      )}
      <Chart kind={kind} plotted={plotted} />
    </Suspense>
  );
}

function isWhole({ rows, total }: Result): boolean {
  return total === rows.length;
}

export function extent(result: Result): string {
  const { rows, total } = result;
  if (isWhole(result) || total === undefined) return count(rows.length, "row");
  return total < 0
    ? `First ${count(rows.length, "row")}`
    : `First ${count(rows.length)} of ${count(total, "row")}`;
}

interface Props {
  running: Running;
  /** What to call each result. */
  titles?: string[];
  chart?: ChartChoice;
  onChart?: (chart: ChartChoice) => void;
}

const NO_CHART: ChartChoice = {};

export function AnswerView({
  running: { answer, busy, millis },
  titles,
  chart = NO_CHART,
  onChart,
}: Props): ReactElement {
  const [wanted, setWanted] = useState("0");
  if (!answer) return <div className="column" />;
  const tabs = answer.results.map((_, i): [string, string] => [String(i), titles?.[i] ?? `Result ${i + 1}`]);
  if (answer.messages.length) tabs.push(["messages", "Messages"]);
  const tab = (tabs.find(([id]) => id === wanted) ?? tabs[0])?.[0] ?? "";
  const result = answer.results[parseInt(tab)];
  return (
    <div className="column">
      <Bar>
        {tabs.length > 1 && <Tabs label="Results" value={tab} options={tabs} onChange={setWanted} />}
        {result && onChart && <ChartOptions result={result} chart={chart} onChart={onChart} />}
        <span className="grow quiet right" role="status">
          {[busy && "Running", result && extent(result), duration(millis)].filter(Boolean).join(" · ")}
        </span>
        {result && (
          <Button icon={Download} disabled={busy} onClick={() => saveAs("results.csv", toCsv(result))}>
            {busy || isWhole(result) ? "Export CSV" : "Export these rows"}
          </Button>
        )}
      </Bar>
      <Problem text={answer.errors.join("\n")} />
      {result && <ResultView key={tab} result={result} chart={chart} />}
      {tab === "messages" && (
        <pre className="scroll padded" tabIndex={0}>
          {answer.messages.join("\n")}
        </pre>
      )}
      {!tab &&
        (busy ? <div aria-busy /> : !answer.errors.length && <Empty title="Done">It gave no rows.</Empty>)}
    </div>
  );
}

function ChartOptions({
  result,
  chart,
  onChart,
}: { result: Result } & Required<Pick<Props, "chart" | "onChart">>): ReactElement {
  const kind = kindOf(chart, result);
  const named = (prefix: string, numbers = false): [string, string][] =>
    result.columns
      .filter(({ isNumber }) => isNumber || !numbers)
      .map(({ name }) => [name, `${prefix} ${name}`]);
  const axes = kind === "table" ? undefined : axesOf(chart, result);
  return (
    <>
      <Choice
        label="Show as"
        value={kind}
        options={CHART_KINDS.map((id) => [id, id === "table" ? "Table" : `${words(id)} chart`])}
        onChange={(id) => onChart({ ...chart, kind: id })}
      />
      {axes && (
        <>
          <Choice
            label="Values"
            value={chart.y ?? ""}
            options={[["", "of all numbers"], ...named("of", true)]}
            onChange={(y) => onChart({ ...chart, y })}
          />
          <Choice
            label="Labels"
            value={result.columns[axes.x]?.name ?? ""}
            options={named("by")}
            onChange={(x) => onChart({ ...chart, x })}
          />
          <Choice
            label="Series"
            value={result.columns[axes.by]?.name ?? ""}
            options={[["", "not split"], ...named("split by")]}
            onChange={(by) => onChart({ ...chart, by })}
          />
        </>
      )}
    </>
  );
}
