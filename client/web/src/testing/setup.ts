import { vi } from "vitest";

// Unit tests run without a page. These are the few globals that the modules under test read.
vi.stubGlobal("navigator", { language: "en" });
vi.stubGlobal("document", { documentElement: {} });
vi.stubGlobal("location", { origin: "https://wuzi.example" });
vi.stubGlobal("localStorage", undefined);

await (await import("../i18n")).loadLanguage();
