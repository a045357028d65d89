import { expect, it } from "vitest";
import { pack, unpack } from "./across-threads";
import { InputError } from "./errors";

const across = async (work) => unpack(structuredClone(await pack(work)));

it("brings a value out of a thread, and an error with its code and its field", async () => {
  expect(await across(() => undefined)).toBeUndefined();
  const field = { path: ["games"], problem: "too many" };
  const refused = await across(() => Promise.reject(new InputError("games: too many", field))).catch((error) => error);
  expect(refused).toBeInstanceOf(InputError);
  expect(refused).toMatchObject({ message: "games: too many", field });
  const full = Object.assign(new Error("no room"), { code: "ENOSPC" });
  await expect(across(() => Promise.reject(full))).rejects.toMatchObject({ code: "ENOSPC", message: "no room" });
  await expect(across(() => null.any)).rejects.toBeInstanceOf(TypeError);
});
