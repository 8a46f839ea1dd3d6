import type { Point } from "../base/direction.ts";
import { GridotError, type Place } from "../base/errors.ts";
import { quote, suggest } from "../base/wording.ts";
import { Look } from "../ecs/builtin.ts";
import { type Component, GROUP_PREFIX } from "../ecs/component.ts";
import { type Rulebook, rulebookFor } from "../rules/rewrite/rulebook.ts";
import { fogSystem } from "../rules/sight/fog.ts";
import { DEFAULT_SYSTEMS } from "../rules/systems.ts";
import type { Blueprint } from "../tree/blueprint.ts";
import type { LevelName } from "../tree/destination.ts";
import type { InputEvent, Node } from "../tree/nodes/node.ts";
import { isNodePath } from "../tree/nodes/property.ts";
import type { ScriptClass } from "../tree/nodes/script.ts";
import type { System } from "../tree/tick/system.ts";
import type { TileSet } from "../tree/tiles/tile-set.ts";
import type { SceneTree } from "../tree/tree.ts";
import { answers } from "../tree/waiting/dialog.ts";
import type { Assets } from "./art/files.ts";
import { Looks } from "./art/looks.ts";
import { Builder } from "./build.ts";
import type { Action } from "./input/action.ts";
import { ActionList } from "./input/action-list.ts";
import { compileActions, listChoices, takesText } from "./input/actions.ts";
import { checkInterface } from "./input/menu.ts";
import { checkedPlayers } from "./input/players.ts";
import { withSubclassChoices } from "./input/subclass-choices.ts";
import type { JsonObject, Path } from "./json/document.ts";
import type { Report } from "./json/shapes.ts";
import { Legend } from "./legend.ts";
import { checkMap, sizeOf } from "./map.ts";
import { Mistakes } from "./mistakes.ts";
import type { Registry } from "./registry.ts";
import type { SceneData } from "./schema.ts";
import { type ConnectionTemplate, checkedValues, type Template, TemplateCompiler } from "./templates.ts";
import { compileTiles } from "./tiles/compile.ts";

/** Which level of which game a scene is. */
export interface Origin {
  /** A shipped scene's name, or a file. */
  readonly game: string;
  /** From 1. */
  readonly level: number;
  /** The values that replaced those of its files, by dotted path. */
  readonly set?: Readonly<Record<string, unknown>>;
  /** The scene of the level after this one, or of the one that a script has chosen. */
  next?(chosen?: LevelName): Scene | undefined;
}

/** One level, resolved and compiled. It never changes, and any number of games can be played from it. */
export class Scene implements Blueprint {
  readonly width: number;
  readonly height: number;
  readonly delta: number;
  readonly target: readonly string[] | undefined;
  readonly systems: readonly System[];
  readonly settings: JsonObject;
  readonly classes: ReadonlyMap<string, ScriptClass>;
  readonly signals: ReadonlySet<string>;
  readonly actions: readonly Action[];
  /** Set if a script class has `_legalActions`. */
  readonly actionList: ActionList | undefined;
  readonly players: readonly string[];
  readonly looks: Looks;
  readonly tileSet: TileSet;
  readonly rulebook: Rulebook | undefined;
  readonly legend: Legend;
  readonly prefabs = new Map<string, Template>();
  readonly nodes: readonly Template[];
  readonly connections: readonly ConnectionTemplate[];
  /** The pictures and sounds that `data` names. The loader sets this; the rules never need them. */
  assets: Assets = new Map();
  /** The source location of a path into `data`. */
  readonly locate: (path: Path) => Place;

  /** `data` has passed the schema, and names scripts by class. Further mistakes go to `mistakes`. */
  constructor(
    readonly data: SceneData,
    readonly registry: Registry,
    readonly origin: Origin,
    { report, locate } = new Mistakes(() => ({ file: origin.game })),
  ) {
    this.locate = locate;
    this.delta = typeof data.clock === "number" ? 1 / data.clock : 1;
    this.target = data.target;
    this.classes = registry.classes;
    for (const mistake of registry.mistakes) report(["scripts"], mistake);
    this.systems = [...(data.fog ? [fogSystem(data.fog)] : []), ...this.findSystems(report)];
    this.settings = this.readSettings(report);
    this.actions = withSubclassChoices(compileActions(data.input, report), registry, report);
    const isListed = [...this.classes.values()].some(({ Class }) => Class.prototype._legalActions);
    this.actionList = isListed ? new ActionList(this.actions) : undefined;
    this.players = checkedPlayers(data.players, report);
    this.looks = new Looks(data.looks ?? {}, registry, report, data.sprites);
    this.tileSet = compileTiles(data, this.looks, report);
    this.rulebook = rulebookFor(this, report);
    this.signals = new Set([...registry.signals, ...(this.rulebook?.program.signals ?? [])]);
    ({ width: this.width, height: this.height } = sizeOf(data.map, this.tileSet));
    const compiler = new TemplateCompiler(registry, this.looks, this, report);
    this.legend = new Legend(data.legend ?? {}, compiler, this, report);
    for (const [name, node] of Object.entries(data.prefabs ?? {}))
      this.prefabs.set(name, compiler.compile(node, ["prefabs", name]));
    this.nodes = (data.nodes ?? []).map((node, index) => compiler.compile(node, ["nodes", index]));
    this.connections = compiler.connections(data.connections, []);
    checkMap(data, this.legend, report);
    this.checkProperties(report);
    checkInterface(this, report);
  }

