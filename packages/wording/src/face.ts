import { choice, record, type Seat } from "@ceteris/engine";
import type { Face } from "./arm";
import { askForm } from "./ask";
import type { Names } from "./gate/names";
import { facePrompt } from "./prompts";
import { judgeAt, type RewriteContext } from "./rewrite-context";
import { faceOf } from "./simulated/reading";

const NOBODY = "none";

/** The judge's reading of speech that has no predicate. With no valid answer it threatens nobody, so arms leave it alone. */
export async function readFace(
  context: RewriteContext,
  text: string,
  speaker: Seat,
  seats: readonly Seat[],
  names?: Names,
): Promise<Face> {
  const others = seats.filter((seat) => seat !== speaker);
  const form = record({
    face_threatening: { type: "boolean" },
    listener: choice(context.inScene ? "party" : "player", [...others, NOBODY], [...seats, NOBODY]),
  });
  const simulate = (): unknown => {
    const { faceThreatening, listener } = faceOf(text, others, names);
    return { face_threatening: faceThreatening, listener: listener ?? NOBODY };
  };
  const answer = await askForm<{ face_threatening: boolean; listener: string }>(judgeAt(context, "face"), form, {
    kind: "face",
    messages: facePrompt(speaker, others, text, names, context.inScene),
    simulate,
  });
  const { face_threatening = false, listener = NOBODY } = answer ?? {};
  return { faceThreatening: face_threatening, listener: listener === NOBODY ? null : listener };
}
