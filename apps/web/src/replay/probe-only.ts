import type { ReplayDetail } from "@ceteris/lab";

/** Whether a replay is probe-only: the forked turn, a survey, and no more play. */
export function endsAtProbe({ transcript, unit: { fork } }: ReplayDetail): boolean {
  return transcript?.result === null && transcript.steps.length === fork + 1;
}
