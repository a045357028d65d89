export class NotFoundError extends Error {
  readonly code = "not_found";
}

/** Effects were asked for before the study's end, and nobody has chosen to look. */
export class HiddenError extends Error {
  readonly code = "hidden";
}
