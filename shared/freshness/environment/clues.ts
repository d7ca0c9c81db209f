import { type Clues, isSecretName, NO_CLUES, redactText, snakeCase, WORD } from "./secrets.js";

/**
 * The mask errs towards hiding, and cannot change, since stored hashes rest on it. A clue is a piece that it may hide
 * and that is surely no secret: a command that a shell would run, or a plain word that only stands where a secret might.
 */

const SUBSTITUTION = /[$<>]\((?:.*\)|.*)|`[^`\n]*`/g;
const REFERENCE = /^"?\$(?:[A-Z][A-Z_]*|\{\w+\})"?$/;
const PATH = /^["']?(?:\.{1,2}|~|\$\{?[A-Z_]+\}?"?)\/[\w./-]+["']?$/;
export const SWITCH = /^(?:true|false|on|off|yes|no|none|required|optional)$/i;
const KEY_OF_DATA =
  /(?:^|_)(?:sort|order|group|primary|foreign|partition|shard|cache|index|lookup|unique|routing|row|id|hot|meta|leader)_keys?$/;
const PLAIN_WORD = /^[A-Za-z_.-]{1,24}$/;
const ASSIGNMENT = /(?<![\w.-])([\w.-]+)=["']?([^\s"'`&#;)]*)/g;
const BEARER_IN_SENTENCE = /(?<=^|[\w.,] )Bearer [a-z]{2,14}(?= [a-z]|[.,](?:\s|$))/gm;

function isHarmless(name: string, value: string): boolean {
  if (!isSecretName(name)) return false;
  const word = value.replace(/[.,]$/, "");
  return (
    SWITCH.test(word) ||
    REFERENCE.test(word) ||
    PATH.test(word) ||
    (KEY_OF_DATA.test(snakeCase(name)) && PLAIN_WORD.test(word))
  );
}

function plainWords(text: string): string[] {
  const assignments = [...text.matchAll(ASSIGNMENT)].filter(([, name = "", value = ""]) => isHarmless(name, value));
  return [...assignments.map(([whole]) => whole), ...(text.match(BEARER_IN_SENTENCE) ?? [])];
}

/** A shell runs nothing in single quotes, where a password may hold any mark. */
function substitutions(text: string): string[] {
  return (text.replace(/(?<=^|[\s=])'[^'\s]*'/g, "").match(SUBSTITUTION) ?? []).map(redactText);
}

function commandClues(line: string): string[] {
  const clues = substitutions(line);
  let [previous, end] = ["", 0];
  for (const { 0: word, index } of line.matchAll(WORD)) {
    const startsCommand = /[;|&\n]/.test(line.slice(end, index)) && previous !== "\\";
    if (startsCommand && !/[=@]/.test(word)) clues.push(redactText(word));
    else if (/^-[a-z]*c$/.test(previous) && /^["']/.test(word)) clues.push(...commandClues(word.slice(1, -1)));
    else if (previous.startsWith("-") && isHarmless(previous, word)) clues.push(word);
    [previous, end] = [word, index + word.length];
  }
  return clues;
}

function suffix(clues: string[]): string {
  return clues.map((clue) => `\0${clue}`).join("");
}

/** Joins continued lines as a shell does, where a break would keep a secret from the mask. */
function unfold(value: string): string {
  const join = (text: string) => text.replace(/\\\r?\n/g, "");
  const joined = join(value);
  return joined === value || redactText(joined) === join(redactText(value)) ? value : joined;
}

export const CLUES: Clues = {
  ...NO_CLUES,
  unfold,
  ofProse: (text) => {
    const inQueries = (text.match(/[?&#][\w.-]+=[^&#\s"']*/g) ?? []).flatMap(substitutions);
    return suffix([...plainWords(text), ...inQueries]);
  },
  ofValue: (value, name) => {
    if (isSecretName(name)) return suffix(isHarmless(name, value) ? [value] : []);
    if (/(?:command|helper)$|^-[a-z]*c$/i.test(name)) return suffix([...plainWords(value), ...commandClues(value)]);
    return suffix(plainWords(value));
  },
};
