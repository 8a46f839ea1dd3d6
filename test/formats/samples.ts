import { GridotError } from "../../src/base/errors.ts";
import { readLevels } from "../../src/formats/read.ts";

export const BOARD = "5 2\n*AB..\n#....\n-\n...AB\n#....\n";
export const ROOM = "######\n#@$ .#\n######\n";
export const HALL = "#######\n#.$ @ #\n#######\n";
export const LAY = "%%%%%%\n%P.oG%\n%%%%%%\n";
export const SLC = `<?xml version="1.0"?>
<SokobanLevels>
  <!-- <Level Id="no"><L>#</L></Level> -->
  <LevelCollection Copyright="Ann" MaxWidth="6" MaxHeight="3">
    <Level Id="A &amp; B" Width="6" Height="3">
      <L> #####</L>
      <L>#@$ .#</L>
      <L>######</L>
    </Level>
    <Level Id='2' Copyright="Bo"><L>#####</L><L>#.$@#</L><L>#####</L></Level>
  </LevelCollection>
</SokobanLevels>
`;

export const read = (text) => readLevels(text, "f").map((level) => level().data);
export const rows = (text) => text.trimEnd().split("\n");

/** The message with which a file is refused. */
export function refusal(text) {
  try {
    read(text);
  } catch (error) {
    if (error instanceof GridotError) return error.message;
    throw error;
  }
  return "accepted";
}
