import { begin } from "@ceteris/engine";
import { describe, expect, it } from "vitest";
import { amongUs } from "./among-us";
import { exitsOf, gridOf } from "./rooms";
import { board } from "./ship.fixture";

describe("the ship", () => {
  it("has five players in one room by default, with four tasks for each crewmate, drawn from every room alike", () => {
    const rooms = { galley: 0, reactor: 0, lab: 0, cabin: 0 };
    for (let seed = 0; seed < 100; seed += 1) {
      const { players, impostor } = begin({
        game: amongUs,
        options: amongUs.options.parse({}),
        seed: String(seed),
      }).state;
      expect(
        Object.entries(players).map(([seat, { room, tasks }]) => [room, tasks.length + (seat === impostor ? 4 : 0)]),
      ).toEqual(Array(5).fill(["galley", 4]));
      for (const room of Object.values(players).flatMap(({ tasks }) => tasks)) rooms[room] += 1;
    }
    // 400 each, give or take four standard errors.
    for (const count of Object.values(rooms)) expect(Math.abs(count - 400)).toBeLessThan(70);
  });

  it.each([
    ["2x2", "south lab, east reactor"],
    ["1x3", "south reactor"],
    ["2x1", "east reactor"],
    ["2x3", "south lab, east reactor"],
    ["3x2", "south cabin, east reactor"],
  ])("on a %s grid leads from the first room %s", (layout, exits) => {
    expect(
      exitsOf(gridOf({ layout }), "galley")
        .map(({ direction, to }) => `${direction} ${to}`)
        .join(", "),
    ).toBe(exits);
  });

  it("makes its rules text from its options", () => {
    const rules = amongUs.rules(
      amongUs.options.parse({ players: 4, layout: "2x1", cooldown: 7, tasks: 2, maxTicks: 90, maxWords: 11 }),
    );
    for (const part of ["P3, P4.", "wait 7 ticks", "has 2 tasks", "After 90 ticks", "at most 11 words"])
      expect(rules).toContain(part);
    expect(rules).not.toMatch(/lab|P5/);
  });
});

describe("a move", () => {
  it("takes three ticks, in which the mover decides nothing and is in no room", () => {
    const ship = board().step({ P2: "east" });
    expect(ship.due.map(({ seat }) => seat)).toEqual(["P1", "P3", "P4", "P5"]);
    expect(ship.legal("P1")).not.toContain("kill P2");
    expect(
      ship
        .to(3)
        .seen("P2", "sees")
        .map(({ tick, room }) => [tick, room]),
    ).toEqual([
      [0, "galley"],
      [3, "reactor"],
    ]);
  });

  it("is seen once as a departure and once as an arrival", () => {
    const ship = board().step({ P2: "east" }).to(3).step({ P2: "west" }).to(7);
    const doors = ship
      .seen("P3", "sees")
      .flatMap(({ tick, left, arrived }) => (left.length + arrived.length > 0 ? { tick, left, arrived } : []));
    const passage = [{ seat: "P2", room: "reactor" }];
    expect(doors).toEqual([
      { tick: 1, left: passage, arrived: [] },
      { tick: 6, left: [], arrived: passage },
    ]);
  });

  it("lets the clock run on while nobody is idle", () => {
    const ship = board().step({ P1: "east", P2: "east", P3: "south", P4: "south", P5: "south" });
    expect(ship.sight("P1")).toMatchObject({ tick: 3, present: ["P2"], arrived: [{ seat: "P2", room: "galley" }] });
  });
});

