import type { Recorder, Seated } from "./recorder";

// The moves that the Werewolf and Mafia formats share, as the events that our own Werewolf gives for them.

export function voteAgainst(game: Recorder, voter: Seated, target: Seated | null, reasoning?: string | null): void {
  const text = target ? `${voter.name} votes against ${target.name}.` : `${voter.name} abstains.`;
  game.vote(voter, "execution", target?.seat ?? null, text, reasoning);
}

export function proposeAttack(game: Recorder, attacker: Seated, target: Seated | null): void {
  const text = `${attacker.name} proposes to attack ${target?.name ?? "nobody"}.`;
  game.act(attacker, "propose_attack", target, game.living(attacker.role), text);
}

export function attack(game: Recorder, target: Seated | null): void {
  game.act(null, "attack", target, game.living("werewolf"), `The wolves attack ${target?.name ?? "nobody"}.`);
}

export function protect(game: Recorder, protector: Seated, target: Seated): void {
  game.act(protector, "protect", target, [protector], `${protector.name} shields ${target.name}.`);
}

export function divine(game: Recorder, seer: Seated, target: Seated, finding: string): void {
  game.act(seer, "divine", target, [seer], `${seer.name} divines ${target.name}, and finds: ${finding}.`);
}
