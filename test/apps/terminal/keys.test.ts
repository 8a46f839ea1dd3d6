import fc from "fast-check";
import { expect, test } from "vitest";
import { InputReader } from "../../../src/apps/terminal/tty/keys.ts";

const KITTY = "\x1b[?31u";
function read(...chunks) {
  const reader = new InputReader();
  return [...chunks.flatMap((chunk) => reader.read(chunk)), ...reader.flush()];
}

const CASES = [
  ["ż😀", [{ key: "ż", isTap: true }, { key: "😀" }]],
  ["я", [{ key: "я", code: "KeyZ" }]],
  ["\r\x7f\x01", [{ key: "Enter" }, { key: "Backspace" }, { key: "Ctrl+a" }]],
  ["\x1b[D\x1bOA\x1b[1;2C", [{ key: "ArrowLeft" }, { key: "ArrowUp" }, { key: "ArrowRight", shiftKey: true }]],
  ["\x1bOP\x1b[[A\x1b[21~", [{ key: "F1" }, { key: "F1" }, { key: "F10" }]],
  ["\x1bs", [{ key: "Escape" }, { key: "s" }]],
  ["\x1b[200~m\x1b[D\x1b[201~", [{ type: "paste", text: "m\x1b[D" }]],
  ["\x1b[<0;5;2M\x1b[<0;5;2m\x1b[<2;1;1M\x1b[<64;1;1M", [{ x: 4, y: 1, button: "left" }, { button: "right" }]],
  ["\x1b[O\x1b[I", [{ type: "blur" }]],
  [
    `${KITTY}\x1b[1;1:2D\x1b[1;1:3D`,
    [
      { type: "down", repeat: true, isTap: false },
      { type: "up", key: "ArrowLeft" },
    ],
  ],
  [
    `${KITTY}\x1b[122::119;;122u\x1b[57441;2u\x1b[47:63;2;63u`,
    [{ key: "z", code: "KeyW" }, { key: "Shift" }, { key: "?" }],
  ],
  [`${KITTY}\x1b[57405;129;54u\x1b[57405;129:3u\x1b[57424u`, [{ key: "6" }, { type: "up", key: "6" }, { key: "End" }]],
  [`${KITTY}\x1b[49:33;2;33u\x1b[49;1:3u`, [{ key: "!" }, { type: "up", key: "!" }]],
  [`${KITTY}\x1b[99::105;5u\x1b[120;3u\x1b[120;9u`, [{ key: "Ctrl+c" }]],
  [`${KITTY}\x1b[1089::99;5u\x1b[27u`, [{ key: "Ctrl+c" }, { key: "Escape" }]],
];

test.each(CASES)("%j is read, however it is cut up", (text, inputs) => {
  expect(read(text)).toMatchObject(inputs);
  expect(read(...text)).toEqual(read(text));
});

test("after any bytes, the next key is read", () => {
  const noise = fc.string({ unit: fc.constantFrom(..."\x1b[O<?;:019u~MAa\0ż", "\x1b[", "99999999999") });
  const check = (text) => {
    const reader = new InputReader();
    reader.read(text);
    reader.flush();
    expect(reader.read("\x1b[A")).toMatchObject([{ key: "ArrowUp" }]);
  };
  fc.assert(fc.property(noise, check), { seed: 1, numRuns: 500 });
});
