import { useFirefox } from "../apps/player/browsers.ts";
import { hashTests } from "./hashes.ts";

hashTests(useFirefox());
