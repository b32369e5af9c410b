import { render } from "preact";
import "./ui/base.css";
import { App } from "./app/App";
import { loadCatalog } from "./state/catalog";
import { startSession } from "./state/session";

render(<App />, document.body);
loadCatalog();
startSession();
