import { CLUES, SWITCH } from "./clues.js";
import { type Clues, isSecretName, redactProse, snakeCase } from "./secrets.js";

/** The values of `env` and of headers that are plainly no secret. Where there is doubt, a value stays masked. */

const SUGGESTS_SECRET =
  /token|secret|pass(?!ive|thr)|credential|cookie|private|webhook|licen[cs]e|(?:key|auth|authorization|pwd?)s?(?:_|$)|(?:^|_)(?:pat|pin|t?otp|salt|pepper|seed|dsn|jwt|sig|signature|bearer|creds?|session|sid|psk|mnemonic)(?:_|$)|(?:^|_)code$/;
const QUANTITY = /(?:^|_)(?:max|min|num|limit|timeout|ttl|ms|seconds|port)(?:_|$)/;
const NUMBER = /^-?\d{1,9}(?:\.\d{1,9})?$/;
const REFERENCE = /^\$(?:[A-Z][A-Z_]*|\{\w+\})$/;
const PATH = /^(?:\.{1,2}|~|[A-Za-z]:|\$\{?\w+\}?)?(?:[/\\][\w ./\\:~${}@-]*)?$/;
const ADDRESS = /^[a-z][a-z0-9+]*:\/\/[\w.-]*(?::\d+)?(?:\/[\w./-]*)?$/;
const WORD_PART = /^(?:[A-Z]?[a-z]{0,14}|[A-Z]{1,14}|v?\d{1,8}[a-z]?)$/;
const MAX_WORD_LENGTH = 32;
const PASSED_VARIABLE = /(?:^|\s)(?:-e|--env)[= ]["']?(\w+)=([^\s"']*)/g;

function hasRandomPart(value: string): boolean {
  const runs = value.match(/[A-Za-z0-9]{12,}/g) ?? [];
  return runs.some((run) => /\d/.test(run) || (run.match(/[A-Z]/g)?.length ?? 0) > 4);
}

function isShortWord(value: string): boolean {
  return (
    value.length <= MAX_WORD_LENGTH &&
    value.split(/[-_.,/]/).every((part) => WORD_PART.test(part)) &&
    !SUGGESTS_SECRET.test(snakeCase(value))
  );
}

function isPlain(name: string, value: string): boolean {
  if (SWITCH.test(value)) return true;
  if (isSecretName(name)) return false;
  const words = snakeCase(name);
  if (SUGGESTS_SECRET.test(words)) return QUANTITY.test(words) && NUMBER.test(value);
  if (redactProse(value) !== value) return false;
  if (PATH.test(value) || ADDRESS.test(value)) return !hasRandomPart(value);
  return NUMBER.test(value) || REFERENCE.test(value) || isShortWord(value);
}

function ofEntry(name: string, value: unknown): string {
  const isScalar = ["string", "number", "bigint", "boolean"].includes(typeof value);
  return isScalar && isPlain(name, String(value)) ? `\0${String(value)}` : "";
}

export const PLAIN_CLUES: Clues = {
  ...CLUES,
  ofEntry,
  ofValue: (value, name) => {
    const passed = [...`${name} ${value}`.matchAll(PASSED_VARIABLE)];
    return CLUES.ofValue(value, name) + passed.map(([, variable = "", text]) => ofEntry(variable, text)).join("");
  },
};
