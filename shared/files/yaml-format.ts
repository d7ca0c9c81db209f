import { isRecord } from "../core/collections.js";

/** How new YAML is spelled, so that it looks like the text around it. */
export interface YamlStyle {
  lineEnd: string;
  /** One level of indentation. */
  step: string;
}

/** Narrower than YAML 1.2 allows, because a YAML 1.1 reader takes `no`, `1_000` or a date for another type. */
function isPlain(text: string): boolean {
  return (
    /^\p{L}/u.test(text) && !/: | #|[:\s]$|[\p{C}\u2028\u2029]|^(?:[yn]|yes|no|on|off|true|false|null)$/iu.test(text)
  );
}

function quoted(text: string): string {
  const unsafe = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/gu;
  return JSON.stringify(text).replace(
    unsafe,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A value on one line. Within brackets every string is quoted, which keeps a document written as JSON valid JSON. */
export function inlineYaml(value: unknown, inFlow = false): string {
  if (Array.isArray(value)) return `[${value.map((item) => inlineYaml(item, true)).join(", ")}]`;
  if (isRecord(value))
    return `{${Object.entries(value)
      .map(([key, item]) => flowPair(key, item))
      .join(", ")}}`;
  if (typeof value !== "string") return JSON.stringify(value);
  return !inFlow && isPlain(value) ? value : quoted(value);
}

export function flowPair(key: string, value: unknown): string {
  return `${quoted(key)}: ${inlineYaml(value, true)}`;
}

/** Whether a value takes lines of its own in block style. */
export function hasItems(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

/** A value in block style, starting in the first column. */
export function blockYaml(value: unknown, style: YamlStyle): string[] {
  if (Array.isArray(value) && hasItems(value)) {
    return value.flatMap((item) => blockYaml(item, style).map((line, index) => (index === 0 ? "- " : "  ") + line));
  }
  if (!isRecord(value) || !hasItems(value)) return [inlineYaml(value)];
  return Object.entries(value).flatMap(([key, item]) =>
    hasItems(item)
      ? [`${inlineYaml(key)}:`, ...blockYaml(item, style).map((line) => style.step + line)]
      : [`${inlineYaml(key)}: ${inlineYaml(item)}`],
  );
}
