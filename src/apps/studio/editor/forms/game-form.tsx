import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Speaker } from "../../../../platform/browser/speaker.ts";
import { soundCauses } from "../../../../scene/art/pixel.ts";
import { musicOf, soundOf } from "../../../../scene/art/sound.ts";
import { valueAt } from "../../../../scene/edit/data.ts";
import type { Path } from "../../../../scene/json/document.ts";
import { Button, Dialog, Section } from "../../ui/controls.tsx";
import { useListing } from "../../ui/hooks.ts";
import { setSound } from "../model/art.ts";
import type { Editor, OpenLevel } from "../model/editor.ts";
import { sharedScene } from "../model/locations.ts";

interface GameProps {
  editor: Editor;
  level: OpenLevel;
}

/** Stands for a sound that has no file. No path is spelled so. */
const PITCHES = "made of pitches";

/** What holds for all of a game's levels. */
export function GameForm({ editor, level }: GameProps): VNode | null {
  const [showsSounds, setShowsSounds] = useState(false);
  const { file, workspace, entry } = editor;
  if (!sharedScene(editor)) return null;
  return (
    <Section title="Game">
      <Button label="Sounds" icon="sound" onClick={() => setShowsSounds(true)} />
      {entry.slots[0]?.file === file && workspace.isWritable(file) && (
        <label class="field wide">
          <span>Title</span>
          <input
            aria-label="Game's title"
            value={String(workspace.value(file, ["title"]) ?? "")}
            onInput={({ currentTarget: input }) =>
              editor.set([{ file, path: ["title"], value: input.value || undefined }], input)
            }
          />
        </label>
      )}
      {showsSounds && <SoundDialog editor={editor} level={level} close={() => setShowsSounds(false)} />}
    </Section>
  );
}

function SoundDialog({ editor, level, close }: GameProps & { close(): void }): VNode {
  const files = useListing()?.sounds ?? [];
  const { data } = level.rules.draft;
  // Chosen once, so that no line moves when its sound is changed.
  const [names] = useState(() => [...new Set([...Object.keys(data.sounds ?? {}), ...soundCauses(level.glyphs.scene)])]);
  const [failure, setFailure] = useState<string>();
  const [speaker] = useState(() => new Speaker(() => setFailure("This browser cannot decode that file.")));
  const [playsMusic, setPlaysMusic] = useState(false);
  const { scene } = level.glyphs;
  const music = musicOf(scene);
  useEffect(() => speaker.loop(playsMusic ? music : undefined));
  useEffect(() => () => speaker.close(), [speaker]);
  const mistake = editor.problems[0]?.message ?? failure;
  function line(name: string, path: Path, listen: VNode): VNode {
    const sound = valueAt(data, path);
    const now = typeof sound === "object" ? String(valueAt(sound, ["file"]) ?? PITCHES) : String(sound ?? "");
    return (
      <div class="field" key={path.join()}>
        <span>{name}</span>
        <select
          aria-label={name}
          value={now}
          onChange={(event) => setSound(editor, path, event.currentTarget.value || undefined)}
        >
          <option value="">silent</option>
          {[...new Set([now, ...files])].filter(Boolean).map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
        {listen}
      </div>
    );
  }
  return (
    <Dialog title="Sounds" close={close}>
      <p class="note">Copy WAV, Ogg or MP3 files into the game's folder, and choose when each plays.</p>
      {mistake && <small role="alert">{mistake}</small>}
      <div class="sounds">
        {line(
          "music",
          ["music"],
          <Button
            bare
            label="Play the music"
            icon={playsMusic && music ? "pause" : "play"}
            pressed={playsMusic && !!music}
            disabled={!music}
            onClick={() => setPlaysMusic(!playsMusic)}
          />,
        )}
        {names.map((name) =>
          line(
            name,
            ["sounds", name],
            <Button
              bare
              label={`Play ${name}`}
              icon="play"
              disabled={!soundOf(scene, name)}
              onClick={() => speaker.play(soundOf(scene, name))}
            />,
          ),
        )}
      </div>
    </Dialog>
  );
}
