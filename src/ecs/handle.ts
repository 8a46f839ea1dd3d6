/** What stands for an entity outside the world. The layer that makes handles adds their members to this type. */
export interface Handle {
  /** @internal */
  readonly $serial: number;
  /** @internal */
  readonly $entity: number;
}

/** Makes the handles of one world. */
export interface HandleSource {
  get(id: number): Handle;
  /** Also for an entity that is long gone. */
  withSerial(serial: number): Handle;
  owns(value: unknown): value is Handle;
  /** Follows the entities to their new ids. */
  renumber(): void;
}
