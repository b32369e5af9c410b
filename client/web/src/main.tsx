import { render } from "preact";
import "./ui/base.css";
import { App } from "./app/App";
import { startSession } from "./state/session";

render(<App />, document.body);
startSession();
