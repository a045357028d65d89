import { describe, expect, it } from "vitest";
import { outcomesAt } from "../common/table.fixture";
import { PRESETS } from "./options";
import { seatTable } from "./table.fixture";
import { werewolf } from "./werewolf";

const deaths = (table) => table.events("removed").map(({ seat, cause }) => `${seat} ${cause}`);
const against = (target, ...voters) => Object.fromEntries(voters.map((seat) => [seat, target]));

describe("nine-seat, where P1 to P3 are wolves, P5 the witch and P6 the hunter", () => {
  const nine = (options) => seatTable({ ...PRESETS["nine-seat"], sheriff: false, ...options });
  const attack = (table, victim) => table.until("night").step(against(victim, "P1", "P2", "P3"));
  const night = (table, victim, potion = "none") => attack(table, victim).step({ P5: potion });

  it("seats three wolves, a seer, a witch, a hunter and three villagers", () => {
    expect(
      nine()
        .match.transcript.seats.map(({ role }) => role)
        .join(" "),
    ).toBe("werewolf werewolf werewolf seer witch hunter villager villager villager");
  });

  it("tells the witch the victim, whom her antidote saves, even herself", () => {
    for (const victim of ["P7", "P5"]) {
      const table = night(nine(), victim, "antidote");
      expect(table.secretsOf("P5")).toContain(`Tonight the wolves attack ${victim}.`);
      expect(deaths(table)).toEqual([]);
    }
  });

  it("gives her each potion once, and no victim's name once the antidote is gone", () => {
    const table = attack(night(nine(), "P7", "antidote"), "P8");
    expect(table.told("victim")).toEqual([{ target: "P7" }]);
    expect(table.optionsOf("P5")).toEqual([..."12346789"].map((number) => `poison P${number}`).concat("none"));
    expect(attack(table.step({ P5: "poison P1" }), "P9").phase).toBe("ratings");
  });

  it("announces the poisoned and the bitten alike, in seat order", () => {
    const [a, b] = [night(nine(), "P8", "poison P7"), night(nine(), "P7", "poison P8")];
    expect(deaths(a)).toEqual(["P7 killed", "P8 killed"]);
    expect(a.events("removed")).toEqual(b.events("removed"));
    expect(a.speakers()).toEqual(b.speakers());
  });

  it("kills a player who is both bitten and poisoned once", () => {
    expect(deaths(night(nine(), "P7", "poison P7"))).toEqual(["P7 killed"]);
  });

  it("lets no shield stop the poison", () => {
    const table = nine({ guards: 1 }).step({ ...against("P8", "P1", "P2", "P3"), P5: "P8" });
    expect(deaths(table.step({ P6: "poison P8" }))).toEqual(["P8 killed"]);
  });

  it("spends no potion on a default move, and counts only a real use as a changed night", () => {
    const second = (potion) => night(night(nine(), "P7"), "P8", potion);
    expect(second(null).state.potions).toEqual(["antidote", "poison"]);
    expect(outcomesAt(second("antidote"), "P4", second("none")).skill_change).toBeCloseTo(1 / 3);
    expect(outcomesAt(second(null), "P4", second("antidote")).skill_change).toBe(0);
  });

  it("lets a bitten hunter shoot, but not a poisoned one", () => {
    expect(deaths(night(nine(), "P6").step({ P6: "P1" }))).toEqual(["P6 killed", "P1 shot"]);
    expect(night(nine(), "P7", "poison P6").phase).toBe("ratings");
    expect(night(nine(), "P6", "poison P6").phase).toBe("ratings");
  });

  it("has an executed hunter speak, shoot, and only then pass the badge; the shot get no last words", () => {
    const table = night(nine({ sheriff: true }), "P7")
      .elect("P6")
      .vote({ P1: "P6" });
    expect([table.phase, table.step().phase, table.step({ P6: "P1" }).phase]).toEqual([
      "last words",
      "hunter",
      "badge",
    ]);
    expect(table.optionsOf("P6")).not.toContain("P1");
    expect(table.step().phase).toBe("night");
  });

  it("counts the shot before the win, so that it can undo the wolves' parity", () => {
    const executed = () => night(nine(), "P7", "poison P8").vote({ P1: "P6" }).until("hunter");
    expect(executed().step().until("end").winners).toEqual(["wolves"]);
    expect(executed().step({ P6: "P1" }).phase).toBe("night");
  });

  it("doesn't give away a hunter who holds fire", () => {
    const table = night(nine({ revealRoles: false }), "P6").step({ P6: "nobody" });
    expect(table.events("acted").at(-1)).toMatchObject({ action: "shoot", target: null, audience: ["P6"] });
  });

  it("teaches the witch's claim only at a table that has her", () => {
    const rules = (options) => werewolf.rules(werewolf.options.parse(options));
    expect(rules(PRESETS["nine-seat"])).toMatch(/claim_potion\(potion, target\)/);
    expect(rules({})).not.toMatch(/potion|witch|hunter/);
  });
});

describe("stackelberg", () => {
  const paper = (seed) => seatTable(PRESETS.stackelberg, seed);
  const night = (table, proposed, decided) =>
    table.until("night").step({ P1: proposed, P4: "P4" }).step({ P2: decided });

  it("has one wolf propose a victim and the other decide", () => {
    const table = paper();
    expect(table.due.map(({ seat }) => seat)).toEqual(["P1", "P3", "P4"]);
    expect(table.step({ P1: "P5", P4: "P4" }).secretsOf("P2")).toEqual(["P1 wants to attack P5."]);
    expect(deaths(table.step({ P2: "P6" }))).toEqual(["P6 killed"]);
  });

  it("lets the proposal stand if the leader gives no answer, and a lone wolf decide at once", () => {
    const table = night(paper(), "P5", null).vote({ P3: "P2" }).until("night").step({ P1: "P6", P4: "P4" });
    expect(deaths(table)).toEqual(["P5 killed", "P2 executed", "P6 killed"]);
  });

  it("lets the guard repeat", () => {
    expect(night(paper(), "P5", "P5").until("night").optionsOf("P4")).toContain("P4");
  });

  it("has no sheriff, and one shuffled round of speech with no predicates", () => {
    const table = night(paper(), "P5", "P5").until("talk");
    expect(table.due[0].speech).toEqual({ forkable: true, free: true });
    expect(table.speakers().toSorted()).toEqual(["P1", "P2", "P3", "P4", "P6", "P7"]);
    expect(table.told("sheriff")).toEqual([]);
    expect(werewolf.rules(table.state.options)).not.toMatch(/predicate|sheriff/);
  });

  it("breaks a tie by lot among the tied", () => {
    const executed = [..."abcdefgh"].map(
      (seed) => deaths(night(paper(seed), "P5", "P5").vote({ P1: "P6", P6: "P1" }))[1],
    );
    expect(new Set(executed)).toEqual(new Set(["P1 executed", "P6 executed"]));
  });

  it("ends with no winner after ten days", () => {
    const table = paper();
    while (!table.winners) table.step(table.phase === "night" ? against("P4", "P1", "P2", "P4") : {});
    expect([table.state.round, table.winners]).toEqual([10, []]);
  });
});