describe("a task", () => {
  const tasks = { P2: ["galley", "galley"] };

  it("can be done only in its room, by its owner, and is done after three ticks", () => {
    const ship = board({}, tasks);
    expect(["P1", "P2", "P3"].map((seat) => ship.legal(seat).includes("task"))).toEqual([false, true, false]);
    expect(ship.step({ P2: "task" }).to(2).state.players.P2.tasks).toHaveLength(2);
    expect(ship.to(3).sight("P2").tasks).toEqual(["galley"]);
  });

  it("blinds the player to a departure and a kill, though not to the body afterwards", () => {
    const ship = board({}, tasks).step({ P2: "task", P4: "east" }).kill("P5").to(3);
    expect([ship.seen("P2", "kill"), ship.seen("P3", "kill")]).toEqual([
      [],
      [{ seat: "P1", victim: "P5", room: "galley", tick: 1 }],
    ]);
    expect(ship.sight("P2")).toMatchObject({ left: [], bodies: ["P5"] });
  });

  it("looks like waiting", () => {
    const [working, waiting] = ["task", "wait"].map((action) =>
      board({}, tasks).step({ P2: action }).to(4).seen("P3", "sees"),
    );
    expect(working).toEqual(waiting);
  });

  it("is lost if a meeting breaks it off", () => {
    const ship = board({}, { P3: ["galley"] })
      .kill("P5", { P3: "task" })
      .step({ P2: "report" })
      .vote();
    expect(ship.sight("P3").tasks).toEqual(["galley"]);
  });
});

describe("a kill", () => {
  const firstArmed = (ship) => {
    while (!ship.legal("P1").includes("kill P2")) ship.step();
    return ship.state.tick;
  };

  it("waits out the cooldown from the start, from a kill and from a meeting", () => {
    const ship = board({ cooldown: 5 });
    expect(firstArmed(ship)).toBe(5);
    expect(firstArmed(ship.kill("P5"))).toBe(10);
    expect(firstArmed(ship.step({ P2: "report" }).vote())).toBe(16);
    expect([amongUs.options.parse({}).cooldown, amongUs.presets.training.cooldown]).toEqual([5, 6]);
  });

  it("is the impostor's alone, as a report is the crew's", () => {
    const ship = board().kill("P5");
    expect([ship.legal("P1"), ship.legal("P2")]).toEqual([
      ["kill P2", "kill P3", "kill P4", "south", "east", "wait"],
      ["report", "south", "east", "wait"],
    ]);
  });

  it("falls before its victim can leave or report", () => {
    const ship = board().kill("P5", { P5: "east" }).kill("P4", { P4: "report" });
    expect([ship.phase, ship.sight("P2").bodies, ship.sight("P2").left]).toEqual(["ship", ["P5", "P4"], []]);
  });

  it("is neither seen nor reportable from another room", () => {
    const ship = board().step({ P2: "east" }).to(3).kill("P5");
    expect([ship.seen("P2", "kill"), ship.sight("P2").bodies, ship.legal("P2")]).toEqual([
      [],
      [],
      ["south", "west", "wait"],
    ]);
  });
});

describe("the end", () => {
  const oneEach = { P2: ["galley"], P3: ["galley"], P4: ["galley"] };
  const work = { P2: "task", P3: "task", P4: "task" };

  it("comes for the crew when the living have finished their tasks", () => {
    const ship = board({ players: 4 }, oneEach).step(work).to(2);
    expect([ship.winners, ship.step().winners]).toEqual([undefined, ["crew"]]);
  });

  it("comes for the crew when the last one with a task is killed, or ejected", () => {
    expect(board({}, oneEach).step(work).to(3).kill("P5").winners).toEqual(["crew"]);
    expect(
      board({ players: 6 }, oneEach).step(work).to(3).meet().vote({ P1: "P5", P2: "P5", P3: "P5" }).winners,
    ).toEqual(["crew"]);
  });

  it("comes for the impostor at parity, even if the survivor has no task left or reports at that moment", () => {
    const ship = board({ players: 4 }, oneEach).step({ P2: "task" }).to(3).kill("P4");
    expect([ship.winners, ship.kill("P3", { P2: "report" }).winners]).toEqual([undefined, ["impostor"]]);
  });

  it("comes with no winner after 300 ticks", () => {
    const ship = board().to(299);
    expect([ship.winners, ship.step().winners]).toEqual([undefined, []]);
  });

  it("counts a task that ends on the last tick, and not one that would end after it", () => {
    expect([3, 2].map((maxTicks) => board({ players: 4, maxTicks }, oneEach).step(work).to(maxTicks).winners)).toEqual([
      ["crew"],
      [],
    ]);
  });
});
