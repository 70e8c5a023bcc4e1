import { type ReactElement, useMemo, useState } from "react";
import { Dialog } from "../ui/basics";
import { type Column, Table } from "../ui/Table";
import type { Result, Row } from "./results";

const LONGEST_SHOWN = 200;
const COLLATOR = new Intl.Collator();

export function Grid({ result, label = "Results" }: { result: Result; label?: string }): ReactElement {
  const [order, setOrder] = useState<{ column: number; sign: number }>();
  const [open, setOpen] = useState<Row>();
  const [selected, setSelected] = useState<Row>();
  const rows = useMemo(() => {
    if (!order) return result.rows;
    const isNumber = result.columns[order.column]?.isNumber;
    const compare = (a: string | null, b: string | null): number =>
      a === null || b === null
        ? Number(b === null) - Number(a === null)
        : isNumber
          ? Number(a) - Number(b)
          : COLLATOR.compare(a, b);
    return result.rows.toSorted(
      (one, other) => order.sign * compare(one[order.column] ?? null, other[order.column] ?? null),
    );
  }, [result, order]);
  const sample = result.rows.slice(0, 100);
  const columns = result.columns.map(({ name, type, isNumber }, i): Column<Row> => {
    const sign = order?.column === i ? order.sign : 0;
    return {
      title: (
        <button
          title={type}
          onClick={() => setOrder(sign < 0 ? undefined : { column: i, sign: sign ? -1 : 1 })}
        >
          {name || "(no name)"}
        </button>
      ),
      sorted: sign ? (sign > 0 ? "ascending" : "descending") : undefined,
      width: 30 + 7.3 * Math.min(64, Math.max(6, name.length, ...sample.map((row) => row[i]?.length ?? 0))),
      right: isNumber,
      cell: (row) => row[i]?.slice(0, LONGEST_SHOWN) ?? <i className="quiet">null</i>,
    };
  });
  return (
    <div
      className="column grid"
      onDoubleClick={(event) => event.target instanceof HTMLTableCellElement && setOpen(selected)}
      onKeyUp={(event) =>
        event.key === "Enter" && event.target instanceof HTMLDivElement && !open && setOpen(selected)
      }
    >
      <Table
        label={label}
        rows={rows}
        selected={selected}
        onSelect={setSelected}
        columns={[
          {
            title: "#",
            width: 28 + 7.3 * String(rows.length).length,
            right: true,
            cell: (_, i) => <span className="quiet">{i + 1}</span>,
          },
          ...columns,
          { title: <span className="unseen">End of row</span>, cell: () => null },
        ]}
      />
      {open && (
        <Dialog title="Row" onClose={() => setOpen(undefined)}>
          <Facts facts={result.columns.map(({ name }, i) => [name, open[i] ?? "null"])} />
        </Dialog>
      )}
    </div>
  );
}

function Facts({ facts }: { facts: [string, string][] }): ReactElement {
  return (
    <dl className="facts">
      {facts.map(([name, value], i) => (
        <div key={i}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
