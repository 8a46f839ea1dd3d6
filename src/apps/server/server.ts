import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import * as z from "zod/mini";
import { GridotError } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { tooLarge } from "../../platform/node/files.ts";
import { builtFile } from "../../platform/node/package.ts";
import { parseJson } from "../../scene/json/json.ts";
import { texts } from "../../scene/json/shapes.ts";
import { ROUTES } from "../studio/project/snapshot.ts";
import { LOOPBACK, refusalOf, SAFETY_HEADERS } from "./guard.ts";
import { listFolder } from "./listing.ts";
import { Project } from "./project.ts";
import type { ProjectOptions } from "./record.ts";
import { Conflict, Forbidden, fileEdits, saveEdits } from "./save.ts";

// Nothing of the user's stands in the page: it all arrives as JSON.
const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Gridot</title>
<link rel="icon" href="data:,">
<div id="studio"></div>
<script src="/studio.js"></script>
</html>
`;

/** The only files served by name, from dist/. */
const SCRIPTS = ["/studio.js", ROUTES.worker, ROUTES.hints];

interface StudioServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Port 0 takes any free one. */
export async function startServer(options: ProjectOptions, port: number): Promise<StudioServer> {
  const { session } = options;
  const games = session.choices ?? [session.game];
  const projects = new Map(games.map((game) => [game, new Project({ ...options, session: { ...session, game } })]));
  const projectOf = (game: string | null): Project =>
    projects.get(game ?? "") ?? (projects.get(session.game) as Project);
  const server = createServer((request, response) =>
    answer(request, response, projectOf).catch((error) => fail(response, error)),
  );
  await once(server.listen(port, LOOPBACK), "listening").catch(({ code, message }: NodeJS.ErrnoException) => {
    const reason = code === "EADDRINUSE" ? "is busy, perhaps with another Gridot" : `cannot be opened (${message})`;
    throw new GridotError(`port ${port} ${reason}; choose another with --port, or any free one with --port 0`);
  });
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  projectOf: (game: string | null) => Project,
): Promise<void> {
  const refusal = refusalOf(request);
  if (refusal) throw new Forbidden(refusal);
  const [path, query] = (request.url ?? "").split("?");
  const project = projectOf(new URLSearchParams(query).get("game"));
  const route = `${request.method} ${path}`;
  if (request.method === "GET" && SCRIPTS.includes(path))
    send(response, 200, "text/javascript", readFileSync(builtFile(path)));
  else if (route === "GET /") send(response, 200, "text/html", PAGE);
  else if (route === `GET ${ROUTES.snapshots}`) streamSnapshots(response, project);
  else if (route === `POST ${ROUTES.save}`) await save(request, response, project);
  else if (route === `POST ${ROUTES.include}`) await include(request, response, project);
  else if (route === `GET ${ROUTES.listing}`) sendJson(response, 200, listFolder(project.options));
  else send(response, 404, "text/plain", "there is nothing here\n");
}

function streamSnapshots(response: ServerResponse, project: Project): void {
  response.writeHead(200, { ...SAFETY_HEADERS, "content-type": "text/event-stream" });
  const stop = project.watch(
    (snapshot) => response.write(`retry: 1000\ndata: ${JSON.stringify(snapshot)}\n\n`),
    (error) => response.end(`event: failure\ndata: ${JSON.stringify(String(error))}\n\n`),
  );
  response.on("close", stop);
}

async function bodyOf<T>(request: IncomingMessage, shape: z.ZodMiniType<T>): Promise<T> {
  if (!(Number(request.headers["content-length"]) <= LIMITS.fileBytes)) throw tooLarge("the request");
  const { data } = shape.safeParse(parseJson(await text(request), "the request").data);
  if (data) return data;
  throw new GridotError("this request is not of the form that its route takes");
}

async function save(request: IncomingMessage, response: ServerResponse, project: Project): Promise<void> {
  const edits = await bodyOf(request, fileEdits);
  saveEdits(edits, await project.current(), project.options.folder);
  sendJson(response, 200, await project.current());
}

async function include(request: IncomingMessage, response: ServerResponse, project: Project): Promise<void> {
  project.include(await bodyOf(request, z.object({ files: texts, assets: texts, bundles: texts })));
  sendJson(response, 200, {});
}

function sendJson(response: ServerResponse, status: number, data: unknown): void {
  send(response, status, "application/json", JSON.stringify(data));
}

function send(response: ServerResponse, status: number, type: string, body: string | Buffer): void {
  response.writeHead(status, { ...SAFETY_HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
}

function fail(response: ServerResponse, error: unknown): void {
  const isUsers = error instanceof GridotError;
  const status = error instanceof Forbidden ? 403 : error instanceof Conflict ? 409 : isUsers ? 400 : 500;
  const problems = isUsers ? error.problems : [{ message: String(error) }];
  sendJson(response, status, { problems });
}
