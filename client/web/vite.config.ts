/// <reference types="vitest/config" />
import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../../server/wuzi/web",
    emptyOutDir: true,
    // The oldest browsers that work. docs/playing.md says why.
    target: ["chrome111", "edge111", "firefox121", "safari16.4", "ios16.4"],
    chunkSizeWarningLimit: 2000, // Swagger UI, which only /docs loads
    rolldownOptions: { input: ["index.html", "docs.html"] },
  },
  // The tests share no state, and one thread that imports each module once is the quickest way to run them.
  test: { setupFiles: "src/testing/setup.ts", pool: "threads", maxWorkers: 1, isolate: false },
  server: {
    proxy: { "/api": { target: "http://127.0.0.1:8000", ws: true } },
    fs: { allow: [".."] },
  },
});
