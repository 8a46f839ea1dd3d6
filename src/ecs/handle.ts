/** An object that represents an entity. tree/nodes/handles.ts adds the members of `Node` to this type. */
export interface Handle {
  /** @internal */
  readonly $serial: number;
  /** @internal */
  readonly $entity: number;
}

/** Makes the handles of one world. */
export interface HandleSource {
  get(id: number): Handle;
  /** Works for a freed entity too. */
  withSerial(serial: number): Handle;
  owns(value: unknown): value is Handle;
  /** Updates the handles after entities have been given new ids. */
  renumber(): void;
}
