import { render } from "preact";
import "./ui/base.css";
import "./ui/page.css";
import "./ui/keepFocus";
import "./ui/pressGuard";
import { App } from "./app/App";
import { ignoreConfirmingEnter } from "./app/inputMethods";
import { loadLanguage } from "./i18n";
import { loadCode } from "./net/code";
import { startAttention } from "./state/attention";
import { loadCatalog } from "./state/catalog";
import { keepPlaces } from "./state/place";
import { startSession } from "./state/session";
import { startTabs } from "./state/tabs";

addEventListener("keydown", ignoreConfirmingEnter, { capture: true });
startTabs();
startAttention();
keepPlaces();

const language = loadCode(loadLanguage(), () => {
  // No language has arrived, so this speaks both.
  document.body.textContent = "Reconnecting… 正在重新连接…";
});
loadCatalog(language);
language.then(() => {
  document.body.textContent = "";
  render(<App />, document.body);
  startSession();
});
