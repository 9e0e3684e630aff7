import { defineConfig } from "vite";

export default defineConfig({
  // The page lives under its token, so every address is relative.
  base: "./",
  logLevel: "warn",
  build: {
    outDir: "../target/classes/page",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licenses.md" },
  },
});
