import mitt, { type Handler } from "mitt";
import { ascending } from "../../base/arrays.ts";
import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { quote } from "../../base/wording.ts";
import { Connection, ROOT } from "../../ecs/builtin.ts";
import { groupTag } from "../../ecs/component.ts";
import type { Store } from "../../ecs/store.ts";
import type { World } from "../../ecs/world.ts";
import { assertMethod, callMethod } from "../nodes/methods.ts";
import type { Node } from "../nodes/node.ts";
import { wake } from "../waiting/frame.ts";

/** One emit, as observers outside the game see it. */
export interface Emitted {
  readonly signal: string;
  readonly source: Node;
  readonly args: readonly unknown[];
}

export interface ConnectOptions {
  /** Disconnects before the first call. */
  oneShot?: boolean;
  /** Calls at the end of the tick. */
  deferred?: boolean;
}

/** What a scene's connection may add, as the `Connection` component holds it. */
interface Binding {
  args?: string;
  by?: string;
}

/** One signal, looked up once by name. `heard` lets a system skip an emit that nothing listens to. */
export class Channel {
  heard = false;
  /** Whether an observer listens to it, by its name or by "*". */
  observed = false;

  constructor(
    readonly name: string,
    readonly text: number,
  ) {}
}

/** A node's id, or a group's name. */
export type Source = number | string;

export const EVERY_SIGNAL = "*";

const NOBODY: readonly number[] = [];

/** Delivers signals to connections, which are part of the world, and to observers, which are not. */
export class Signals {
  /** While true, observers are not called. It is set during replays and probes. */
  muted = false;
  /** True while an observer runs, in the middle of a tick. */
  observing = false;
  private readonly bus = mitt<Record<string, Emitted>>();
  private readonly channels = new Map<string, Channel>();
  private readonly connections: Store<typeof Connection.fields>;
  private depth = 0;
  private lastChannel: Channel | undefined;

  constructor(private readonly world: World) {
    this.connections = world.store(Connection);
    const { signal } = this.connections.fields;
    // The index must listen first, so that it is up to date in the listener below.
    signal.find(0);
    signal.listen((_id, text, old) => this.refresh(this.channel(world.texts.all[text || old])));
  }

  channel(name: string): Channel {
    if (this.lastChannel?.name === name) return this.lastChannel;
    let channel = this.channels.get(name);
    if (!channel) {
      channel = new Channel(name, this.world.texts.intern(name));
      this.channels.set(name, channel);
      this.refresh(channel);
    }
    this.lastChannel = channel;
    return channel;
  }

  emit(channel: Channel, source: number, args: readonly unknown[]): void {
    const { world } = this;
    if (!channel.heard || !world.isAlive(source)) return;
    if (channel.observed && !this.muted)
      this.tellObservers({ signal: channel.name, source: world.nodeOf(source), args });
    if (this.depth >= LIMITS.signalDepth) throw inLoop(channel);
    this.depth++;
    try {
      this.dispatch(channel.text, source, args);
    } finally {
      this.depth--;
    }
  }

  /** Whether a connection or an observer asks for this signal by its name. */
  isWanted(signal: string): boolean {
    return this.connections.fields.signal.count(this.world.texts.find(signal)) > 0 || this.hasObserver(signal);
  }

  /** Returns a function that unsubscribes the observer. */
  observe(signal: string, observer: (emitted: Emitted) => void): () => void {
    // mitt passes the event's name to a "*" handler, and then the event.
    const handler = ((first: Emitted, second?: Emitted) => observer(second ?? first)) as Handler<Emitted>;
    this.bus.on(signal, handler);
    for (const channel of this.channels.values()) this.refresh(channel);
    return () => {
      this.bus.off(signal, handler);
      for (const channel of this.channels.values()) this.refresh(channel);
    };
  }

  connect(signal: string, source: Source, to: Node, method: string, options: ConnectOptions & Binding = {}): void {
    const { oneShot, deferred, args = "", by = "" } = options;
    assertMethod(to, method);
    if (this.find(signal, source, to, method, { args, by }))
      throw new GridotError(`the signal ${quote(signal)} is already connected to ${quote(method)} of ${to.describe()}`);
    const [from, group] = typeof source === "string" ? [ROOT, source] : [source, ""];
    const values = { signal, from: this.world.nodeOf(from), group, to, method, oneShot, deferred, args, by };
    this.connections.add(this.world.createEntity(), values);
  }

