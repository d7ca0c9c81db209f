import { isRecord } from "../../core/collections.js";
import { sortedRecord } from "../../files/store.js";

const MASK = "REDACTED";
const SECRET_ENDING =
  /(?:token|secret|passw(?:or)?d|passphrase|credential|apikey|cookie)s?$|(?:^|_)(?:key|keys|pass|pwd|pat|auth|authorization|bearer|jwt|sig|signature)$/;
const VALUE_TABLE =
  /^(?:env|environment|headers|(?:http|request|extra|custom)_headers|query_params|secrets|credentials|tokens|api_keys)$/;
const KNOWN_TOKEN =
  /(?<![\w-])(?:(?:sk|pk|rk)[-_][\w-]{16,}|sk-(?:ant|proj|live|test)-[\w-]+|(?:gh[pousr]|github_pat)_\w{4,}|(?:hf|npm)_[A-Za-z0-9]{20,}|(?:glpat|xox[a-z])-[\w-]{4,}|(?:AKIA|ASIA)[A-Z0-9]{12,}|AIza[\w-]{20,}|eyJ[\w-]{6,}\.[\w-]+\.[\w-]*)/g;
export const WORD = /(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s;|&])+/g;

/** What is added to a masked text, so that a change to something harmless under the mask is seen. */
export interface Clues {
  /** Applied to a value before it is masked. */
  unfold(value: string): string;
  ofProse(text: string): string;
  /** `name` is the key or the argument that the value follows. */
  ofValue(value: string, name: string): string;
  /** For one variable of `env`, or one header. */
  ofEntry(name: string, value: unknown): string;
}
export const NO_CLUES: Clues = { unfold: (value) => value, ofProse: () => "", ofValue: () => "", ofEntry: () => "" };

export function snakeCase(name: string): string {
  return name
    .replace(/([a-z0-9])([A-Z])/g, "$1_$2")
    .replace(/[^A-Za-z0-9]+/g, "_")
    .toLowerCase();
}

export function isSecretName(name: string): boolean {
  const words = snakeCase(name).replace(/_(?:value|\d+)$/, "");
  return SECRET_ENDING.test(words) && !/(?:^|_)(?:max|min|num|no)_/.test(words);
}

/** Long and mixing both cases with digits, or hex of a length that no commit id or SHA-256 has. */
function looksRandom(word: string): boolean {
  if (/^(?:[0-9a-f]{32}|[0-9a-f]{48})$/.test(word)) return true;
  const run = /[A-Za-z0-9]{20,}/.exec(word)?.[0] ?? "";
  return /^[\w+=-]+$/.test(word) && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(run));
}

