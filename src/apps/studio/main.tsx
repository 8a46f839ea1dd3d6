import { render } from "preact";
import { quote } from "../../base/wording.ts";
import boardStyle from "./editor/board/board.css";
import { EditPage } from "./editor/edit-page.tsx";
import editorStyle from "./editor/editor.css";
import formStyle from "./editor/forms/forms.css";
import difficultyStyle from "./editor/review/difficulty.css";
import suggestStyle from "./editor/suggest/suggest.css";
import inspectorStyle from "./inspector/inspector.css";
import { followServer } from "./project/connection.ts";
import type { ProjectSnapshot } from "./project/snapshot.ts";
import { ServePage } from "./serve/serve-page.tsx";
import baseStyle from "./ui/base.css";
import { Alert } from "./ui/problems.tsx";

const root = document.getElementById("studio") as HTMLElement;
let shown: ProjectSnapshot | undefined;

function show(trouble?: string): void {
  const alert = <Alert title="Not connected" problems={trouble ? [{ message: trouble }] : []} />;
  const Page = shown?.session.mode === "edit" ? EditPage : ServePage;
  if (shown) document.title = `${shown.session.game} · Gridot`;
  // The server may have been started again on another game.
  const page = shown && (
    <Page key={shown.session.game} snapshot={shown}>
      {alert}
    </Page>
  );
  render(page ?? alert, root);
}

document.head.append(
  Object.assign(document.createElement("style"), {
    textContent: baseStyle + inspectorStyle + boardStyle + formStyle + editorStyle + difficultyStyle + suggestStyle,
  }),
);
followServer((snapshot) => {
  const { game, mode } = snapshot.session;
  // A server that was started again on something else must not cost an unsaved drawing.
  const isElsewhere = shown?.session.mode === "edit" && (shown.session.game !== game || mode !== "edit");
  if (!isElsewhere && snapshot.serial !== shown?.serial) shown = snapshot;
  show(isElsewhere ? `the server now has ${quote(game)} open; reload this page to go there` : undefined);
}, show);
