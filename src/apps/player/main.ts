// The script of an exported page whose game has no use for the solver.

import { startPage } from "./page.ts";

startPage();
