import { linkPage } from "./link.ts";
import type { Pack } from "./pack.ts";

/** The page may load nothing and send nothing. Its scripts are compiled from text, and its worker is a Blob. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; worker-src blob:; img-src data:";

const NOTICE = "/*! Gridot (MIT), with mitt (MIT) and bitecs (MPL-2.0; source at github.com/NateTheGreatt/bitECS) */";

const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The words in every key and text. One with a hyphen counts whole, and by its parts. */
function wordsOf(data: unknown): string[] {
  const texts: string[] = [];
  JSON.stringify(data, (key, value) => {
    if (value !== undefined) texts.push(key, typeof value === "string" && key !== "mappings" ? value : "");
    return value;
  });
  const text = texts.join(" ");
  return [...(text.match(/[\w$]+/g) ?? []), ...(text.match(/\b\w+(?:-\w+)+/g) ?? [])];
}

/** A game and the player as one HTML file. */
export function webPage({ game, imports, traits }: Pack): string {
  // Its scenes have been checked, whatever they say.
  const words = wordsOf({ ...game, assets: game.assets?.levels }).filter((word) => word !== "checks");
  const player = linkPage(new Set([...words, ...traits]), imports);
  // Without a "<", no text of the game can end its element or open a comment.
  const data = JSON.stringify(game).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeHtml(game.title)}</title>
<style>html, body { height: 100%; margin: 0; overscroll-behavior: none; color: #eee; background: #12141f }</style>
<body>
<noscript>This game needs JavaScript.</noscript>
<script id="game" type="application/json">${data}</script>
<script>${NOTICE}${player}</script>
</html>
`;
}