  get isRealTime(): boolean {
    return typeof this.data.clock === "number";
  }

  get clearsUndoEachTurn(): boolean {
    return this.data.undo === "turn";
  }

  get level(): number {
    return this.origin.level;
  }

  get listsEveryInput(): boolean {
    return this.actionList !== undefined || !this.actions.some(takesText);
  }

  /** Every template, nested ones too. */
  get templates(): Template[] {
    const all = [
      ...this.nodes,
      ...this.prefabs.values(),
      ...[...this.legend.entries.values()].flatMap((tile) => tile.templates),
    ];
    for (const template of all) for (const child of template.children) all.push(child);
    return all;
  }

  /** The groups that the scene's own nodes start in. */
  get groups(): Set<string> {
    const names = this.templates.flatMap(({ parts }) => parts.map(([{ name }]) => name));
    return new Set(
      names.filter((name) => name.startsWith(GROUP_PREFIX)).map((name) => name.slice(GROUP_PREFIX.length)),
    );
  }

  choices(tree: SceneTree): InputEvent[] {
    return answers(tree) ?? this.actionList?.read(tree) ?? listChoices(this.actions, tree);
  }

  glyphValues(glyph: string, component: string): JsonObject | undefined {
    for (const { parts } of this.legend.entries.get(glyph)?.templates ?? [])
      for (const [{ name }, values] of parts) if (name === component) return values;
    return undefined;
  }

  uses(component: Component): boolean {
    return this.templates.some(({ parts }) => parts.some(([{ name }]) => name === component.name));
  }

  glyphAt(tree: SceneTree, cell: number): string {
    return this.legend.glyphAt(tree, cell);
  }

  spawn(what: string, parent: Node, at?: Point): Node {
    const { tree } = parent;
    const prefab = this.prefabs.get(what);
    const templates = prefab ? [prefab] : (this.legend.entries.get(what)?.templates ?? []);
    if (templates.length === 0)
      throw new GridotError(`no prefab or glyph ${quote(what)} to spawn; ${suggest(what, this.prefabs.keys())}`);
    const mistakes = new Mistakes(this.locate);
    const builder = new Builder(this, tree, mistakes);
    const ids = templates.map((template) => builder.make(template, parent.$entity, at));
    builder.finish();
    mistakes.throwIfAny();
    if (tree.hierarchy.isInTree(parent.$entity)) for (const id of ids) tree.hooks.ready(id);
    return tree.world.nodeOf(ids[ids.length - 1]);
  }

  setLook(node: Node, name: string): void {
    if (!this.looks.has(name)) throw new GridotError(this.looks.explainMissing(name));
    node.add(Look, { name, layer: this.looks.layerOf(name) });
  }

  locateError(error: unknown): Place | undefined {
    return this.registry.modules.locate(error);
  }

  private findSystems(report: Report): System[] {
    const { systems } = this.registry;
    return (this.data.systems ?? DEFAULT_SYSTEMS).flatMap((name, index) => {
      if (!systems.has(name))
        report(["systems", index], `unknown system ${quote(name)}; ${suggest(name, systems.keys())}`);
      return systems.get(name) ?? [];
    });
  }

  // A scene may inherit settings for a system that it does not list, so the settings of all known systems are accepted.
  private readSettings(report: Report): JsonObject {
    const systems = [...this.registry.systems.values(), ...this.systems];
    const fields = Object.fromEntries(systems.flatMap(({ settings }) => Object.entries(settings)));
    const defaults = Object.fromEntries(Object.entries(fields).map(([name, { initial }]) => [name, initial]));
    return { ...defaults, ...checkedValues(fields, this.data.settings ?? {}, "settings", ["settings"], report) };
  }

  /** A script may give a node its name, so a name is unknown only if no script contains it. */
  private nodeMistake(name: string): string | undefined {
    const names = new Set(this.templates.map((template) => template.name));
    if (names.has(name) || this.registry.propertyField(name) || this.registry.modules.code?.includes(name))
      return undefined;
    names.delete("");
    return `no node is named ${quote(name)}; ${suggest(name, names)}`;
  }

  private checkProperties(report: Report): void {
    for (const key of ["state", "carry"] as const)
      for (const [name, path] of Object.entries(this.data[key] ?? {})) {
        const mistake =
          key === "carry" && isNodePath(path)
            ? this.nodeMistake(path.slice(path.lastIndexOf("/") + 1))
            : this.registry.propertyMistake(path.slice(path.lastIndexOf(":") + 1));
        if (mistake) report([key, key === "carry" ? Number(name) : name], mistake);
      }
  }
}
