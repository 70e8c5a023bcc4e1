import { useCallback, useEffect, useRef, useState } from "react";
import { messageOf, send, withQuery } from "../core/api";

export type Row = (string | null)[];

interface ResultColumn {
  name: string;
  type: string;
  isNumber: boolean;
}

export interface Result {
  columns: ResultColumn[];
  rows: Row[];
  /** How many rows there are in all, once that is known; -1 for more than were read. */
  total?: number;
  /** The chart that a KQL query's `render` asks for. */
  render?: string;
}

interface Answer {
  results: Result[];
  messages: string[];
  errors: string[];
}

/** Fills in an answer, and says so as it goes. */
export type Source = (answer: Answer, signal: AbortSignal, changed: () => void) => Promise<void>;

type Line = Row | { columns?: ResultColumn[]; total?: number; message?: string; error?: { message: string } };

function take(line: Line, answer: Answer): void {
  const result = answer.results.at(-1);
  if (Array.isArray(line)) result?.rows.push(line);
  else if (line.columns) answer.results.push({ columns: line.columns, rows: [] });
  else if (line.error) answer.errors.push(line.error.message);
  else if (line.message !== undefined) answer.messages.push(line.message);
  else if (result) result.total = line.total;
}

export function streamed(path: string, body?: object): Source {
  return async (answer, signal, changed) => {
    const response = await send(body ? "POST" : "GET", path, body && JSON.stringify(body), signal);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line) take(JSON.parse(line) as Line, answer);
      changed();
    }
  };
}

export function lakeRows(path: string, version?: string, delimiter?: string): Source {
  return streamed(withQuery("lake/rows", { path, version, delimiter }));
}

interface LogReply {
  tables: { columns: { name: string; type: string }[]; rows: unknown[][] }[];
  render?: { visualization?: string | null };
  error?: { message: string };
}

// A long would be rounded if it were read as a number.
function keepDigits(_: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER
    ? (context?.source ?? value)
    : value;
}

export function logRows(query: string, timespan?: string): Source {
  return async (answer, signal) => {
    const body = JSON.stringify({ query, timespan: timespan || undefined });
    const response = await send("POST", "v1/workspaces/tarn/query", body, signal);
    const reply = JSON.parse(await response.text(), keepDigits) as LogReply;
    if (reply.error) answer.errors.push(reply.error.message);
    answer.results = reply.tables.map(({ columns, rows }) => ({
      columns: columns.map((column) => ({
        ...column,
        isNumber: /^(int|long|real|decimal)$/.test(column.type),
      })),
      rows: rows.map((row) =>
        row.map((cell) => (cell === null || typeof cell === "string" ? cell : JSON.stringify(cell))),
      ),
      total: rows.length,
      render: reply.render?.visualization ?? undefined,
    }));
  };
}

export interface Running {
  answer?: Answer;
  busy: boolean;
  millis: number;
  /** With `quietly`, the last answer stays until the next is whole. */
  start: (source: Source, quietly?: boolean) => void;
  cancel: () => void;
}

const BETWEEN_DRAWS = 250;

/** One piece of work at a time. The server cancels it when its request is dropped. */
export function useRunning(): Running {
  const [state, setState] = useState<{ answer?: Answer; busy: boolean; millis: number }>({
    busy: false,
    millis: 0,
  });
  const current = useRef<AbortController>(null);
  const cancel = useCallback(() => current.current?.abort(), []);
  useEffect(() => cancel, [cancel]);
  const start = useCallback((source: Source, quietly = false) => {
    current.current?.abort();
    const abort = (current.current = new AbortController());
    const answer: Answer = { results: [], messages: [], errors: [] };
    const began = performance.now();
    let drawn = began;
    const draw = (busy: boolean): void => {
      if (current.current !== abort) return;
      drawn = performance.now();
      const copy = { ...answer, results: answer.results.map((result) => ({ ...result })) };
      setState((old) => ({ answer: busy && quietly ? old.answer : copy, busy, millis: drawn - began }));
    };
    draw(true);
    void source(answer, abort.signal, () => performance.now() - drawn > BETWEEN_DRAWS && draw(true))
      .catch((error: unknown) => answer.errors.push(abort.signal.aborted ? "Cancelled." : messageOf(error)))
      .finally(() => draw(false));
  }, []);
  return { ...state, start, cancel };
}
