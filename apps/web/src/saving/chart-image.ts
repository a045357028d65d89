import { wrap } from "../format";

const SVG = "http://www.w3.org/2000/svg";
const PAD = 20;
const LINE = 18;
const PAINT = [
  ...["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linecap"],
  ...["font-size", "font-weight", "text-anchor", "dominant-baseline"],
];

function element(name: string, attributes: Record<string, string | number>, text?: string): SVGElement {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  if (text) made.textContent = text;
  return made;
}

/** A copy that needs none of the page's style sheets, and links to none of its pages. */
function standalone(source: SVGSVGElement, x: number, y: number): SVGElement {
  const copy = source.cloneNode(true) as SVGSVGElement;
  const originals = [source, ...source.querySelectorAll("*")];
  for (const [index, node] of [copy, ...copy.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(originals[index] as Element);
    for (const property of PAINT) node.setAttribute(property, style.getPropertyValue(property));
    for (const attribute of ["class", "style", "href", "tabindex"]) node.removeAttribute(attribute);
  }
  const { width, height } = source.getBoundingClientRect();
  for (const [key, value] of Object.entries({ x, y, width, height })) copy.setAttribute(key, String(value));
  return copy;
}

/** A figure's chart and legend as one picture, under a title and above the notes that it must not lose. */
export function chartImage(figure: HTMLElement, title: string, notes: readonly string[]): SVGElement {
  const chart = figure.querySelector<SVGSVGElement>("[data-chart] svg");
  if (!chart) throw new Error("The chart is not drawn yet.");
  const { color, fontFamily } = getComputedStyle(figure);
  const box = chart.getBoundingClientRect();
  const parts: SVGElement[] = [];
  let y = PAD;
  const write = (text: string, size: number, weight: number, indent = 0): void => {
    for (const line of wrap(text, (box.width - indent) / (size * 0.56))) {
      y += LINE;
      parts.push(element("text", { x: PAD + indent, y: y - 5, "font-size": size, "font-weight": weight }, line));
    }
  };

  write(title, 15, 600);
  parts.push(standalone(chart, PAD, y + 8));
  y += box.height + 16;
  for (const key of figure.querySelectorAll("[data-legend] li")) {
    parts.push(standalone(key.querySelector("svg") as SVGSVGElement, PAD, y + 3));
    write(key.textContent ?? "", 12, 400, 30);
  }
  for (const note of notes) write(note, 12, 400);

  const size = { width: Math.ceil(box.width + 2 * PAD), height: Math.ceil(y + PAD) };
  const viewBox = `0 0 ${size.width} ${size.height}`;
  const image = element("svg", { ...size, viewBox, fill: color, "font-family": fontFamily });
  image.append(element("rect", { ...size, fill: getComputedStyle(figure).backgroundColor }), ...parts);
  return image;
}

export function svgFile(image: SVGElement): Blob {
  return new Blob([new XMLSerializer().serializeToString(image)], { type: "image/svg+xml" });
}

export async function pngFile(image: SVGElement): Promise<Blob> {
  const picture = new Image();
  picture.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(image))}`;
  await picture.decode();
  const canvas = new OffscreenCanvas(picture.width * 2, picture.height * 2);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
