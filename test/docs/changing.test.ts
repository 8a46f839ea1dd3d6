import { test } from "vitest";
import { follow, linkedProject } from "./follow.ts";

test.each(["docs/making/changing.md", "docs/reference/mixing.md"])("the examples of %s work", (page) => {
  follow(page, linkedProject());
});
