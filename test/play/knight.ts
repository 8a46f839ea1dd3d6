import { examples } from "../docs/examples.ts";

const blocks = Object.fromEntries(examples("docs/making/interface.md").map(({ name, code }) => [name, code]));

/** The example of the manual's page on the interface. */
export const KNIGHT = JSON.parse(blocks["knight.json"]);
export const KNIGHT_FILES = { "knight.ts": blocks["knight.ts"] };
