// The import rules. docs/internals/architecture.md says what each folder is for.

/** The folders of src/. Each may import those before it. */
const LAYERS = [
  "base",
  "ecs",
  "tree",
  "rules",
  "formats",
  "scene",
  "scripting",
  "game",
  "view",
  "solver",
  "analysis",
  "match",
  "generator",
  "check",
  "play",
  "agents",
  "platform",
  "apps",
  "testing",
];

const folders = (names) => `^src/(${names.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) =>
      forbid("imports-point-up", { path: folders([layer]) }, { path: folders(LAYERS.slice(index + 1)) }),
    ),
    forbid("folder-is-a-layer", { path: "^src/[^/]+/", pathNot: folders(LAYERS) }, {}),
    forbid(
      "runs-anywhere",
      {
        path: "^src/",
        pathNot: folders(["platform/node", "apps/cli", "apps/terminal", "apps/server", "apps/plugin", "testing"]),
      },
      { dependencyTypes: ["core"] },
    ),
    // The board's rules import only the modules of the engine that src/api.ts exports from.
    forbid(
      "rules-import-public-modules",
      { path: "^src/rules/(step|push|maze|combat|toolkit|sight|common/(teleport|terrain))" },
      {
        path: folders(["ecs", "tree"]),
        pathNot: "/(builtin|component|fields|core|board|tree|nodes/node|tick/system|tick/probe|tick/running)\\.ts$",
      },
    ),
    forbid("bitecs-stays-in-ecs", { pathNot: "^src/ecs/" }, { path: "node_modules/bitecs/" }),
    forbid(
      "scripts-use-the-public-api",
      { path: "^scripts/" },
      { pathNot: "^(scripts/|src/index\\.ts$|node_modules/rot-js/)" },
    ),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
