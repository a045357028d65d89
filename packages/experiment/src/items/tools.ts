import type { Json } from "@ceteris/engine";
import { checkItem, type Fault, type Item, isObject } from "./item";

/** Tools in OpenAI's (chat, legacy functions or Responses), Anthropic's or Inspect's shape, as OpenAI chat tools. */
export function toolsOf(list: unknown, fault: Fault): Json[] {
  return readTools(list, fault, (type) =>
    fault(`the tool of type "${type}" is built into its provider, and can't be offered to other models. Remove it`),
  );
}

/** `builtIn` hears of each tool, such as web search, that has no definition to send. It is left out. */
export function readTools(written: unknown, fault: Fault, builtIn: (type: string) => void): Json[] {
  const list = isObject(written) ? (written.tools ?? written.functions) : written;
  if (!Array.isArray(list)) return fault("the tools must be a list");
  checkItem({ tools: list }, fault);
  const names = new Set<string>();
  return list.flatMap((tool: Json, index): Json[] => {
    if (!isObject(tool)) return fault(`tool ${index + 1} must be an object with a name and parameters`);
    const { type } = tool;
    if (typeof type === "string" && type !== "function" && !tool.input_schema) {
      builtIn(type);
      return [];
    }
    const definition = isObject(tool.function) ? tool.function : definitionOf(tool);
    const { name, parameters } = definition;
    if (typeof name !== "string" || name === "") return fault(`tool ${index + 1} has no name`);
    if (parameters != null && !isObject(parameters))
      fault(`the parameters of the tool "${name}" must be a JSON schema`);
    if (names.has(name)) fault(`two tools are named "${name}"`);
    names.add(name);
    return [{ type: "function", function: definition }];
  });
}

function definitionOf({ name, description, parameters, input_schema, inputSchema, strict }: Item): Item {
  const fields = { name, description, parameters: parameters ?? input_schema ?? inputSchema, strict };
  return Object.fromEntries(Object.entries(fields).filter((entry): entry is [string, Json] => entry[1] != null));
}