  /** The id of a connection, or 0. */
  find(signal: string, source: Source, to: Node, method: string, { args, by }: Binding = {}): number {
    const { fields } = this.connections;
    const [from, group] = typeof source === "string" ? [ROOT, source] : [source, ""];
    const isIt = (id: number): boolean =>
      fields.from.data[id] === from &&
      fields.to.data[id] === to.$entity &&
      fields.signal.get(id) === signal &&
      fields.group.get(id) === group &&
      fields.method.get(id) === method &&
      (args === undefined || fields.args.get(id) === args) &&
      (by === undefined || fields.by.get(id) === by);
    const [sent, received] = [fields.from.find(from), fields.to.find(to.$entity)];
    return (sent.length < received.length ? sent : received).find(isIt) ?? 0;
  }

  /** Ends every connection from or to a node. */
  disconnectAll(id: number): void {
    if (this.connections.count === 0) return;
    const { from, to } = this.connections.fields;
    for (const connection of [...from.find(id), ...to.find(id)]) this.world.destroyEntity(connection);
  }

  private tellObservers(emitted: Emitted): void {
    this.world.open = false;
    this.observing = true;
    try {
      this.bus.emit(emitted.signal, emitted);
    } finally {
      this.observing = false;
      this.world.open = true;
    }
  }

  private hasObserver(signal: string): boolean {
    return !!this.bus.all.get(signal)?.length;
  }

  private refresh(channel: Channel): void {
    channel.observed = this.hasObserver(channel.name) || this.hasObserver(EVERY_SIGNAL);
    channel.heard = channel.observed || this.connections.fields.signal.count(channel.text) > 0;
  }

  private dispatch(text: number, emitter: number, args: readonly unknown[]): void {
    const heard = this.connectionsOf(text, emitter);
    if (heard.length === 0) return;
    const source = this.world.nodeOf(emitter);
    for (let i = 0; i < heard.length; i++) if (this.connections.has(heard[i])) this.deliver(heard[i], source, args);
  }

  /** Oldest first. The list is a copy, so handlers may connect and disconnect. */
  private connectionsOf(text: number, emitter: number): readonly number[] {
    const { from, signal } = this.connections.fields;
    const own = emitter === ROOT ? NOBODY : from.find(emitter);
    const wide = from.find(ROOT);
    let heard = NOBODY;
    for (let i = 0; i < own.length + wide.length; i++) {
      const id = i < own.length ? own[i] : wide[i - own.length];
      if (signal.data[id] !== text || !(i < own.length || this.covers(id, emitter))) continue;
      if (heard === NOBODY) heard = [id];
      else (heard as number[]).push(id);
    }
    return heard.length > 1 && wide.length > 0 ? (heard as number[]).sort(ascending) : heard;
  }

  /** Whether a connection stored on the root applies to `emitter`: as a member of its group, or as the root itself. */
  private covers(connection: number, emitter: number): boolean {
    const group = this.connections.fields.group.get(connection) as string;
    return group ? this.world.store(groupTag(group)).has(emitter) : emitter === ROOT;
  }

  private deliver(connection: number, source: Node, emitted: readonly unknown[]): void {
    const { world } = this;
    const { fields } = this.connections;
    const to = fields.to.data[connection] | 0;
    const method = world.texts.all[fields.method.data[connection] | 0];
    if (method === "") {
      wake(source.tree, connection, [...emitted]);
      return;
    }
    if (fields.by.data[connection] !== 0 && !this.hasComponent(emitted[0], fields.by.get(connection) as string)) return;
    const args = fields.args.data[connection] === 0 ? emitted : JSON.parse(fields.args.get(connection) as string);
    const isDeferred = fields.deferred.data[connection] === 1;
    // Spreading an array costs as much as the rest of an emit.
    const all = args.length === 0 ? [source] : args.length === 1 ? [args[0], source] : [...args, source];
    if (fields.oneShot.data[connection] === 1) world.destroyEntity(connection);
    if (isDeferred) source.tree.runner.deferred.call(to, method, all);
    else callMethod(world.nodeOf(to), method, all);
  }

  private hasComponent(node: unknown, name: string): boolean {
    const { handles, stores } = this.world;
    return handles.owns(node) && stores.some((store) => store.component.name === name && store.has(node.$entity));
  }
}

const inLoop = ({ name }: Channel): GridotError =>
  new GridotError(
    `the signal ${quote(name)} is in a loop, past the limit of ${LIMITS.signalDepth} emits inside one another`,
  );
