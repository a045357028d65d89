import type { Calibration } from "./calibrate";
import { type Chart, chartsOf, type Dot } from "./charts";

const [WIDTH, MARGIN, LEFT, RIGHT, LINE] = [760, 20, 140, 690, 16];
const [BLUE, ORANGE, GREY] = ["#2272cf", "#d96d00", "#58616f"];
const CHARACTERS = 115;

function text(x: number, y: number, words: string, attributes = ""): string {
  const escaped = words.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

/** Draws downward from `top`, and says where it ended. */
function draw({ title, hint, target, ticks, groups }: Chart, top: number): { marks: string[]; bottom: number } {
  const [low, high] = [ticks[0] as number, ticks.at(-1) as number];
  const x = (share: number): number => Number((LEFT + ((share - low) / (high - low)) * (RIGHT - LEFT)).toFixed(1));
  const dot = ({ label, share, ci, predicted }: Dot, y: number): string[] => [
    text(LEFT - 12, y + 4, label, `text-anchor="end" fill="${GREY}"`),
    `<path d="M${x(ci[0])} ${y}H${x(ci[1])}" stroke="${BLUE}" stroke-width="1.5"/>`,
    `<circle cx="${x(share)}" cy="${y}" r="3.5" fill="${BLUE}"/>`,
    predicted === undefined ? "" : `<path d="M${x(predicted)} ${y - 6}v12" stroke="${ORANGE}" stroke-width="2"/>`,
    text(WIDTH - MARGIN, y + 4, `${(100 * share).toFixed(1)}%`, 'text-anchor="end"'),
  ];
  const marks = [
    text(MARGIN, top, title, 'font-size="15" font-weight="600"'),
    text(MARGIN, top + 18, hint, `fill="${GREY}"`),
  ];
  let y = top + 28;
  for (const { name, dots } of groups) {
    const [from, length] = [y + LINE + 6, dots.length * LINE];
    marks.push(
      text(MARGIN, y + LINE, name),
      ...ticks.map((tick) => `<path d="M${x(tick)} ${from}v${length}" stroke="#e1e4ea"/>`),
      `<path d="M${x(target)} ${from}v${length}" stroke="${GREY}" stroke-dasharray="4 2"/>`,
      ...dots.flatMap((each, index) => dot(each, from + (index + 0.5) * LINE)),
    );
    y = from + length;
  }
  marks.push(
    ...ticks.map((tick) =>
      text(x(tick), y + LINE, `${Math.round(100 * tick)}%`, `text-anchor="middle" fill="${GREY}"`),
    ),
  );
  return { marks, bottom: y + LINE };
}

/** Every chart of a calibration, as one SVG file that needs nothing else. */
export function chartFileOf(calibration: Calibration): string {
  const { studies, arm, game, seed } = calibration.request;
  const lines = [
    `Studies of ${arm} in ${game}: ${studies} for each bias and kind of replay, from seed ${seed}.`,
    "Blue: the measured share and its exact 95% interval. Orange: the planner's prediction. Dashed: the target.",
    ...calibration.notes,
  ].flatMap((line) => line.match(new RegExp(`\\S.{0,${CHARACTERS}}(?=\\s|$)`, "g")) ?? []);
  const marks = [
    text(MARGIN, 32, "Calibration (simulated)", 'font-size="18" font-weight="600"'),
    ...lines.map((line, index) => text(MARGIN, 54 + index * LINE, line, `fill="${GREY}"`)),
  ];
  let bottom = 40 + lines.length * LINE;
  for (const chart of chartsOf(calibration)) {
    const drawn = draw(chart, bottom + 44);
    marks.push(...drawn.marks);
    bottom = drawn.bottom;
  }
  const height = bottom + MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="#1a1f28">`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    ...marks.filter(Boolean),
    "</svg>\n",
  ].join("\n");
}
