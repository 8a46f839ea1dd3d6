export const EXIT = { done: 0, unmet: 1, badInput: 2 } as const;
