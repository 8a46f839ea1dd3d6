import type { IncomingMessage } from "node:http";

export const LOOPBACK = "127.0.0.1";

/** Sent with every answer. Users' scripts need `unsafe-eval`, and the hint worker `blob:`. */
export const SAFETY_HEADERS = {
  "cache-control": "no-store",
  "content-security-policy":
    "default-src 'self'; script-src 'self' 'unsafe-eval' blob:; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
};

/**
 * The reason to refuse a request, if any. Any site that the author visits can send requests to this port: the Host
 * header reveals DNS rebinding, and Origin reveals a cross-site request.
 */
export function refusalOf({ headers, method, socket }: IncomingMessage): string | undefined {
  const own = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`));
  const address = own.find(({ host }) => host === headers.host?.toLowerCase());
  if (!address) return `this server answers only as ${own[0].origin}`;
  const isOwnPage = headers.origin === undefined ? method === "GET" : headers.origin === address.origin;
  return isOwnPage ? undefined : "this server answers only its own page";
}
