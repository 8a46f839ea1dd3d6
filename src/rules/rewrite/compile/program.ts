// A scene's rules as plain data. Nothing that a game's author wrote is ever run as code.

import { EVENT_TYPES, parseEvents, parseWin, type WinCondition } from "../language/conditions.ts";
import { byLayer, type Kind, type Name, Names } from "../language/names.ts";
import type { Term } from "../language/parse.ts";
import type { Complain } from "../language/words.ts";
import { type Dependents, dependentsOf } from "./dependents.ts";
import { Facts, type FactTable, MOVE_BITS } from "./facts.ts";
import { compileRuleList, type RuleList } from "./groups.ts";
import { compileShape, type Shape } from "./shape.ts";

/** The keys of a scene that hold its rules. */
export interface RuleData {
  readonly sets?: Readonly<Record<string, string>>;
  readonly rules?: readonly string[];
  readonly win?: readonly string[];
  readonly signals?: Readonly<Record<string, string>>;
}

/** A path is a key of RuleData, an item of it, and an offset into that item's text. */
export type Report = (path: [key: keyof RuleData, item: string | number, at: number], message: string) => void;

export interface Goal {
  readonly amount: WinCondition["amount"];
  /** Patterns of the cells that decide it: examples for "some", counterexamples for "all" and "no". */
  readonly witnesses: readonly Shape[];
  readonly subjects: readonly Shape[];
  /** What follows "on", if anything. */
  readonly places: readonly Shape[];
  /** Patterns of the places that no subject is on yet. */
  readonly spares: readonly Shape[];
}

export interface Program extends RuleList {
  readonly texts: readonly string[];
  readonly names: Names;
  readonly facts: FactTable;
  readonly dependents: Dependents;
  /** Where to find the player, and the layers on which a key then starts a movement. */
  readonly players: readonly { readonly shape: Shape; readonly layers: readonly number[] }[];
  /** In each cell with a tile of the player, one of these facts holds. */
  readonly playerFacts: readonly number[];
  readonly goals: readonly Goal[];
  /** The names of the signals, by number. */
  readonly signals: readonly string[];
  /** For each of EVENT_TYPES, by state, the signals to emit. */
  readonly events: readonly (readonly (number[] | undefined)[])[];
}

/** Signals that any game of rules may emit. */
export const MESSAGE = "message";
export const CANCELLED = "cancelled";

export function compileProgram(data: RuleData, kinds: readonly Kind[], report: Report): Program {
  const complainOf =
    (key: keyof RuleData) =>
    (item: string | number): Complain =>
    (message, at) =>
      report([key, item, at], message);
  const names = new Names(kinds, data.sets ?? {}, complainOf("sets"));
  // Each kind has a second number, for tiles that a script put on another layer: see BitboardSync.
  const facts = new Facts(2 * kinds.length);
  const signals = [MESSAGE, CANCELLED];
  const signalNumber = (name: string): number =>
    signals.includes(name) ? signals.indexOf(name) : signals.push(name) - 1;
  const texts = data.rules ?? [];
  const list = compileRuleList(texts, { names, facts, signalNumber, complainOf: complainOf("rules") });
  const player = names.get("player");
  const conditions = (data.win ?? []).flatMap((text, index) => parseWin(text, names, complainOf("win")(index)) ?? []);
  const goals = conditions.map((condition) => compileGoal(condition, facts));

  const events = EVENT_TYPES.map(() => facts.ofState.map((): number[] | undefined => undefined));
  for (const [signal, text] of Object.entries(data.signals ?? {})) {
    const number = signalNumber(signal);
    for (const { subject, type, moves } of parseEvents(text, names, complainOf("signals")(signal))) {
      const table = events[EVENT_TYPES.indexOf(type)];
      for (const state of subject.kinds.flatMap((kind) => moves.map((move) => (kind.number << MOVE_BITS) | move)))
        table[state] = [...(table[state] ?? []), number];
    }
  }

  const players = (player ? alternatives(player) : []).map((terms) => ({
    shape: compileShape([terms], facts),
    layers: terms.map(({ name }) => name.kinds[0].layer),
  }));
  const playerFacts = [...byLayer(player?.kinds ?? []).values()].map((layer) => facts.of(layer));
  return {
    ...list,
    texts,
    names,
    facts: facts.table(),
    players,
    playerFacts,
    goals,
    signals,
    events,
    dependents: dependentsOf(list.rules, facts.count, byLayer(kinds).keys()),
  };
}

/** Each way in which a cell can hold `name`, as terms of one layer each. */
function alternatives(name: Name, prefix = ""): Term[][] {
  const terms = [...byLayer(name.kinds).values()].map((kinds) => ({ prefix, name: { ...name, kinds }, at: 0 }));
  const needsAll = (name.sort === "all") !== (prefix === "no");
  return needsAll ? [terms] : terms.map((term) => [term]);
}

function compileGoal({ amount, subject, place }: WinCondition, facts: Facts): Goal {
  const shapes = (cells: Term[][]): Shape[] => cells.map((terms) => compileShape([terms], facts));
  const subjects = alternatives(subject);
  const places = place ? alternatives(place) : [];
  const anywhere = amount === "all" ? [] : [[]];
  const tests = place ? alternatives(place, amount === "all" ? "no" : "") : anywhere;
  return {
    amount,
    witnesses: shapes(subjects.flatMap((terms) => tests.map((more) => [...terms, ...more]))),
    subjects: shapes(subjects),
    places: shapes(places),
    spares: shapes(places.flatMap((terms) => alternatives(subject, "no").map((more) => [...terms, ...more]))),
  };
}
