import { test } from "vitest";
import { follow, linkedProject } from "../docs/follow.ts";

test.each(["input", "board", "systems"])("the examples of docs/reference/%s.md work", (page) => {
  follow(`docs/reference/${page}.md`, linkedProject());
});
