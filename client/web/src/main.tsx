import { render } from "preact";
import "./ui/base.css";
import { App } from "./app/App";
import { startAttention } from "./state/attention";
import { loadCatalog } from "./state/catalog";
import { startSession } from "./state/session";
import { startTabs } from "./state/tabs";

startTabs();
startAttention();
render(<App />, document.body);
loadCatalog();
startSession();
