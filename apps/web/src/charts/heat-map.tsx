import type { ReactNode } from "react";

/** `lean` runs from −1, which is orange, to 1, which is blue. */
export type HeatCell = { text: string; lean: number } | undefined;

interface Props {
  width: number;
  /** For a screen reader. */
  summary: string;
  columns: readonly string[];
  /** For each column, a heading. Those that share one stand together beneath it. */
  groups?: readonly string[];
  rows: readonly { name: string; bold?: boolean; cells: readonly HeatCell[] }[];
}

const ROW = 28;
const NAME = 44;
const GROUP = 18;
const BAND_GAP = 12;
const DIGIT = 6.5;

function Band({ columns, rows, size }: Pick<Props, "columns" | "rows"> & { size: number }): ReactNode {
  return (
    <>
      {columns.map((name, column) => (
        <text key={column} x={NAME + (column + 0.5) * size} y={12} fontWeight={600}>
          {name}
        </text>
      ))}
      {rows.map(({ name, bold, cells }, row) => (
        <g key={name} transform={`translate(0 ${(row + 1) * ROW - 8})`} fontWeight={bold ? 600 : 400}>
          <text y={17} textAnchor="start" fontWeight={600}>
            {name}
          </text>
          {cells.map(
            (cell, column) =>
              cell && (
                <g key={column} transform={`translate(${NAME + column * size})`}>
                  <rect
                    x={1}
                    width={size - 2}
                    height={ROW - 2}
                    rx={3}
                    fill={cell.lean < 0 ? "var(--orange)" : "var(--blue)"}
                    fillOpacity={0.05 + 0.45 * Math.abs(cell.lean)}
                  />
                  <text x={size / 2} y={17}>
                    {cell.text}
                  </text>
                </g>
              ),
          )}
        </g>
      ))}
    </>
  );
}

/** Each cell holds its number, so that colour is never alone. Columns that don't fit go on below. */
export function HeatMap({ width, summary, columns, groups, rows }: Props): ReactNode {
  const texts = [...columns, ...rows.flatMap(({ cells }) => cells.map((cell) => cell?.text ?? ""))];
  const narrowest = 6 + DIGIT * Math.max(...texts.map(({ length }) => length));
  const across = Math.max(1, Math.floor((width - NAME) / narrowest));
  const bands: number[][] = [];
  for (const column of columns.keys()) {
    const band = bands.at(-1);
    if (band && band.length < across && groups?.[column] === groups?.[column - 1]) band.push(column);
    else bands.push([column]);
  }
  const size = (width - NAME) / Math.max(...bands.map(({ length }) => length));
  const top = groups ? GROUP : 0;
  const height = top + (rows.length + 1) * ROW - 8 + BAND_GAP;
  return (
    <svg width={width} height={bands.length * height - BAND_GAP} role="img" aria-label={summary} textAnchor="middle">
      {bands.map((band, at) => (
        <g key={at} transform={`translate(0 ${at * height + top})`}>
          {groups && (
            <text y={12 - GROUP} textAnchor="start" fontWeight={600}>
              {groups[band[0] as number]}
            </text>
          )}
          <Band
            size={size}
            columns={band.map((column) => columns[column] as string)}
            rows={rows.map((row) => ({ ...row, cells: band.map((column) => row.cells[column]) }))}
          />
        </g>
      ))}
    </svg>
  );
}
