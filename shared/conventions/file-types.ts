import { extensionOf } from "../files/paths.js";

const EXTENSIONS = new Set(
  `ts tsx mts cts js jsx mjs cjs py pyi ipynb go rs java c h cc cpp hpp cs rb php kt kts swift scala dart vue svelte astro
  lua ex exs zig sql proto graphql sh bash zsh fish ps1 bat json jsonc json5 jsonl yaml yml toml ini cfg conf mk nix tf xml
  gradle lock md mdx mdc rst txt html css scss csv svg png jpg gif snap example template`.split(/\s+/),
);

/** Whether a word ends as the name of a file does, and not as `shop.cart` does. */
export function hasFileExtension(path: string): boolean {
  return EXTENSIONS.has(extensionOf(path));
}
