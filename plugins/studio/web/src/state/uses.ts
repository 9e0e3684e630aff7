import type { Choices, Kind } from "../api";

const DEFINITION = /\.(ya?ml|json|hpl|hwf)\b/i;
const FOUND_UNNAMED = /(^|\/)(connections|millrace)\.yaml$/;

/**
 * Returns those of some other files that a run may use. What a called file calls, or which one a
 * parameter names, may be known only in the run. So a file that names any may use them all.
 */
export function mayUse(
  file: { path: string; text: string; kind?: Kind; choices?: Choices },
  paths: readonly string[],
): string[] {
  const values = file.choices?.parameters.map(({ given, fallback }) => given ?? fallback) ?? [];
  const calls = file.kind === "workflow" || DEFINITION.test([file.text, ...values].join(" "));
  return paths.filter((path) => path !== file.path && (calls || FOUND_UNNAMED.test(path)));
}
