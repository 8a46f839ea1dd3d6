import type { ComponentChildren, VNode } from "preact";
import { formatProblem, type Problem } from "../../../base/errors.ts";
import { capitalized } from "../../../base/wording.ts";
import type { ProjectSnapshot } from "../project/snapshot.ts";

const SHOWN_AROUND = 60;

function textOf({ files, scriptTexts }: ProjectSnapshot, file: string): string | undefined {
  if (Object.hasOwn(scriptTexts, file)) return scriptTexts[file];
  return Object.hasOwn(files, file) ? files[file].text : undefined;
}

/** The line of a mistake, with its column marked. */
function Excerpt({ problem, snapshot }: { problem: Problem; snapshot: ProjectSnapshot }): VNode | null {
  const { file = "", line = 0, column = 1 } = problem;
  const text = textOf(snapshot, file)?.split(/\r\n?|\n/)[line - 1];
  if (!text?.trim()) return null;
  const at = column - 1;
  const [word] = /^(?:"[^"]{0,60}"|\w{1,60}|.?)/.exec(text.slice(at)) as string[];
  return (
    <pre>
      <span class="line-number">{line}</span>
      {text.slice(Math.max(0, at - SHOWN_AROUND), at).trimStart()}
      <mark>{word}</mark>
      {text.slice(at + word.length, at + word.length + SHOWN_AROUND)}
    </pre>
  );
}

interface AlertProps {
  title: string;
  problems: readonly Problem[];
  snapshot?: ProjectSnapshot;
  children?: ComponentChildren;
}

/** Shows nothing without a problem. */
export function Alert({ title, problems, snapshot, children }: AlertProps): VNode | null {
  if (problems.length === 0) return null;
  return (
    <div class="alert" role="alert">
      <h2>{title}</h2>
      <ul>
        {problems.map((problem) => (
          <li key={formatProblem(problem)}>
            {problem.file && <code>{formatProblem({ ...problem, message: "" }).slice(0, -2)}</code>}
            <p>{problem.file ? problem.message : capitalized(problem.message)}</p>
            {snapshot && <Excerpt problem={problem} snapshot={snapshot} />}
          </li>
        ))}
      </ul>
      {children && <div class="row">{children}</div>}
    </div>
  );
}
