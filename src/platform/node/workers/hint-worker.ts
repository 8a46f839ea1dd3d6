import { answerHint, type HintQuestion } from "../../hint-question.ts";
import { answerWith, now } from "./answer.ts";
import { HINT_BYTES } from "./hints.ts";

answerWith((question: HintQuestion) => answerHint(question, HINT_BYTES, now));
