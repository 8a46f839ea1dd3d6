import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { GRIDOT } from "../../support.ts";

const PATIENCE = { timeout: 60_000, interval: 50 };

/** A shell in a real pseudo-terminal, on a tmux server of its own. */
export function openTerminal(folder, { columns = 80, rows = 24, env = {} } = {}) {
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", join(folder.path, "tmux"), "-f", "/dev/null", ...args], {
      env: { ...folder.env, ...env },
      encoding: "utf8",
    });
  const shell = "PS1='shell> ' HISTFILE= exec bash --norc --noprofile";
  const size = ["-x", String(columns), "-y", String(rows)];
  tmux("new-session", "-d", ...size, "-c", folder.path, shell, ";", "set", "status", "off");
  onTestFinished(() => {
    // A game that was only hung up on would save itself while its folder is being removed.
    if (tmux("display", "-p", "#{pane_current_command}").startsWith("node")) terminal.signal("SIGKILL");
    tmux("kill-server");
  });

  const screen = (...flags) => tmux("capture-pane", "-p", ...flags);
  const terminal = {
    tmux,
    screen,
    press: (...keys) => void tmux("send-keys", ...keys),
    enter(line) {
      tmux("send-keys", "-l", "--", line);
      terminal.press("Enter");
    },
    sees: (text) => expect.poll(screen, PATIENCE).toMatch(text),
    async start(args = "", nodeFlags = "") {
      await terminal.sees("shell>");
      const command = `'${process.execPath}' ${nodeFlags} '${GRIDOT}' ${args}`;
      terminal.enter(`clear; stty -g > modes; sh -c "echo \\$\\$ > pid; exec ${command}"; echo "exit=$?"`);
    },
    // Of a file that is still empty, Number would make 0, which stands for every process of the test run.
    signal: (name) => process.kill(Number.parseInt(readFileSync(join(folder.path, "pid"), "utf8"), 10), name),
    /** The shell has its screen, cursor, wrapping, mouse and line discipline back. */
    async isRestored() {
      terminal.enter('stty -g | cmp modes && echo "modes"-kept');
      await terminal.sees("modes-kept");
      expect(tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag} #{mouse_any_flag}")).toBe("0 1 1 0\n");
    },
  };
  return terminal;
}
