import { isUtf8 } from "node:buffer";
import { decode, isUtf16, toLf } from "./text.js";

/**
 * How stored hashes spell a file that is not valid UTF-8. It is part of their format, so it must not change, and it
 * serves nothing else: `decode` turns all such bytes into U+FFFD, with which a hash could not tell them apart.
 */

/** Bytes 0x80 to 0x9f of Windows-1252. Node 20's TextDecoder reads that encoding as Latin-1. */
const WINDOWS_HIGH = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
/** A well-formed UTF-8 sequence, or else one high byte, in text that was read as Latin-1. */
const HIGH_BYTES =
  /(?:[\xc2-\xdf]|\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])[\x80-\xbf]|[\x80-\xff]/g;
const MAX_STRAYS_PER_SEQUENCE = 8;
/** Among UTF-8, a byte of no character stands as a lone surrogate, and is hashed as that byte again. */
const STRAY_BASE = 0xdc00;
const STRAY = /([\udc80-\udcff])/u;

/** `cleanText`, for a text of which a hash is stored. */
export function hashedText(bytes: Buffer): string {
  if (isUtf16(bytes) || isUtf8(bytes)) return toLf(decode(bytes).content);
  const text = toLf(bytes.toString("latin1"));
  let balance = 0;
  for (const [found] of text.matchAll(HIGH_BYTES)) balance += found.length > 1 ? MAX_STRAYS_PER_SEQUENCE : -1;
  if (balance < 0 && !text.startsWith("\xef\xbb\xbf"))
    return text.replace(/[\x80-\x9f]/g, (byte) => WINDOWS_HIGH.charAt(byte.charCodeAt(0) - 0x80));
  const spell = (found: string): string =>
    found.length > 1 ? Buffer.from(found, "latin1").toString() : String.fromCharCode(STRAY_BASE + found.charCodeAt(0));
  return text.replace(HIGH_BYTES, spell).replace(/^\ufeff/, "");
}

export function hashedBytes(text: string): string | Buffer {
  if (!STRAY.test(text)) return text;
  const parts = text.split(STRAY);
  return Buffer.concat(
    parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - STRAY_BASE) : Buffer.from(part))),
  );
}
