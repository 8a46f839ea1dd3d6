// A scene's rules as plain data. Nothing that a game's author wrote is ever run as code.

import { byLayer, type Kind, type Name, Names } from "../language/names.ts";
import type { Term } from "../language/parse.ts";
import { HAPPENINGS, parseEvents, parseWin, type WinCondition } from "../language/sentences.ts";
import type { Complain } from "../language/words.ts";
import { Facts, type FactTable, MOVE_BITS } from "./facts.ts";
import { compileRuleList, type RuleList } from "./groups.ts";
import { compileShape, type Shape } from "./shape.ts";
import { type Wakers, wakersOf } from "./wakers.ts";

/** The keys of a scene that hold its rules. */
export interface RuleData {
  readonly sets?: Readonly<Record<string, string>>;
  readonly rules?: readonly string[];
  readonly win?: readonly string[];
  readonly signals?: Readonly<Record<string, string>>;
}

/** A path is a key of RuleData, an item of it, and an offset into that item's text. */
export type Report = (
  path: [key: keyof RuleData, item: string | number, at: number],
  message: string,
  isMild?: boolean,
) => void;

export interface Goal {
  readonly amount: WinCondition["amount"];
  /** The cells that decide it: those that "some" wants, or those that break "all" or "no". */
  readonly witnesses: readonly Shape[];
  readonly subjects: readonly Shape[];
  /** The places that no subject is on yet. */
  readonly spares: readonly Shape[];
  /** Whether the subjects must be brought to the places, and not the other way round. */
  readonly movesSubjects: boolean;
}

export interface Program extends RuleList {
  readonly texts: readonly string[];
  readonly facts: FactTable;
  readonly wakers: Wakers;
  /** Where to find the player, and the layers on which a key then starts a movement. */
  readonly players: readonly { readonly shape: Shape; readonly layers: readonly number[] }[];
  /** One of these holds wherever any tile of the player is. */
  readonly playerFacts: readonly number[];
  readonly goals: readonly Goal[];
  /** The numbers of the kinds that nothing moves or takes away. */
  readonly fixed: ReadonlySet<number>;
  /** The names of the signals, by number. */
  readonly signals: readonly string[];
  /** For each of HAPPENINGS, by state, the signals to emit. */
  readonly events: readonly (readonly (number[] | undefined)[])[];
}

/** Signals that any game of rules may emit. */
export const MESSAGE = "message";
export const CANCELLED = "cancelled";

export function compileProgram(data: RuleData, kinds: readonly Kind[], report: Report): Program {
  const complainOf =
    (key: keyof RuleData) =>
    (item: string | number): Complain =>
    (message, at, isMild) =>
      report([key, item, at], message, isMild);
  const names = new Names(kinds, data.sets ?? {}, complainOf("sets"));
  // Each kind has a second number for when it strays from its layer: see Mirror.
  const facts = new Facts(2 * kinds.length);
  const signals = [MESSAGE, CANCELLED];
  const signalNumber = (name: string): number =>
    signals.includes(name) ? signals.indexOf(name) : signals.push(name) - 1;
  const texts = data.rules ?? [];
  const loose = new Set<Kind>();
  const list = compileRuleList(texts, { names, facts, loose, signalNumber, complainOf: complainOf("rules") });
  const player = names.get("player");
  const fixed = new Set(
    kinds.filter((kind) => !loose.has(kind) && !player?.kinds.includes(kind)).map(({ number }) => number),
  );
  const conditions = (data.win ?? []).flatMap((text, index) => parseWin(text, names, complainOf("win")(index)) ?? []);
  const goals = conditions.map((condition) => compileGoal(condition, facts, fixed));

  const events = HAPPENINGS.map(() => facts.ofState.map((): number[] | undefined => undefined));
  for (const [signal, text] of Object.entries(data.signals ?? {})) {
    const number = signalNumber(signal);
    for (const { subject, happening, moves } of parseEvents(text, names, complainOf("signals")(signal))) {
      const table = events[HAPPENINGS.indexOf(happening)];
      for (const state of subject.kinds.flatMap((kind) => moves.map((move) => (kind.number << MOVE_BITS) | move)))
        table[state] = [...(table[state] ?? []), number];
    }
  }

  const players = (player ? readings(player) : []).map((terms) => ({
    shape: compileShape([terms], facts),
    layers: terms.map(({ name }) => name.kinds[0].layer),
  }));
  const playerFacts = [...byLayer(player?.kinds ?? []).values()].map((layer) => facts.of(layer));
  return {
    ...list,
    texts,
    facts: facts.table(),
    players,
    playerFacts,
    goals,
    fixed,
    signals,
    events,
    wakers: wakersOf(list.rules, facts.count, byLayer(kinds).keys()),
  };
}

/** Each way in which a cell can hold `name`, as terms of one layer each. */
function readings(name: Name, prefix = ""): Term[][] {
  const terms = [...byLayer(name.kinds).values()].map((kinds) => ({ prefix, name: { ...name, kinds }, at: 0 }));
  const needsAll = (name.sort === "all") !== (prefix === "no");
  return needsAll ? [terms] : terms.map((term) => [term]);
}

function compileGoal({ amount, subject, place }: WinCondition, facts: Facts, fixed: ReadonlySet<number>): Goal {
  const shapes = (cells: Term[][]): Shape[] => cells.map((terms) => compileShape([terms], facts));
  const subjects = readings(subject);
  const places = place && amount !== "no" ? readings(place) : [];
  const anywhere = amount === "all" ? [] : [[]];
  const tests = place ? readings(place, amount === "all" ? "no" : "") : anywhere;
  return {
    amount,
    witnesses: shapes(subjects.flatMap((terms) => tests.map((more) => [...terms, ...more]))),
    subjects: shapes(subjects),
    spares: shapes(places.flatMap((terms) => readings(subject, "no").map((more) => [...terms, ...more]))),
    movesSubjects: subject.kinds.some(({ number }) => !fixed.has(number)),
  };
}
