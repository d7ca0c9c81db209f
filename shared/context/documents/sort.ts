import type { Rule } from "../rule.js";
import type { Page } from "./page.js";
import type { Place } from "./place.js";

/** A sort of document that is not about the project as it is today. */
export interface Sort extends Rule {
  /** Whether its path has a name that is kept for this sort by convention. */
  isNamed(place: Place): boolean;
  /** Whether its content leaves no doubt. */
  saysSo?(page: Page): boolean;
  /** An ordinary word counts, in a name, a folder or a title, only where the content bears it out. */
  hint?: { word: RegExp; fits(page: Page): boolean };
  /** A page that a site's navigation leads to is of this sort no longer. */
  yieldsToNavigation?: true;
}

export const whole = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join("|")})$`);

export function named(patterns: {
  name?: string[];
  prominent?: string[];
  folder?: string[];
  path?: RegExp[];
}): Sort["isNamed"] {
  const [name, prominent, folder] = [patterns.name, patterns.prominent, patterns.folder].map(
    (all) => all && whole(...all),
  );
  return (place) =>
    patterns.path?.some((pattern) => pattern.test(place.path)) ||
    name?.test(place.name) ||
    (place.isProminent && prominent?.test(place.name)) ||
    place.folders.some((each) => folder?.test(each));
}

export const DATE = String.raw`(?:20\d\d-[01]\d(?:-[0-3]\d)?\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? (?:\d\d?(?:st|nd|rd|th)?,? )?20\d\d)`;
export const ANY_DATE = new RegExp(DATE, "i");
