import { render } from "preact";
import "./ui/base.css";
import { App } from "./App";
import { begin } from "./state/session";

render(<App />, document.body);
begin();
