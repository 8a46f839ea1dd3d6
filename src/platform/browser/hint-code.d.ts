/** The text of hint-worker.ts, bundled. The build writes it as a module, which a page fetches with its first hint. */
declare const code: string;
export default code;
