import { useChromium } from "../apps/player/browsers.ts";
import { hashTests } from "./hashes.ts";

hashTests(useChromium());
