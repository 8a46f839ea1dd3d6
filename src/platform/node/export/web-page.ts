import { readFileSync } from "node:fs";
import { xmlText } from "../../../formats/text/spelling.ts";
import type { WebGame } from "../../../view/web-game.ts";
import { builtFile } from "../package.ts";

/** The page may load nothing and send nothing. Its scripts are compiled from text, and its worker is a Blob. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; worker-src blob:; img-src data:";

/** A game and the prebuilt player as one HTML file. */
export function webPage(game: WebGame): string {
  const player = readFileSync(builtFile("page.js"), "utf8");
  // Without a "<", no text of the game can end its element or open a comment.
  const data = JSON.stringify(game).replaceAll("<", "\\u003c");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${xmlText(game.title)}</title>
<style>html, body { height: 100%; margin: 0; overscroll-behavior: none; color: #eee; background: #12141f }</style>
<body>
<noscript>This game needs JavaScript.</noscript>
<script id="game" type="application/json">${data}</script>
<script>${player}</script>
</html>
`;
}
