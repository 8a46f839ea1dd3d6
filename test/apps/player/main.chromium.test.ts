import { useChromium } from "./browsers.ts";
import { mainTests } from "./main.ts";

mainTests(useChromium());
