import { defineConfig } from "vite";

export default defineConfig({
  build: {
    outDir: "../../server/wuzi/web",
    emptyOutDir: true,
    chunkSizeWarningLimit: 2000, // Swagger UI, which only /docs loads
    rolldownOptions: { input: ["index.html", "docs.html"] },
  },
  server: {
    proxy: { "/api": { target: "http://127.0.0.1:8000", ws: true } },
    fs: { allow: [".."] },
  },
});
