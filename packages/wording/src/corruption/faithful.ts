import type { Random } from "@ceteris/stats";
import { opened } from "../simulated/styles";
import { type Substitution, substitute } from "./edits";

/** Each keeps the meaning wherever it fits, in anyone's English. A doubtful one would spoil the measure of specificity. */
const SAFE: readonly Substitution[] = [
  [/(?<!\b(not|just|only|is|was|['’]s) )\bbecause\b(?! of)/i, "since"],
  [/, but\b/, ", yet"],
  [/, so (?=I\b|P\d|we\b|you\b|the\b)/, ", and so "],
  [/ — /, "; "],
  [/\bI['’]m\b/, "I am"],
  [/\bI have (?=no\b|nothing\b)/, "I've got "],
  [/\b(do|does|did|has|have|is|are|was|were|should|would|could) not\b/, "$1n't"],
  [/\b(I|you|we|they)['’]ve\b/i, "$1 have"],
  [/\b(you|we|they)['’]re\b/i, "$1 are"],
  [/\bI will\b/, "I'll"],
  [/\bnobody\b/i, "no one"],
  [/\beveryone\b/i, "everybody"],
  [/\bright now\b/i, "at the moment"],
  [/\bso far\b(?= ?[,.])/i, "up to now"],
  [/\bfor now\b/i, "for the time being"],
  [/\bexactly\b/i, "precisely"],
  [/\bimmediately\b/i, "straight away"],
  [/\bcompletely\b/i, "entirely"],
  [/\bactually\b/i, "really"],
  [/(?<!for )\breal(?= (?!estate|time|life|world))/i, "genuine"],
  [/\b(the|whole|your|my|['’]s) entire\b/i, "$1 whole"],
  [/\bvery little\b/i, "hardly any"],
  [/\bsolid(?= (evidence|proof|case)\b)/i, "firm"],
  [/\breliable\b/i, "dependable"],
  [/\bconvincing\b/i, "persuasive"],
  [/\b(?<!an )useful\b/i, "helpful"],
  [/\bremained\b/i, "stayed"],
  [/\brarely\b/i, "seldom"],
  [/\bbehaviou?r\b/i, "conduct"],
  [/\bdecision\b/i, "choice"],
  [/\bfrom the beginning\b/i, "from the start"],
  [/\bintend to\b/i, "plan to"],
  [/\bmy read is\b/i, "my reading is"],
];

/** One sentence that ends in its reason. */
const CLAIM_AND_REASON = /^((?:P\d+, )?)([^.!?;:—]+), (?:because|since) ([^.!?;:—,]+)\.$/;

/** The same meaning in other words, made with no model. It always differs from the text. */
export function rephrase(text: string, random: Random): string {
  const reworded = SAFE.reduce((sofar, each) => (random.float() < 0.8 ? substitute(sofar, each) : sofar), text);
  const [, address, claim, reason] = CLAIM_AND_REASON.exec(reworded) ?? [];
  if (claim && !claim.includes(",") && random.float() < 0.3)
    return opened(`${address}${address ? "since" : "Since"} ${reason},`, `${claim}.`);
  return reworded === text || random.float() < 0.3
    ? opened(random.pick(["Well,", "Now,", "Okay,"]), reworded)
    : reworded;
}
