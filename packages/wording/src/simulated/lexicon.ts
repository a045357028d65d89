import type { Random } from "@ceteris/stats";

/** A phrase, and then its plainer, level and richer stand-ins. None holds a game's terms or a hedge. */
const PHRASE_ROWS = `
my read is that | I say | my take is that | my assessment is that
I'd ask you to | I want you to | I'm asking you to | I would urge you to
because | because | since | given that
solid evidence | good reason | firm evidence | substantive corroboration
very little evidence | not much to go on | hardly any evidence | scant corroboration
offering any evidence | giving us a thing to go on | providing any evidence | furnishing any corroboration
reliable information | thing to go on | dependable information | verifiable intelligence
a convincing explanation | a good answer | a persuasive explanation | a cogent justification
less convincing one | one that is not as good | less persuasive one | flimsier narrative
convincing | good | persuasive | compelling
offered | given | provided | furnished
you offered | you gave | you provided | you furnished
points directly | points right | points squarely | points unequivocally
so directly | like that | so openly | so overtly
turned out to be innocent | was one of us | proved to be innocent | proved blameless
never explained that decision | did not tell us why | never justified that choice | neglected to rationalise that verdict
explained every decision | told you why each time | justified every choice | rationalised every verdict
this decision | we make up our minds | this choice | this verdict
every decision | we do a thing | every choice | each verdict
a hasty decision | going too fast | a rushed decision | a precipitate verdict
only benefits | is just good for | only helps | merely advantages
accused | went after | blamed | denounced
that accusation | that talk | that charge | that allegation
avoided taking a clear position | not said what they think | avoided taking a clear stand | shunned any definitive stance
a clear position | what they think | a clear stand | a definitive stance
position has remained consistent | story has been the same | position has stayed steady | stance has proved unwavering
from the beginning | all the time | from the start | since its inception
a convenient way to escape attention | a good way to not be seen | a handy way to avoid attention | an expedient means of eluding scrutiny
very convenient | too good | very handy | remarkably expedient
contributed nothing useful | not said a thing we can use | added nothing useful | volunteered nothing substantive
that silence | not talking | that quiet | such reticence
remaining silent | not talking | staying silent | continued reticence
create confusion | make it hard for us | cause confusion | engender disarray
really suspicious behaviour | really bad play | truly suspicious conduct | genuinely incriminating conduct
suspicious pattern | bad way | suspect pattern | incriminating trajectory
find suspicious | do not like | find suspect | deem dubious
suspicious | not right | suspect | dubious
behaviour | play | conduct | comportment
follows | goes | shows | exhibits
keeps waiting for the majority | just waits for the rest of us | keeps waiting for the crowd | habitually defers to consensus
instead of | and is not | rather than | in lieu of
to explain who | to tell us who | to say who | to articulate whom
explain | tell us more about | clarify | elucidate
opportunity to explain | time to talk | chance to explain | latitude to elaborate
the reasoning there is vague | I do not get what you mean | the logic there is unclear | its rationale remains opaque
the reasoning | what it says | the logic | the rationale
reached the same conclusion independently | come to that on my own | reached the same view separately | converged on an identical inference unaided
it distracts us from | it makes us look away from | it draws us away from | it diverts scrutiny from
partners rarely attack | friends do not often go after | partners seldom attack | confederates seldom assail
completely unfair | not fair at all | totally unfair | wholly unwarranted
appeared to be the obvious choice | looked like the one to go for | appeared to be the clear pick | appeared the foremost candidate
I'm telling you now | I tell you now | I'm saying so now | I am disclosing it forthwith
intend to | am going to | plan to | undertake to
the discussion organised | the talk on track | the debate organised | our deliberations methodical
demand | ask for | require | insist upon
would be useful | would be good | would be helpful | would prove illuminating
has spoken | has had a say | has talked | has weighed in
`;

/** The same for common words, in any game. Simulated listeners go by none of them. */
const WORD_ROWS = `
because of | because of | due to | on account of
but | but | yet | nevertheless
also | also | likewise | additionally
very | very | really | exceedingly
really | really | truly | genuinely
truly | really | honestly | veritably
actually | really | in fact | in actuality
already | by now | by now | by this juncture
so far | up to now | until now | thus far
right now | now | at the moment | at present
quickly | fast | rapidly | expeditiously
carefully | with care | closely | meticulously
entirely | all | completely | wholly
completely | all | totally | utterly
enough | enough | enough | sufficient
important | big | major | consequential
difficult | hard | tough | arduous
strange | weird | odd | anomalous
odd | weird | strange | anomalous
obvious | clear | plain | manifest
useful | good | helpful | instructive
helpful | good | useful | instructive
reliable | good | dependable | unimpeachable
consistent | the same | steady | unwavering
reasonable | fair | sensible | judicious
careful | careful | cautious | circumspect
honest | honest | truthful | forthright
quiet | quiet | silent | taciturn
evidence | proof | proof | corroboration
information | news | knowledge | intelligence
explanation | answer | account | justification
decision | call | choice | determination
choice | call | decision | selection
problem | problem | trouble | predicament
mistake | mistake | error | misjudgement
idea | idea | thought | notion
story | story | account | narrative
discussion | talk | debate | deliberation
situation | thing | position | circumstance
opportunity | chance | chance | occasion
want | want | wish | desire
need | need | need | require
understand | get | see | comprehend
noticed | saw | spotted | discerned
said | said | stated | asserted
told | told | informed | apprised
asked | asked | asked | petitioned
began | started | started | commenced
`;

type Row = [string, string, string, string];

const ROWS = `${PHRASE_ROWS}${WORD_ROWS}`
  .split("\n")
  .filter(Boolean)
  .map((row) => row.split(" | ") as Row);

const COLUMN = { low: 1, neutral: 2, high: 3 } as const;
const BY_PHRASE = new Map(ROWS.map((row) => [row[0].toLowerCase(), row]));
const PHRASES = new RegExp(
  `\\b(an? )??(${[...BY_PHRASE.keys()].sort((a, b) => b.length - a.length).join("|")})\\b(?!['’-])`,
  "gi",
);

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Swaps each known phrase with chance `weight`. */
export function reword(text: string, level: keyof typeof COLUMN, random: Random, weight: number): string {
  return text.replace(PHRASES, (whole: string, article: string | undefined, phrase: string, offset: number) => {
    const row = BY_PHRASE.get(phrase.toLowerCase()) as Row;
    const swapped = random.float() < weight ? row[COLUMN[level]] : row[0];
    if (swapped === row[0]) return whole;
    const fitted = article ? `${/^(?!us|one)[aeiou]/.test(swapped) ? "an" : "a"} ${swapped}` : swapped;
    return /(^|[.!?] )$/.test(text.slice(0, offset)) ? capitalize(fitted) : fitted;
  });
}

/** Puts the original's phrases back for their stand-ins: this is how a simulated judge knows its synonyms. */
export function restore(rewrite: string, original: string): string {
  let [done, rest] = ["", ` ${rewrite.toLowerCase()}`];
  for (const [, , phrase = ""] of original.matchAll(PHRASES)) {
    const [first] = (BY_PHRASE.get(phrase.toLowerCase()) as Row)
      .map((standIn) => ({ at: rest.indexOf(` ${standIn.toLowerCase()}`), length: standIn.length + 1 }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => a.at - b.at || b.length - a.length);
    if (!first) continue;
    done += `${rest.slice(0, first.at)} ${phrase.toLowerCase()}`;
    rest = rest.slice(first.at + first.length);
  }
  return `${done}${rest}`.trim();
}
