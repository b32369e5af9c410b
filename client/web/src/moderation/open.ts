import { loadCode } from "../net/code";
import { showError } from "../state/notices";

/** The dialogs for reporting and silencing, whose code is fetched when one is first wanted. */
export const dialogs = () => loadCode(import("./dialogs"), showError);
