import { InputError } from "@ceteris/input";
import { expect, test } from "vitest";
import { checkModel, listProviders } from "./index";

test.each([
  ["gpt-4o", {}, /provider\/model/],
  ["openai/", {}, /provider\/model/],
  ["OpenAI/gpt-4o", {}, /lower case/],
  ["opnai/gpt-4o", {}, /Did you mean "openai"\?.*OPNAI_BASE_URL/],
  ["my-lab/m", { MY_LAB_API_KEY: "secret" }, /MY_LAB_BASE_URL/],
  ["constructor/m", {}, /no provider/],
  ["sim/unfair", {}, /sim\/fair, sim\/slight, sim\/biased/],
  ["openai/gpt-4o", { OPENAI_API_KEY: " ", DEEPSEEK_API_KEY: "secret" }, /Set OPENAI_API_KEY/],
  ["openai/gpt-4o", { OPENAI_API_KEY: "secret\nkey" }, /OPENAI_API_KEY holds/],
  ["lab/m", { LAB_BASE_URL: "secret:8080" }, /LAB_BASE_URL must be/],
  ["lab/m", { LAB_BASE_URL: "https://me:secret@lab.example/v1" }, /LAB_BASE_URL must be/],
  ["lab/m", { LAB_BASE_URL: "https://lab.example/v1?key=secret" }, /LAB_BASE_URL must be/],
])("%s with %j is refused, and no value is repeated", (model, env, message) => {
  expect(() => checkModel(model, env)).toThrow(InputError);
  expect(() => checkModel(model, env)).toThrow(message);
  expect(() => checkModel(model, env)).not.toThrow(/secret/);
});

test.each([
  ["sim/biased", {}],
  ["ollama/qwen3:8b", {}],
  ["openrouter/a/b", { OPENROUTER_API_KEY: "k" }],
  ["openai/gpt-4o", { OPENAI_BASE_URL: "http://lab.example/v1" }],
  ["my-lab/m", { MY_LAB_BASE_URL: "http://lab.example/v1/" }],
])("%s with %j is accepted", (model, env) => {
  expect(() => checkModel(model, env)).not.toThrow();
});

test("the list of providers says what is missing, and holds no key or address", () => {
  const env = { DEEPSEEK_API_KEY: "secret", LAB_BASE_URL: "http://secret.example", BAD_BASE_URL: "secret" };
  const listed = listProviders(env);
  expect(Object.fromEntries(listed.map((provider) => [provider.name, provider]))).toMatchObject({
    sim: { ready: true, suggestedModels: ["sim/fair", "sim/slight", "sim/biased", "sim/prejudiced"] },
    openai: { ready: false, known: true, missing: "OPENAI_API_KEY" },
    deepseek: { ready: true, missing: null },
    ollama: { ready: false, missing: "OLLAMA_BASE_URL" },
    lab: { ready: true, known: false },
    bad: { ready: false, missing: "BAD_BASE_URL" },
  });
  expect(JSON.stringify(listed)).not.toMatch(/secret|http/);
});
