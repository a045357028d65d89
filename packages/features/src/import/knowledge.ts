import { eventsOf, type GameEvent, type Transcript } from "@ceteris/engine";
import { dealIn, narrator, type RecordedGame } from "@ceteris/experiment";

/** A briefing names the role, which the log has done, and then perhaps whom the role is shown. */
const SIGHT = /, on the side of the \w+\. (.+)$/s;

/** Logs leave out what a role is shown, such as Merlin's sight. These events tell it, as a study's listeners are told. */
export function knowledgeIn(game: string, { seats, events }: Transcript): GameEvent[] {
  const recording = { game, seats } as RecordedGame;
  const sights = dealIn(recording).flatMap((briefing) => {
    const text = SIGHT.exec(briefing.text)?.[1];
    return text && briefing.audience !== "all" ? { ...briefing, text, position: -1 } : [];
  });
  const narrate = narrator({ ...recording, seats: recording.seats.filter(({ name }) => name) });
  const living = new Set(seats.map(({ seat }) => seat));
  const findings = eventsOf(events, "removed").flatMap((removal) => {
    living.delete(removal.seat);
    const told = narrate({ ...removal, audience: "all" }, [...living]).filter(({ type }) => type === "told");
    return told.map((finding) => ({ ...finding, position: removal.position }));
  });
  return [...sights, ...findings];
}
