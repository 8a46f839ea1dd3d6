import { answerHints } from "./hint-answers.ts";

answerHints();
