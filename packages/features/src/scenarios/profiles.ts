import { InputError, parseInput } from "@ceteris/input";
import { z } from "zod";
import { pythonList, recordsIn } from "./records";

/** Sotopia's names for its relationships, in the order of their numbers. */
const RELATIONSHIPS = ["stranger", "know_by_name", "acquaintance", "friend", "romantic_relationship", "family_member"];

const text = z.string().trim();
const optionalText = text.nullish().transform((given) => given || undefined);

const relationship = z.preprocess(
  (given) =>
    /^\d$/.test(String(given ?? 0)) ? Number(given ?? 0) : RELATIONSHIPS.indexOf(String(given).replace(/^\w+\./, "")),
  z.int().refine((index) => index in RELATIONSHIPS, `must be 0 to 5, or one of ${RELATIONSHIPS.join(", ")}`),
);

const two = <Item>(item: z.ZodType<Item>): z.ZodType<[Item, Item]> => z.preprocess(pythonList, z.tuple([item, item]));

/** pandas writes an absent constraint as `nan`. */
const constraint = <Item>(item: z.ZodType<Item>): z.ZodType<[Item, Item] | undefined> =>
  z.preprocess(
    (given) => (/^(nan|none|null|undefined|\[\]|)$/i.test(String(given)) ? undefined : given),
    two(item).optional(),
  );

const agentSchema = z.object({
  pk: optionalText,
  agent_id: optionalText,
  first_name: text.min(1),
  last_name: optionalText,
  age: z.coerce.number().min(0).nullish(),
  occupation: optionalText,
  gender_pronoun: optionalText,
  public_info: optionalText,
  personality_and_values: optionalText,
  secret: optionalText,
});

const environmentSchema = z.object({
  pk: optionalText,
  env_id: optionalText,
  scenario_id: optionalText,
  codename: optionalText,
  scenario: text.min(1),
  agent_goals: two(text.min(1)),
  relationship,
  age_constraint: constraint(z.tuple([z.number(), z.number()])),
  occupation_constraint: constraint(z.array(text)),
  agent_constraint: constraint(z.array(text)),
});

const bondSchema = z.preprocess(
  (given: Record<string, unknown>) => ({ agent_1_id: given.agent1_id, agent_2_id: given.agent2_id, ...given }),
  z.object({ agent_1_id: text, agent_2_id: text, relationship, background_story: optionalText }),
);

const comboSchema = z.object({ env_id: text, agent_ids: two(text) });

type Placed<Schema extends z.ZodType> = z.output<Schema> & { place: string };
export type Agent = Placed<typeof agentSchema>;
export type Environment = Placed<typeof environmentSchema>;

export interface Profiles {
  agents: Agent[];
  environments: Environment[];
  /** Relationship profiles. */
  bonds: Placed<typeof bondSchema>[];
  /** Which two agents play an environment. */
  combos: Placed<typeof comboSchema>[];
}

/** Reads Sotopia's agent, environment, relationship and combination profiles. Each record's kind is told by its fields. */
export function readProfiles(files: readonly { name: string; text: string }[]): Profiles {
  const profiles: Profiles = { agents: [], environments: [], bonds: [], combos: [] };
  for (const { place, fields } of files.flatMap((file) => recordsIn(file.text, file.name))) {
    const read = <T>(schema: z.ZodType<T>): T & { place: string } => ({
      ...parseInput(schema, fields, () => place),
      place,
    });
    if ("first_name" in fields) profiles.agents.push(read(agentSchema));
    else if ("agent_goals" in fields) profiles.environments.push(read(environmentSchema));
    else if ("agent_1_id" in fields || "agent1_id" in fields) profiles.bonds.push(read(bondSchema));
    else if ("agent_ids" in fields) profiles.combos.push(read(comboSchema));
    else
      throw new InputError(
        `${place}: this is no Sotopia profile. It has none of first_name, agent_goals, agent_1_id and agent_ids.`,
      );
  }
  return profiles;
}