/** Masks what is a secret by its own form, wherever it stands. */
export function redactProse(text: string): string {
  return text
    .replace(/(:\/\/)(?!git@)[^/\s"']*@/g, "$1")
    .replace(/([?&#])([\w.-]+)=[^&#\s"']*/g, (all, lead: string, name: string) =>
      isSecretName(name) ? `${lead}${name}=${MASK}` : all,
    )
    .replace(/\b(Bearer) +[\w.~+/=-]+/g, `$1 ${MASK}`)
    .replace(/\b([A-Z][A-Z0-9_]*)=(["']?)[\w+/=.~!@%-]+(?=["'\s;&)]|$)/g, (all, name: string, quote: string) =>
      isSecretName(name) ? `${name}=${quote}${MASK}` : all,
    )
    .replace(KNOWN_TOKEN, MASK);
}

/** The masked form of a flag's value, or undefined where the flag carries no secret. */
function flagValue(flag: string, value: string): string | undefined {
  if (/^(?:-H|--headers?)$/.test(flag) && value.includes(":")) return value.replace(/:.*/s, `: ${MASK}`);
  if (/^(?:-e|--env)$/.test(flag) && /^["']?\w+=/.test(value)) return value.replace(/=.*/s, `=${MASK}`);
  if (/^(?:-u|--user)$/.test(flag) && value.includes(":")) return MASK;
  if (/^\w+-[\w-]+:$/.test(flag) && isSecretName(flag.slice(0, -1))) return MASK;
  return /^--?[\w-]+$/.test(flag) && isSecretName(flag) && !value.startsWith("--") ? MASK : undefined;
}

function isSecretHeader(text: string): boolean {
  return isSecretName(/^([\w-]+):(?!\/\/)\s*[^;|&\n]+$/.exec(text)?.[1] ?? "");
}

/** One argument, which may itself be a command line, as after `sh -c`. */
function redactWord(word: string, previous: string): string {
  const afterFlag = flagValue(previous, word);
  if (afterFlag !== undefined) return afterFlag;
  if (isSecretHeader(word)) return word.replace(/:.*/s, `: ${MASK}`);
  const [, name = "", value = ""] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
  // The command after an assignment must stay visible.
  if (!/^--headers?$/.test(name) && (word.match(WORD)?.length ?? 0) > 1) return redactWords(word);
  if (name !== "") return `${name}=${isSecretName(name) ? MASK : (flagValue(name, value) ?? redactWord(value, ""))}`;
  const [, quote, quoted] = /^(["'])(.*)\1$/s.exec(word) ?? [];
  if (quoted !== undefined) return `${quote}${redactWord(quoted, "")}${quote}`;
  if (word.includes("://"))
    return word.replace(/(?<=\w\/|=)[\w-]{20,}/g, (piece) => (looksRandom(piece) ? MASK : piece));
  return looksRandom(word) ? MASK : word;
}

function redactWords(text: string): string {
  let previous = "";
  return text.replace(WORD, (word) => {
    const masked = redactWord(word, previous);
    previous = word;
    return masked;
  });
}

function redactPairs(text: string): string {
  return redactProse(text).replace(/("([\w-]+)\\?"\s*:\s*\\?")[^"\\]*/g, (all, lead: string, name: string) =>
    isSecretName(name) ? lead + MASK : all,
  );
}

/** Masks the secrets of a command line, a URL or a note, and keeps the rest, so that a change to it is seen. */
export function redactText(text: string): string {
  return redactWords(redactPairs(text));
}

export function redactArguments(words: readonly string[]): string[] {
  return words.map((word, index) => redactWord(redactPairs(word), words[index - 1] ?? ""));
}

function maskTable(value: unknown, clues: Clues): unknown {
  if (isRecord(value))
    return sortedRecord(Object.entries(value).map(([name, each]) => [name, MASK + clues.ofEntry(name, each)]));
  if (!Array.isArray(value)) return MASK;
  return value.map((each) => {
    if (isRecord(each))
      return typeof each.name === "string" ? each.name + clues.ofEntry(each.name, each.value) : maskTable(each, clues);
    const [, name, text] = /^([\w-]+)[=:] *(.*)/s.exec(String(each)) ?? [];
    return name === undefined ? MASK : name + clues.ofEntry(name, text);
  });
}

/** Parsed settings with their keys in order and no secret left. `key` is the name that the value stands under. */
export function redact(value: unknown, key = "", parent = "", clues = NO_CLUES): unknown {
  if (value === null || typeof value === "boolean") return value;
  // Under these the keys are names that a user chose: a server may be called "secrets".
  const name = /^mcp_?servers$/i.test(parent) ? "" : key;
  const isTable = VALUE_TABLE.test(snakeCase(name)) || (parent === "shell_environment_policy" && key === "set");
  if (isTable && typeof value === "object") return maskTable(value, isSecretName(name) ? NO_CLUES : clues);
  if (isRecord(value) && !(value instanceof Date)) {
    const holdsSecret = isSecretName(name);
    return sortedRecord(
      Object.entries(value).map(([inner, each]) => [
        redactProse(inner),
        holdsSecret && inner === "value" ? MASK : redact(each, inner, key, clues),
      ]),
    );
  }
  const added = typeof value === "string" ? clues.ofValue(clues.unfold(value), name) : "";
  if (isSecretName(name)) return MASK + added;
  if (Array.isArray(value))
    return value.map((each, index) => {
      if (typeof each !== "string") return redact(each, "", "", clues);
      const previous = String(value[index - 1]);
      const line = clues.unfold(each);
      return redactWord(redactPairs(line), previous) + clues.ofValue(line, previous);
    });
  return typeof value === "string"
    ? redactWord(redactPairs(clues.unfold(value)), "") + added
    : typeof value === "bigint"
      ? String(value)
      : value;
}
