import { expect, test } from "vitest";
import { existingProject } from "../../../src/apps/server/launch.ts";
import { Project } from "../../../src/apps/server/project.ts";
import { pageHost } from "../../../src/apps/studio/project/page-host.ts";
import { openGame } from "../../../src/game/open.ts";
import { folderOf } from "../../view/media.ts";
import { inks, layer, PICTURES, RED, tag, tmx } from "./maps.ts";

test("a served page has the classes of a Tiled project that lies above the game's folder", async () => {
  const fence = { name: "fence", type: "class", members: [{ name: "solid", type: "bool", value: true }] };
  const path = folderOf({
    "a.tiled-project": { propertyTypes: [fence] },
    "game/game.json": { version: 1, prefabs: { hero: { controlled: {} } }, levels: ["maps/1.tmx"] },
    "game/maps/1.tmx": tmx({}, inks(tag("tile", { id: 0, type: "fence" })), layer([[RED]])),
    "game/maps/inks.png": PICTURES["inks.png"],
  });
  const snapshot = await new Project(existingProject({ mode: "serve", game: path("game/game.json") })).current();
  const { game } = openGame(pageHost(snapshot), snapshot.session.game);
  expect(game.scene.data.tiles.fence.solid).toBe(true);
});
