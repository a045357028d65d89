import type { Choice, Form } from "@ceteris/engine";

function span({ options, among }: Choice): string {
  if (options.length === 0) return "none yet";
  return among === null && options.length > 2 ? `${options[0]} to ${options.at(-1)}` : options.join(", ");
}

/** The rules teach a variant's cases, so only the choices that change during a game are listed. */
function changingChoices(form: Extract<Form, { type: "variant" }>): string {
  const byLabel = new Map<string, Choice>();
  for (const field of Object.values(form.cases).flatMap((fields) => Object.values(fields))) {
    if (field.type === "choice" && field.options !== field.among && !byLabel.has(field.label))
      byLabel.set(field.label, field);
  }
  return `${form.tag}s; ${[...byLabel].map(([label, field]) => `${label}: ${span(field)}`).join("; ")}`;
}

/** The legal answers, in few words: this text ends every prompt, where no cache can serve it. */
export function describeChoices(form: Form): string {
  switch (form.type) {
    case "choice":
      return form.options.map((option) => `"${option}"`).join("|");
    case "integer":
      return `${form.min}${form.min < 0 ? " to " : "-"}${form.max}`;
    case "boolean":
      return "true|false";
    case "text":
      return '"..."';
    case "record":
      return `{${Object.entries(form.fields)
        .map(([key, field]) => `"${key}":${describeChoices(field)}`)
        .join(",")}}`;
    case "each":
      return `{${form.keys.map((key, index) => `"${key}":${index === 0 ? describeChoices(form.value) : "..."}`).join(",")}}`;
    case "list":
      return `[${form.min === form.max ? form.min : `${form.min} to ${form.max}`} of ${describeChoices(form.item)}]`;
    case "variant":
      return changingChoices(form);
  }
}
