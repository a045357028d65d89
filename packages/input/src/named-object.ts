import { z } from "zod";

/** An object's schema, which the API's document describes once under this name. */
export function namedObject<Shape extends z.core.$ZodLooseShape>(
  id: string,
  shape: Shape,
): z.ZodObject<z.core.util.Writeable<Shape>> {
  return z.object(shape).meta({ id });
}
