import type { EventOf } from "@ceteris/engine";
import type { CallDetail } from "@ceteris/runner";
import { call } from "../api/client";

/** Which play a view shows: a study's baseline game, or one replay of it. */
export interface Branch {
  study: string;
  game: number;
  replay?: string;
}

export interface EditProps {
  branch: Branch;
  said: EventOf<"said">;
  /** Whether the game's last vote came before it. */
  afterLastVote?: boolean;
  onClose(): void;
}

export function callsIn({ study, game, replay }: Branch, step: number): Promise<CallDetail[]> {
  return replay
    ? call("GET /api/replays/{id}/calls", { id: replay, query: { step } })
    : call("GET /api/studies/{name}/games/{game}/calls", { name: study, game, query: { step } });
}
