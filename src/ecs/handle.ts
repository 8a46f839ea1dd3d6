/** What stands for an entity outside the world. The layer that makes handles adds their members to this type. */
export interface Handle {
  readonly id: number;
}

/** Makes the handles of one world. */
export interface HandleSource {
  get(id: number): Handle;
  owns(value: unknown): value is Handle;
}
