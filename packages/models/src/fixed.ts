// A study compares answers across its whole length, so what shapes a model's answers can't change within a run.
import type { CallSettings, Message } from "./call";
import { hasSystemRole } from "./messages";
import type { Format } from "./quirks";

/** What a run's answered calls to one model were sent with. What is absent has not been used yet, and is still free. */
export interface Fixed {
  format?: Format;
  effort?: string | null;
  /** As JSON. */
  parameters?: string | null;
  /** False where what a system message says is put in the user's. */
  systemRole?: boolean;
  /** By the value asked for, since a provider may take one and refuse another. Null where none is sent. */
  [asked: `temperature ${number}`]: number | null;
}

/** Where a run's settings are kept for its other processes and its resumes. */
export interface FixedSettingsStore {
  /** By model. */
  load(): Promise<Map<string, Fixed>>;
  /** Adds all of `used` or, if any of it is fixed otherwise, none. Resolves with the settings that are then fixed. */
  add(model: string, used: Fixed): Promise<Fixed>;
}

/** Its name among a call's dropped settings, which are stored between spaces. */
export const SYSTEM_ROLE = "system_role";

/** What an answer to such a call fixes. */
export function fixedBy(temperature: number, settings: CallSettings, sent: readonly Message[] = []): Fixed {
  const { askedTemperature, format, reasoningEffort, parameters, dropped } = settings;
  return {
    [`temperature ${askedTemperature}`]: dropped.includes("temperature") ? null : temperature,
    ...(format && { format }),
    ...((hasSystemRole(sent) || dropped.includes(SYSTEM_ROLE)) && { systemRole: hasSystemRole(sent) }),
    effort: reasoningEffort,
    parameters: parameters && JSON.stringify(parameters),
  };
}

/** The temperatures that are fixed, as they are sent. */
export function temperaturesIn(fixed: Fixed): (number | null)[] {
  return Object.entries(fixed).flatMap(([name, value]) => (name.startsWith("temperature ") ? [value] : []));
}

function holds(fixed: Fixed, used: Fixed): boolean {
  return Object.entries(used).every(([name, value]) => fixed[name as keyof Fixed] === value);
}

/** One run's settings, as this process knows them. With no store they last as long as it does. */
export class FixedSettings {
  private readonly models = new Map<string, Fixed>();
  private loading: Promise<void> | undefined;
  private adding: Promise<unknown> = Promise.resolve();

  constructor(private readonly store?: FixedSettingsStore) {}

  load(): Promise<void> {
    this.loading ??= Promise.resolve(this.store?.load()).then(
      (stored): void => stored?.forEach((fixed, model) => void this.models.set(model, fixed)),
      (error: unknown): never => {
        this.loading = undefined;
        throw error;
      },
    );
    return this.loading;
  }

  of(model: string): Fixed {
    return this.models.get(model) ?? {};
  }

  /** Fixes what an answer was got with. False if another answer, in flight beside it, fixed something else first. */
  async admit(model: string, used: Fixed): Promise<boolean> {
    if (holds(this.of(model), used)) return true;
    // In turn, so that the many answers at a run's start cost one statement.
    const added = this.adding.then(() => this.add(model, used));
    this.adding = added.catch((): void => {});
    await added;
    return holds(this.of(model), used);
  }

  private async add(model: string, used: Fixed): Promise<void> {
    const known = this.of(model);
    const merged = { ...used, ...known };
    if (holds(known, used) || !holds(merged, used)) return;
    this.models.set(model, (await this.store?.add(model, used)) ?? merged);
  }
}

const isPinned = (routing: unknown): boolean => Object.hasOwn(Object(routing), "order");

/**
 * OpenRouter moves between upstreams that serve a model differently, unless it is given an order. This makes an answer's
 * upstream the order, so the run's first answer fixes it, and one from another upstream is set aside. A run that began
 * with no order goes on with none.
 */
export function withUpstream(settings: CallSettings, servedBy: string | null, fixed: Fixed): CallSettings {
  const upstream = servedBy?.split(" via ")[1];
  const routing = settings.parameters?.provider;
  const isUnpinned = fixed.parameters !== undefined && !isPinned(JSON.parse(fixed.parameters ?? "{}").provider);
  if (!upstream || isPinned(routing) || isUnpinned) return settings;
  return { ...settings, parameters: { ...settings.parameters, provider: { ...Object(routing), order: [upstream] } } };
}
