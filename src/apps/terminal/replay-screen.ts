import type { Line } from "../../view/text/lines.ts";
import { THEME } from "../../view/text/theme.ts";
import { BoardFrame } from "./board-frame.ts";
import { FRAME_SECONDS } from "./board-screen.ts";
import { Clock, now } from "./clock.ts";
import type { KeyHint } from "./key-hints.ts";
import type { Screen } from "./screen.ts";
import type { Session } from "./session.ts";

const TURNS_PER_SECOND = 4;
const [SLOWEST, FASTEST] = [1 / 8, 32];
const SPEED_KEYS: Record<string, number> = { "+": 2, "=": 2, arrowup: 2, "-": 0.5, arrowdown: 0.5 };

/** Shows a game again from its start, until the player leaves. */
export async function replayOnScreen(screen: Screen, session: Session): Promise<void> {
  const { game, words } = session;
  const { history, scene } = game;
  const end = history.position;
  const frame = new BoardFrame(screen, session);
  const keys: KeyHint[] = [
    [words.spaceKey, words.commands.pause],
    ["←→", words.step],
    ["+-", words.speed],
    ["R", words.rewind],
    ["X", words.commands.quit],
  ];
  const rewind = (): void => {
    while (game.undo());
  };
  const forward = (): boolean => history.position < end && session.attempt(() => game.redo());
  const rate = scene.isRealTime ? 1 / scene.delta : TURNS_PER_SECOND;
  let speed = 1;
  let isPaused = false;
  rewind();
  const clock = new Clock(now());
  for (;;) {
    const isStill = isPaused || history.position === end;
    const status: Line[] = [
      [[`${words.replay} `, THEME.quiet], `${history.position}/${end} ×${speed}`],
      ...(isStill ? [[[history.position === end ? words.replayEnd : words.paused, THEME.title] as const]] : []),
    ];
    const key = await screen.next(
      (canvas) => frame.draw(canvas, { keys, status, isStill }),
      isStill ? undefined : FRAME_SECONDS,
    );
    clock.advance(now(), isStill ? 0 : rate * speed, forward);
    const name = key?.name.toLowerCase() ?? "";
    if (name === "x" || name === "escape") return;
    if (name === " ") isPaused = !isPaused;
    if (name === "r" || name === "home") rewind();
    if (name === "arrowleft" || name === "arrowright") {
      isPaused = true;
      if (name === "arrowleft") game.undo();
      else forward();
    }
    speed = Math.max(SLOWEST, Math.min(speed * (SPEED_KEYS[name] ?? 1), FASTEST));
  }
}
