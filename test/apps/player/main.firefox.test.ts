import { useFirefox } from "./browsers.ts";
import { mainTests } from "./main.ts";

mainTests(useFirefox());
