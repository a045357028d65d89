export const TRAINING = "/training";
export const NEW_RUN = `${TRAINING}/new`;

export function runPath(name: string): string {
  return `${TRAINING}/${encodeURIComponent(name)}`;
}
