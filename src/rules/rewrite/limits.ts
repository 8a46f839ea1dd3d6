/** What rules may ask of the engine. docs/reference/rules.md lists these for users. */
export const RULE_LIMITS = {
  /** Characters in one rule. */
  length: 10_000,
  /** Terms in all rules, once each is written out for every direction and every member of its sets. */
  terms: 1_000_000,
  /** Times that a group or a loop goes round. */
  rounds: 10_000,
  /** Matches in one turn. */
  matches: 20_000_000,
  /** Passes that `again` adds to one turn. */
  repeats: 10_000,
  /** Memory for finding patterns on one board. */
  megabytes: 512,
} as const;
